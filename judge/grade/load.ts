import { resolve } from "node:path";
import { CacheEntry } from "../base/cache.ts";
import { withoutHiddenLines } from "../items/answering/secrets.ts";
import { isOfKind, itemsIn, type Plan } from "../model/plan.ts";
import type { Audience } from "../model/result.ts";
import { isSuite, refuseOtherFolders } from "../notations/formats.ts";
import type { SuiteLanguage } from "../notations/tested/settings.ts";
import { readExercise } from "../spec/exercise.ts";
import { areUnchanged, type Reads } from "../spec/reads.ts";

export interface LoadOptions {
  /** For a TESTed suite that has code for both languages, in an exercise that names neither. */
  language?: SuiteLanguage;
}

/** The options that suit a submission. Only a file's extension tells its language. */
export function optionsFor(submission: string): LoadOptions {
  const letter = /\.[cm]?([jt])s$/i.exec(submission)?.[1]?.toLowerCase();
  return letter === undefined ? {} : { language: letter === "t" ? "typescript" : "javascript" };
}

/** For grading one submission. */
export function loadPlanFor(exercise: string, submission: string, audience: Audience): Promise<Plan> {
  return loadPlan(exercise, optionsFor(submission)).catch((error: unknown) => {
    throw audience === "staff" ? error : withoutHiddenLines(error);
  });
}

/** Reads and plans an exercise or a TESTed suite. Throws an `InputError` for one that is unusable. */
export async function loadPlan(path: string, { language }: LoadOptions = {}): Promise<Plan> {
  if (isSuite(path)) return (await import("../notations/tested/load.ts")).loadSuite(path, language);
  refuseOtherFolders(path);
  const exercise = readExercise(path);
  const cached = new CacheEntry<{ plan: Plan; reads: Reads }>(
    "plan",
    `${resolve(exercise.file)} ${JSON.stringify(exercise)}`,
  );
  const known = cached.read();
  if (known && areUnchanged(known.reads)) return known.plan;
  const reads: Reads = {};
  const planned = await (await import("../items/plan.ts")).planExercise(exercise, reads);
  const open = itemsIn(planned)
    .filter(isOfKind("bug"))
    .find(({ solution }) => !solution);
  const plan = open ? await (await import("./mutant-bugs.ts")).withMutants(planned, open) : planned;
  if (plan.varies !== "plan") cached.write({ plan, reads });
  return plan;
}
