import { createContext, Script, type Context } from "node:vm";
import { ownStarvedMs } from "./process-usage.ts";

export class DeadlineError extends Error {}

/** Work that was kept waiting for less than this part of its time has had its chance. */
const FAIR_SHARE = 0.9;

let guard: { script: Script; context: Context } | undefined;
/** That of the work under way. */
let currentMs = Infinity;

/**
 * Runs synchronous work, and interrupts it with a `DeadlineError` when it takes too long. Work that a busy machine
 * kept from using its time is started again with more, so it must be safe to repeat.
 */
export function withDeadline<T>(milliseconds: number, work: () => T): T {
  // Each deadline costs a thread.
  if (currentMs <= milliseconds) return work();
  const outerMs = currentMs;
  currentMs = milliseconds;
  try {
    return guarded(milliseconds, work);
  } finally {
    currentMs = outerMs;
  }
}

function guarded<T>(milliseconds: number, work: () => T): T {
  guard ??= { script: new Script("work()"), context: createContext({}) };
  for (let timeout = milliseconds; ;) {
    guard.context["work"] = work;
    const starvedBefore = ownStarvedMs();
    try {
      return guard.script.runInContext(guard.context, { timeout, displayErrors: false }) as T;
    } catch (error) {
      if ((error as NodeJS.ErrnoException | undefined)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      const ownMs = timeout - (ownStarvedMs() - starvedBefore);
      if (ownMs >= FAIR_SHARE * milliseconds)
        throw new DeadlineError(`it did not finish within ${milliseconds / 1000} s`);
      timeout = Math.ceil(timeout * Math.min(20, (1.1 * milliseconds) / Math.max(ownMs, 1)));
    }
  }
}
