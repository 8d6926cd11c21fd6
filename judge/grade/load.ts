import { CacheEntry } from "../base/cache.ts";
import type { Plan } from "../plan/plan.ts";
import { readExercise } from "../spec/exercise.ts";

/** Whether this content may give another result tomorrow, which rules out caching. */
export function mayVary(content: string): boolean {
  return /\bDate\s*\.\s*now\b|\bDate\s*\(\s*\)|\bnew Date\b(?!\s*\()|\bTemporal\s*\.\s*Now\b/.test(content);
}

/** Reads and plans an exercise. Throws an `InputError` for one that is unusable. */
export async function loadPlan(path: string): Promise<Plan> {
  const exercise = readExercise(path);
  const cached = mayVary(exercise.spec) ? undefined : new CacheEntry<Plan>("plan", JSON.stringify(exercise));
  const known = cached?.read();
  if (known) return known;
  const plan = await (await import("../plan/build.ts")).planExercise(exercise);
  cached?.write(plan);
  return plan;
}
