import type { Usage } from "../base/process-usage.ts";
import { type StopCause } from "../model/outcome.ts";
import { MEMORY_MARGIN_BYTES } from "./protocol.ts";

export const POLL_MS = 25;
/** When the judge itself was held up, the child may have been waiting for it. */
const MAX_INTERVAL_MS = 250;

const GROWTH_STEP_BYTES = 8 * 1024 * 1024;
const NEARLY_FULL = 0.75;
const MAX_OVERTIME_MS = 4000;

export interface Sample {
  atMs: number;
  usage: Usage | undefined;
}

/** Code that sleeps uses no processor time, so it gets this much on the clock. */
export function clockLimitMs(timeMs: number): number {
  return Math.max(3 * timeMs, timeMs + 2000);
}

/** The time between two samples that the child had to itself: running or sleeping, but not waiting its turn. */
export function ownTimeMs(from: Sample, to: Sample): number {
  const starved = from.usage && to.usage ? to.usage.starvedMs - from.usage.starvedMs : 0;
  return Math.min(to.atMs - from.atMs - starved, MAX_INTERVAL_MS);
}

/** Holds one step to its limits, from samples that were all taken while it ran. */
export class Meter {
  private first: Sample | undefined;
  private previous: Sample | undefined;
  private clockMs = 0;
  private growth = { bytes: 0, cpuMs: 0 };
  /** The time is up, but the step is still filling memory, which may prove the better explanation. */
  overtime = false;

  constructor(
    private readonly timeMs: number,
    private readonly memoryBytes: number,
    private readonly baseline: Usage | undefined,
  ) {}

  read(sample: Sample): StopCause | undefined {
    if (this.previous) this.clockMs += ownTimeMs(this.previous, sample);
    this.previous = sample;
    const start = (this.first ??= sample).usage;
    const { usage } = sample;
    const clockIsUp = this.clockMs > clockLimitMs(this.timeMs);
    if (!usage || !start) return clockIsUp ? "time" : undefined;

    const resident = usage.residentBytes - (this.baseline ?? start).residentBytes;
    if (Math.max(resident, usage.claimedBytes - start.claimedBytes) > this.memoryBytes + MEMORY_MARGIN_BYTES)
      return "memory";
    const cpuMs = usage.cpuMs - start.cpuMs;
    const grown = usage.residentBytes - start.residentBytes;
    if (grown > this.growth.bytes + GROWTH_STEP_BYTES) this.growth = { bytes: grown, cpuMs };
    if (cpuMs <= this.timeMs) return clockIsUp ? "sleep" : undefined;

    this.overtime = true;
    // Close to the limit the heap stops growing, and all time goes to collecting garbage.
    const isNearlyFull = this.growth.bytes > Math.max(NEARLY_FULL * this.memoryBytes, MEMORY_MARGIN_BYTES);
    const isGrowing = this.growth.bytes > 0 && cpuMs - this.growth.cpuMs < this.timeMs / 2;
    if (cpuMs <= this.timeMs + MAX_OVERTIME_MS && (isGrowing || isNearlyFull)) return undefined;
    return isNearlyFull ? "memory" : "time";
  }
}
