import { ownStarvedMs, type Usage } from "../base/process-usage.ts";
import { MAX_INTERVAL_MS } from "./pauses.ts";

/** Node's threads for `crypto`, `zlib` and files. */
const POOL_THREADS = 4;

export interface Sample {
  /** A clock that only runs while the judge is waiting. While it works, a child may be waiting for it. */
  waitedMs: number;
  usage: Usage | undefined;
}

export function sampleOf(usage: Usage | undefined): Sample {
  // Without a processor time to fall back on, all time has to count.
  return { waitedMs: usage ? performance.nodeTiming.idleTime - ownStarvedMs() : performance.now(), usage };
}

/** The time that a child had to itself: running or sleeping, but in no thread waiting for the machine or the judge. */
export class Stopwatch {
  private first: Usage | undefined;
  private previous: Sample | undefined;
  private clockMs = 0;
  private cpuMs = 0;

  get elapsedMs(): number {
    // Threads can keep each other waiting, so what they have used is a floor.
    return Math.max(this.clockMs, this.cpuMs);
  }

  read(sample: Sample): void {
    const { previous } = this;
    const { usage } = sample;
    this.previous = sample;
    if (previous && !previous.usage === !usage) {
      const starvedMs = Math.max(0, (usage?.starvedMs ?? 0) - (previous.usage?.starvedMs ?? 0));
      this.clockMs += Math.min(sample.waitedMs - previous.waitedMs - starvedMs, MAX_INTERVAL_MS);
    }
    const first = (this.first ??= usage);
    if (usage && first)
      this.cpuMs = Math.max(usage.cpuMs - first.cpuMs, (usage.allThreadsCpuMs - first.allThreadsCpuMs) / POOL_THREADS);
  }

  /** The time until the next sample is not the child's, unless it uses the processor. */
  pause(): void {
    this.previous = undefined;
  }
}
