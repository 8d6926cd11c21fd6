import { availableParallelism } from "node:os";
import type { Graders } from "../class/gradebook/task.ts";
import { Lanes } from "../class/grading/lanes.ts";
import type { IsolationChoice } from "../run/sandboxes.ts";
import { requirePart } from "./whole-package.ts";

/** This machine's lanes, or the workers of a queue, who may be away for `patienceMs`. */
export async function openGraders(
  { queue, jobs, isolation }: { queue?: string; jobs?: number; isolation: IsolationChoice },
  say: (line: string) => void,
  patienceMs?: number,
): Promise<Graders> {
  if (queue === undefined) return new Lanes(jobs ?? availableParallelism(), isolation);
  requirePart("queue");
  return (await import("../class/grading/queue/dispatcher.ts")).Dispatcher.open(queue, isolation, say, patienceMs);
}
