import { THREAD_CLOCK, type Spent } from "../protocol.ts";
import { Buffer, now, openSync, readSync } from "./host.ts";

/** Reading the processor time costs more than a small step does, so it is done at most this often. */
const GRAIN_MS = 10;
const { toString } = Buffer.prototype as Buffer;

/** Times steps from the inside. */
export class StepClock {
  private readonly buffer = Buffer.allocUnsafeSlow(32);
  private mark: { atMs: number; cpuMs: number | undefined } = { atMs: -Infinity, cpuMs: undefined };
  private file: number | undefined;
  private startedAt = 0;
  private blockedBefore = 0;

  /** `channel.blockedMs` is time spent waiting for the judge, which is not the submission's. */
  constructor(private readonly channel: { blockedMs: number }) {}

  start(): void {
    this.startedAt = now();
    this.blockedBefore = this.channel.blockedMs;
    if (this.startedAt - this.mark.atMs > GRAIN_MS) this.mark = { atMs: this.startedAt, cpuMs: this.cpuMs() };
  }

  get elapsedMs(): number {
    return now() - this.startedAt - (this.channel.blockedMs - this.blockedBefore);
  }

  spent(): Spent | undefined {
    const { elapsedMs: clockMs, mark } = this;
    if (clockMs < GRAIN_MS) return undefined;
    const cpuMs = (this.cpuMs() ?? NaN) - (mark.cpuMs ?? NaN) - (this.startedAt - mark.atMs);
    return { clockMs, cpuMs: Number.isNaN(cpuMs) ? undefined : cpuMs };
  }

  private cpuMs(): number | undefined {
    try {
      const length = readSync((this.file ??= openSync(THREAD_CLOCK, "r")), this.buffer, 0, this.buffer.length, 0);
      return Number.parseInt(toString.call(this.buffer, "latin1", 0, length)) / 1e6;
    } catch {
      // There is no such file, or the submission closed it.
      this.file = undefined;
      return undefined;
    }
  }
}
