import { availableParallelism } from "node:os";
import type { Problem } from "../../base/problem.ts";
import { AnswerKey, type TabAnswers } from "../../grade/key/answer-key.ts";
import type { Toolchain } from "../../grade/toolchain.ts";
import type { Case, Plan, Property } from "../../model/plan.ts";
import { isExerciseFault, type Findings } from "./findings.ts";

/** What every check of one exercise works with. */
export interface Bench {
  plan: Plan;
  seed: number;
  toolchain: Toolchain;
  findings: Findings;
  /** Says what is being done, and which part of this stage is finished, from 0 to 1. */
  report(label: string, part?: number): void;
}

export type Item = Case | Property;

const MAX_WORKERS = 8;

export function itemsIn(plan: Plan): Item[] {
  return plan.tabs.flatMap(({ cases, properties }) => [...cases, ...properties]);
}

/** The plan with only these cases and properties, and no tab that is left empty. */
export function withOnly(plan: Plan, items: readonly Item[]): Plan {
  const kept = new Set(items);
  const tabs = plan.tabs.map((tab) => ({
    ...tab,
    cases: tab.cases.filter((item) => kept.has(item)),
    properties: tab.properties.filter((item) => kept.has(item)),
  }));
  return { ...plan, tabs: tabs.filter(({ cases, properties }) => cases.length + properties.length > 0) };
}

/** Asks a fresh process of the reference, and gives its answers or what is wrong with the exercise. */
export async function answersTo(
  plan: Plan,
  { seed, toolchain }: Pick<Bench, "seed" | "toolchain">,
): Promise<{ answers: TabAnswers[] } | { faults: readonly Problem[] }> {
  const key = new AnswerKey(plan, seed, toolchain);
  try {
    return { answers: await key.complete };
  } catch (error) {
    if (!isExerciseFault(error)) throw error;
    return { faults: error.problems };
  } finally {
    await Promise.allSettled(key.tabs);
    key.close();
  }
}

/** Works on as many items at a time as there are cores. The results keep the order of the items. */
export async function sideBySide<Input, Result>(
  inputs: readonly Input[],
  work: (input: Input) => Promise<Result>,
  onDone: (part: number) => void,
): Promise<Result[]> {
  const results: Result[] = [];
  const pending = [...inputs.entries()].reverse();
  let done = 0;
  const worker = async (): Promise<void> => {
    for (let next = pending.pop(); next; next = pending.pop()) {
      results[next[0]] = await work(next[1]);
      onDone(++done / inputs.length);
    }
  };
  const workers = Array.from({ length: Math.min(availableParallelism(), MAX_WORKERS) }, worker);
  await Promise.all(workers).finally(() => pending.splice(0));
  return results;
}
