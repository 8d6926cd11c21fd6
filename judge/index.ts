import { inspect } from "node:util";
import { LANGUAGES, type Language } from "./base/language.ts";
import { InputError } from "./base/problem.ts";
import { readSubmission } from "./compile/submission.ts";
import { DEFAULT_SEED } from "./grade/grader.ts";
import { loadPlan, loadPlanFor } from "./grade/load.ts";
import { withSharedPool } from "./grade/shared-pool.ts";
import type { Plan } from "./model/plan.ts";
import { toReport, type Report } from "./report/json.ts";

export { InputError };
export type { Report };

/** An exercise that has been read. It can grade any number of submissions, and holds nothing open. */
export interface Exercise {
  readonly name: string;
}

export interface GradeOptions {
  seed?: number;
  lang?: Language;
  /** Staff see what is inside hidden tabs. */
  audience?: "student" | "staff";
  isolation?: "auto" | "os" | "node";
}

const plans = new WeakMap<Exercise, Plan>();

/** Rejects with an `InputError` if the exercise is unusable. */
export async function loadExercise(path: string): Promise<Exercise> {
  requirePath("exercise", path);
  const plan = await loadPlan(path);
  const exercise = Object.freeze({ name: plan.name });
  plans.set(exercise, plan);
  return exercise;
}

/**
 * Grades one file or folder, and gives the report of `--format json`. Rejects with an `InputError` for a wrong
 * call or a fault of the exercise, and with any other error for a fault of the judge.
 */
export async function grade(
  exercise: Exercise | string,
  submission: string,
  options: GradeOptions = {},
): Promise<Report> {
  const { seed, lang, audience, isolation } = validated(options);
  requirePath("submission", submission);
  const plan = typeof exercise === "string" ? await loadPlanFor(exercise, submission, audience) : plans.get(exercise);
  if (!plan) throw new TypeError("grade takes a path, or an exercise from loadExercise");
  const files = readSubmission(submission, plan.files);
  const result = await withSharedPool(isolation, (pool) =>
    pool.use({ plan, seed, key: plan, waiting: 1 }, (grader, toolchain) =>
      grader.grade(files, { language: lang, audience, toolchain }),
    ),
  );
  return toReport(result, audience);
}

/** A caller in JavaScript has no types to stop a slip. */
function validated(options: GradeOptions | null): Required<GradeOptions> {
  if (typeof options !== "object") throw refusal("the options", "an object", options);
  const seed = options?.seed ?? DEFAULT_SEED;
  if (!Number.isSafeInteger(seed)) throw refusal("the option seed", "a whole number", seed);
  const oneOf = <Choice>(name: string, given: Choice | undefined, choices: readonly Choice[]): Choice => {
    const chosen = given ?? (choices[0] as Choice);
    if (choices.includes(chosen)) return chosen;
    throw refusal(`the option ${name}`, choices.map((choice) => `"${choice}"`).join(" or "), given);
  };
  return {
    seed,
    lang: oneOf("lang", options?.lang, LANGUAGES),
    audience: oneOf("audience", options?.audience, ["student", "staff"] as const),
    isolation: oneOf("isolation", options?.isolation, ["auto", "os", "node"] as const),
  };
}

function requirePath(what: string, path: unknown): void {
  if (typeof path !== "string") throw refusal(`the ${what}`, "a path", path);
}

function refusal(what: string, wanted: string, given: unknown): InputError {
  return new InputError({ message: `${what} must be ${wanted}, not ${inspect(given, { depth: 0 })}` });
}
