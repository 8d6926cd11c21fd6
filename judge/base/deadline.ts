import { createContext, Script, type Context } from "node:vm";

export class DeadlineError extends Error {}

let guard: { script: Script; context: Context } | undefined;

/** Runs synchronous work, and interrupts it with a `DeadlineError` when it takes too long. */
export function withDeadline<T>(milliseconds: number, work: () => T): T {
  guard ??= { script: new Script("work()"), context: createContext({}) };
  guard.context["work"] = work;
  try {
    return guard.script.runInContext(guard.context, { timeout: milliseconds, displayErrors: false }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new DeadlineError(`it did not finish within ${milliseconds / 1000} s`);
  }
}
