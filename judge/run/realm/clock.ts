// Bundled to run in the submission's realm.
import { install } from "@sinonjs/fake-timers";

export interface FakeClock {
  tick(ms: unknown): Promise<void>;
  remove(): void;
}

const START = Date.UTC(2030, 0, 1);
const MAX_TIMERS = 100_000;
const { setImmediate } = globalThis;
const settle = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

/** Stops timers and `Date`, until they are ticked. */
export function stopTime(): FakeClock {
  const clock = install({
    now: START,
    toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance", "hrtime", "Intl"],
    shouldClearNativeTimers: true,
  });
  /** One timer at a time, up to one of our own. Gives how many came before that. */
  const runUntil = async (ms: number): Promise<number> => {
    let [count, isDue] = [-1, false];
    const own = clock.setTimeout(() => (isDue = true), ms);
    try {
      while (!isDue) {
        if (++count > MAX_TIMERS) throw new RangeError(`more than ${MAX_TIMERS} timers fired in one tick of the clock`);
        clock.next();
        await settle();
      }
    } finally {
      clock.clearTimeout(own);
    }
    return count;
  };
  return {
    async tick(ms) {
      if (typeof ms !== "number" || !(ms >= 0 && ms < 2 ** 31))
        throw new RangeError("clock.tick takes milliseconds, from 0 up to 24 days");
      await settle();
      // Timers for the very end of the tick may have been set after ours.
      for (let left = ms; (await runUntil(left)) > 0 || left > 0; left = 0);
    },
    remove: () => void clock.uninstall(),
  };
}
