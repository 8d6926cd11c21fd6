import type { Language } from "./base/language.ts";
import { readSubmission } from "./compile/submission.ts";
import { Grader } from "./grade/grader.ts";
import { loadPlan, optionsFor } from "./grade/load.ts";
import type { Plan } from "./model/plan.ts";
import { toReport, type Report } from "./report/json.ts";
import { Toolchain } from "./run/toolchain.ts";

export { InputError } from "./base/problem.ts";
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
  const plan = typeof exercise === "string" ? await loadPlan(exercise, optionsFor(submission)) : plans.get(exercise);
  if (!plan) throw new TypeError("grade takes a path, or an exercise from loadExercise");
  const files = readSubmission(submission);
  const toolchain = new Toolchain(options.isolation);
  let grader: Grader | undefined;
  try {
    grader = new Grader(plan, toolchain, options.seed);
    return toReport(await grader.grade(files, { language: options.lang }), options.audience ?? "student");
  } finally {
    grader?.close();
    toolchain.close();
  }
}
