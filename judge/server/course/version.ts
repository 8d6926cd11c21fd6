import { Findings } from "../../authoring/verify/findings.ts";
import { checkResults } from "../../authoring/verify/reference.ts";
import { digest } from "../../base/cache.ts";
import type { Language } from "../../base/language.ts";
import { InputError } from "../../base/problem.ts";
import { loadExercise, planFor, type Exercise, type HashedPlan } from "../../class/gradebook/exercises.ts";
import { givenCode } from "../../class/similarity/given.ts";
import { Grader } from "../../grade/grader.ts";
import { isOfKind, itemsIn, withoutBugs } from "../../model/plan.ts";
import { Toolchain } from "../../run/toolchain.ts";
import type { IsolationChoice } from "../../run/sandboxes.ts";
import { readDescription } from "../../spec/description.ts";
import { testsStub, writeStub } from "../../template/stub.ts";

/** An exercise at one moment, as plain JSON. Grading with it needs nothing of its folder. */
export interface Version extends Omit<Exercise, "byLanguage" | "series"> {
  plans?: [language: string, plan: HashedPlan][];
  /** Changes with anything that can change a grade. */
  version: string;
  starters: Record<Language, Record<string, string>>;
  /** What similarity leaves out. */
  given: Record<string, string>[];
}

export async function readVersion(path: string, root: string): Promise<Version> {
  const loaded = await loadExercise(path, root);
  const { byLanguage, ...exercise } = loaded;
  // A TESTed suite has a plan for each language.
  for (const file of ["submission.js", "submission.ts"]) await planFor(loaded, { files: { [file]: "" } });
  const plans: Version["plans"] = [];
  for (const [language, plan] of byLanguage ?? []) plans.push([language, await plan]);
  const { text } = readDescription(path);
  const starter = (language: Language): Record<string, string> => {
    const stub = writeStub(path, exercise.plan, text, { language });
    const [code, tests] = [{ [stub.name]: stub.text }, testsStub(stub, exercise.plan, language)];
    return itemsIn(exercise.plan).every(isOfKind("bug")) ? { ...tests, ...code } : { ...code, ...tests };
  };
  return {
    ...exercise,
    ...(byLanguage && { plans }),
    version: digest([exercise, ...plans.map(([, plan]) => plan)].map(({ hash }) => hash).join()),
    starters: { en: starter("en"), nl: starter("nl") },
    given: givenCode(loaded),
  };
}

/** Throws an `InputError` if the exercise cannot work out its answers, or would fail its own reference. */
export async function tryVersion({ plan }: Version, seed: number, isolation: IsolationChoice): Promise<void> {
  const toolchain = new Toolchain(isolation);
  // A reference comes without tests, and its type errors harm no student.
  const grader = new Grader({ ...withoutBugs(plan), types: "off" }, toolchain, seed);
  const findings = new Findings();
  const bench = { plan, seed, toolchain, findings, report: () => undefined };
  try {
    await grader.key.complete;
    if (plan.reference) await checkResults(bench, grader, plan.reference);
  } finally {
    grader.close();
    toolchain.close();
  }
  if (findings.problems.length > 0) throw new InputError(findings.problems);
}
