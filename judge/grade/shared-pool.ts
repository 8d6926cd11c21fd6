import { availableParallelism } from "node:os";
import type { IsolationChoice } from "../run/sandboxes.ts";
import { Pool } from "./pool.ts";

const LINGER_MS = 5000;

const shared = new Map<IsolationChoice, { pool: Pool; users: number; timer?: NodeJS.Timeout }>();

/** For callers that never close anything. The pool stays warm for a while, and never keeps a process from ending. */
export async function withSharedPool<Result>(
  isolation: IsolationChoice,
  work: (pool: Pool) => Promise<Result>,
): Promise<Result> {
  const entry = shared.get(isolation) ?? { pool: new Pool(availableParallelism(), isolation), users: 0 };
  shared.set(isolation, entry);
  clearTimeout(entry.timer);
  entry.users++;
  // Processes that have rested no longer keep this one alive.
  const keepAlive = setInterval(() => undefined, LINGER_MS);
  try {
    return await work(entry.pool);
  } finally {
    clearInterval(keepAlive);
    if (--entry.users === 0) {
      entry.pool.rest();
      entry.timer = setTimeout(() => (shared.delete(isolation), entry.pool.close()), LINGER_MS).unref();
    }
  }
}
