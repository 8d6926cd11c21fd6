import { availableParallelism } from "node:os";
import { Lanes } from "../class/grading/lanes.ts";
import { startWorker } from "../class/grading/queue/worker.ts";
import type { IsolationChoice } from "../run/sandboxes.ts";
import { exitOnSignal } from "./interrupt.ts";
import { EXIT, log } from "./terminal.ts";

export interface WorkerFlags {
  queue: string;
  jobs?: number;
  isolation: IsolationChoice;
}

export async function work({ queue, jobs = availableParallelism(), isolation }: WorkerFlags): Promise<void> {
  // Without os isolation a submission can look at this process, so the address leaves its command line.
  process.title = "assay worker";
  const lanes = new Lanes(jobs, isolation);
  exitOnSignal(() => lanes.close(), EXIT.done);
  try {
    await startWorker(queue, lanes, log);
  } catch (error) {
    lanes.close();
    throw error;
  }
}
