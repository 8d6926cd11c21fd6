import { CacheEntry } from "../base/cache.ts";
import type { Plan } from "../model/plan.ts";
import { isSuite, readExercise } from "../spec/exercise.ts";
import type { SuiteLanguage } from "../notations/tested/settings.ts";

/** Whether this content may give another result tomorrow, which rules out caching. */
export function mayVary(content: string): boolean {
  return /\bDate\s*\.\s*now\b|\bDate\s*\(\s*\)|\bnew Date\b(?!\s*\()|\bTemporal\s*\.\s*Now\b/.test(content);
}

export interface LoadOptions {
  /** For a TESTed suite that has code for both languages, in an exercise that names neither. */
  language?: SuiteLanguage;
}

/** The options that suit a submission. Only a file's extension tells its language. */
export function optionsFor(submission: string): LoadOptions {
  const letter = /\.[cm]?([jt])s$/i.exec(submission)?.[1]?.toLowerCase();
  return letter === undefined ? {} : { language: letter === "t" ? "typescript" : "javascript" };
}

/** Reads and plans an exercise or a TESTed suite. Throws an `InputError` for one that is unusable. */
export async function loadPlan(path: string, { language }: LoadOptions = {}): Promise<Plan> {
  if (isSuite(path)) return (await import("../notations/tested/load.ts")).loadSuite(path, language);
  const exercise = readExercise(path);
  const cached = mayVary(exercise.spec) ? undefined : new CacheEntry<Plan>("plan", JSON.stringify(exercise));
  const known = cached?.read();
  if (known) return known;
  const plan = await (await import("../plan/build.ts")).planExercise(exercise);
  cached?.write(plan);
  return plan;
}
