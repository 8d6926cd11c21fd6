import { now, process, setTimeout, tick } from "./host.ts";
import type { TopLevel } from "./top-level.ts";

interface Pending {
  cancel(timer: unknown): void;
  /** Whether it fires once, and soon enough to wait for. */
  imminent: boolean;
}

/** When a step last asked for each to run as soon as it can. */
type Racers = Partial<Record<"setTimeout" | "setImmediate", number>>;

const KINDS = [
  ["setTimeout", "clearTimeout"],
  ["setInterval", "clearInterval"],
  ["setImmediate", "clearImmediate"],
] as const;
const IMMINENT_MS = 100;
const RIPE_MS = 3;
const MAX_WAIT_ROUNDS = 200;
const { getActiveResourcesInfo } = process;

/** Knows the submission's timers, so that none fires in a later case. */
export class Timers {
  private readonly pending = new Map<unknown, Pending>();

  /** The delays of the timers that fired in this step. */
  waitedMs = 0;
  private hasFired = false;
  private racers: Racers = {};

  constructor(private readonly topLevel: TopLevel) {}

  install(target: object): void {
    for (const [set, clear] of KINDS) {
      const start = Reflect.get(target, set) as (...args: unknown[]) => unknown;
      const cancel = Reflect.get(target, clear) as (timer: unknown) => void;
      const tracked = (callback: unknown, ...rest: unknown[]): unknown => {
        if (typeof callback !== "function") return start(callback, ...rest);
        const timer = start(
          (...args: unknown[]) => {
            this.hasFired = true;
            if (set !== "setImmediate") this.waitedMs += Math.min(Math.max(Number(rest[0]) || 1, 1), 2 ** 31);
            if (set !== "setInterval") this.pending.delete(timer);
            Reflect.apply(callback, timer, args);
          },
          ...rest,
        );
        const soon = set === "setImmediate" || (set === "setTimeout" && !(Number(rest[0]) > IMMINENT_MS));
        const atOnce = set === "setImmediate" ? set : !(Number(rest[0]) >= 2) && "setTimeout";
        this.pending.set(timer, { cancel, imminent: soon && !this.topLevel.isRunning });
        if (atOnce && !this.hasFired) this.settleRace(atOnce);
        return timer;
      };
      Reflect.set(target, set, Object.defineProperties(tracked, Object.getOwnPropertyDescriptors(start)));
      Reflect.set(target, clear, (timer: unknown) => {
        this.pending.delete(timer);
        cancel(timer);
      });
    }
  }

  startStep(): void {
    this.hasFired = false;
    this.racers = {};
    this.waitedMs = 0;
  }

  /**
   * In Node, `setTimeout(0)` beats `setImmediate` if a millisecond has passed, which it usually has. Here it always has.
   */
  private settleRace(kind: keyof Racers): void {
    this.racers[kind] = now();
    const { setTimeout: setAt, setImmediate: rival } = this.racers;
    if (setAt !== undefined && rival !== undefined) while (now() < setAt + RIPE_MS);
  }

  /** Gives work that a call forgot to await the chance to show itself. */
  async settle(): Promise<void> {
    const isBusy = (): boolean => [...this.pending.values()].some(({ imminent }) => imminent) || hasRequests();
    for (let round = 0; round < MAX_WAIT_ROUNDS && isBusy(); round++) await pause();
  }

  /** For demo calls that read a file: what they print belongs to loading. */
  async settleRequests(): Promise<void> {
    for (let round = 0; round < MAX_WAIT_ROUNDS && hasRequests(); round++) await pause();
  }

  isIdle(): boolean {
    return this.pending.size === 0 && getActiveResourcesInfo().length === 0;
  }

  /** False when something else is still pending, which only ending the process can stop. */
  async clear(): Promise<boolean> {
    for (let round = 0; round < 3; round++) {
      for (const [timer, { cancel }] of this.pending) cancel(timer);
      this.pending.clear();
      if (getActiveResourcesInfo().length === 0) return true;
      await tick();
    }
    return false;
  }
}

function hasRequests(): boolean {
  return Array.prototype.some.call(getActiveResourcesInfo(), (kind: string) => kind.includes("Req"));
}

function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 1));
}
