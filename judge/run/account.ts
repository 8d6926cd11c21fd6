import type { Child } from "./child-process.ts";
import { POLL_MS } from "./meter.ts";
import { Pauses } from "./pauses.ts";
import type { Spent } from "./protocol.ts";
import { Stopwatch } from "./stopwatch.ts";

/** Time for all the jobs that draw on it. */
export class Budget {
  /** `deadline` is on the clock of `performance.now()`, for platforms that allow no more whatever the load. */
  constructor(
    public leftMs: number,
    readonly deadline: number = Infinity,
  ) {}

  get isSpent(): boolean {
    return this.leftMs <= 0 || performance.now() >= this.deadline;
  }
}

/** The time of one child, and how much of it has been drawn from a budget. */
export class Account {
  readonly stopwatch = new Stopwatch();
  readonly pauses = new Pauses();
  private chargedMs: number;
  private reportedMs = 0;
  /** The part of that in which it was not waiting for the machine. */
  private confirmedMs = 0;

  constructor(readonly child: Child) {
    this.chargedMs = child.handlingMs;
  }

  /** What its replies cost the judge counts too, so that no submission can outlast its total. */
  charge(budget: Budget): void {
    const usedMs = Math.max(this.stopwatch.elapsedMs, this.confirmedMs) + this.child.handlingMs;
    budget.leftMs -= usedMs - this.chargedMs;
    this.chargedMs = usedMs;
  }

  /** The stopwatch misses a sleep while the judge is busy, and the child's own measure does not. False past the budget. */
  report({ clockMs }: Spent, budget: Budget): boolean {
    this.reportedMs += clockMs;
    if (this.reportedMs < this.stopwatch.elapsedMs + POLL_MS) return true;
    const starvedMs = this.child.usage()?.starvedMs ?? Infinity;
    this.confirmedMs = Math.max(this.confirmedMs, this.reportedMs - starvedMs - this.pauses.totalMs());
    this.charge(budget);
    return budget.leftMs > 0;
  }
}
