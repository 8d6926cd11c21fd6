import { MachineError } from "../base/problem.ts";
import { cpuMsSince } from "../base/process-usage.ts";

/** A longer silence means that the whole machine was paused. */
export const MAX_INTERVAL_MS = 250;

/** The time that the judge has stood still. A child's own clock runs on through a pause of the machine. */
export class Pauses {
  private pausedMs = 0;
  private at = performance.now();
  private cpu = process.cpuUsage();

  /** To be called well within `MAX_INTERVAL_MS`. */
  look(): void {
    const absentMs = performance.now() - this.at - cpuMsSince(this.cpu);
    if (absentMs > MAX_INTERVAL_MS) this.pausedMs += absentMs;
    [this.at, this.cpu] = [performance.now(), process.cpuUsage()];
  }

  totalMs(): number {
    this.look();
    return this.pausedMs;
  }

  /** Throws if a pause could be why a limit was passed by this much. Whether the child stood still too is not known. */
  requireLessThan(excessMs: number): void {
    if (this.totalMs() >= excessMs) throw new MachineError("the judge was paused while a submission was being timed");
  }
}
