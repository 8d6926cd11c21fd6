import type { Usage } from "../base/process-usage.ts";
import { type StopCause } from "../model/outcome.ts";
import type { Pauses } from "./pauses.ts";
import { MEMORY_MARGIN_BYTES, type Spent } from "./protocol.ts";
import { Stopwatch, type Sample } from "./stopwatch.ts";

export const POLL_MS = 25;
const GROWTH_STEP_BYTES = 8 * 1024 * 1024;
const NEARLY_FULL = 0.75;
const MAX_OVERTIME_MS = 4000;

/** Code that sleeps uses no processor time, so it gets this much on the clock. */
export function clockLimitMs(timeMs: number): number {
  return Math.max(3 * timeMs, timeMs + 2000);
}

/** Holds one step to its limits, from samples that were all taken while it ran. */
export class Meter {
  private first: Sample | undefined;
  private readonly stopwatch = new Stopwatch();
  private growth = { bytes: 0, cpuMs: 0 };
  /** The time is up, but the step is still filling memory, which may prove the better explanation. */
  private overtime = false;

  constructor(
    private readonly timeMs: number,
    private readonly memoryBytes: number,
    /** The child's memory before any submission was loaded. */
    private readonly baselineBytes: number | undefined,
    /** How long its threads had waited for the machine, at some moment before the step. */
    private readonly starvedBeforeMs: number,
  ) {}

  /** For a step that has ended, perhaps between two samples. */
  conclude(spent: Spent | undefined, usageNow: () => Usage | undefined, pauses: Pauses): StopCause | undefined {
    if (this.overtime || (spent?.cpuMs ?? 0) > this.timeMs) return "time";
    const excessMs = (spent?.clockMs ?? 0) - clockLimitMs(this.timeMs);
    if (excessMs <= 0) return undefined;
    const usage = usageNow();
    const ownExcessMs = usage ? excessMs - (usage.starvedMs - this.starvedBeforeMs) : excessMs;
    if (ownExcessMs <= 0) return undefined;
    pauses.requireLessThan(ownExcessMs);
    return usage ? "sleep" : "time";
  }

  /** Whether the process as a whole is past the limit, whichever step it is in. */
  isOverfull({ residentBytes }: Usage): boolean {
    const baseline = this.baselineBytes ?? this.first?.usage?.residentBytes ?? residentBytes;
    return residentBytes - baseline > this.memoryBytes + MEMORY_MARGIN_BYTES;
  }

  read(sample: Sample): StopCause | undefined {
    this.stopwatch.read(sample);
    const start = (this.first ??= sample).usage;
    const { usage } = sample;
    const clockIsUp = this.stopwatch.elapsedMs > clockLimitMs(this.timeMs);
    if (!usage || !start) return clockIsUp ? "time" : undefined;

    if (this.isOverfull(usage)) return "memory";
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
