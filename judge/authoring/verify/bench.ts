import { availableParallelism } from "node:os";
import type { Problem } from "../../base/problem.ts";
import type { Program } from "../../compile/program.ts";
import { answersOf } from "../../grade/answer-key.ts";
import type { Answered } from "../../items/kind.ts";
import type { Plan } from "../../model/plan.ts";
import { setupOf } from "../../run/protocol.ts";
import { Runner } from "../../run/runner.ts";
import type { Toolchain } from "../../run/toolchain.ts";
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

export const FOR_STAFF = { audience: "staff", verdictOnly: true } as const;

const MAX_WORKERS = 8;

export function runnerFor({ plan, toolchain }: Bench, program: Program): Runner {
  return new Runner(toolchain.sandboxes, setupOf(plan, program));
}

/** Asks a fresh process of the reference, and gives its answers or what is wrong with the exercise. */
export async function answersTo(
  plan: Plan,
  { seed, toolchain }: Pick<Bench, "seed" | "toolchain">,
): Promise<{ answers: Answered[] } | { faults: readonly Problem[] }> {
  try {
    return { answers: await answersOf(plan, seed, toolchain) };
  } catch (error) {
    if (!isExerciseFault(error)) throw error;
    return { faults: error.problems };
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
