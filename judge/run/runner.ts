import { type Outcome } from "../model/outcome.ts";
import { markAccident } from "./accident.ts";
import { Account, type Budget } from "./account.ts";
import { Exchange, type Progress, type RunListener } from "./exchange.ts";
import { POLL_MS, type Meter } from "./meter.ts";
import { MAX_WRITTEN_BYTES, MAX_WRITTEN_FILES, type Job, type Setup } from "./protocol.ts";
import type { Sandboxes } from "./sandboxes.ts";
import { sampleOf } from "./stopwatch.ts";
import { holdsMoreThan } from "./written.ts";

/** After a stop, what was sent ahead is sent again, so this bounds the waste. */
const JOBS_AHEAD = 100;
const SAMPLE_EVERY = 4;

/** As much as the `os` level has room for. The child itself applies the exact limit after each step. */
const FOLDER_CEILING = { bytes: 6 * MAX_WRITTEN_BYTES, entries: 20 * MAX_WRITTEN_FILES };

/** The outcomes of one job. There are fewer than its steps if it was cut short. */
export interface Trace {
  loading?: Outcome;
  steps: Outcome[];
}

/** Runs jobs on one program, supervised from outside, in as many children as it takes. One run at a time. */
export class Runner {
  /** How many children it has taken. */
  starts = 0;
  /** That of the current child. */
  private account: Account | undefined;
  private closed = false;
  private active: { exchange: Exchange; account: Account; budget: Budget } | undefined;
  private polled: Meter | undefined;
  private skipped = 0;
  private readonly poller = setInterval(() => this.poll(), POLL_MS).unref();

  constructor(
    private readonly sandboxes: Sandboxes,
    private readonly setup: Setup,
  ) {}

  /** Stops after the first job that reaches a limit or crashes. Outcomes are not kept, because they can be large. */
  async run(jobs: readonly Job[], budget: Budget, listener: RunListener): Promise<Progress> {
    let finished = 0;
    while (finished < jobs.length) {
      if (budget.isSpent || this.closed) return { finished, stop: "total" };
      const offset = finished;
      const next = jobs.slice(offset, offset + JOBS_AHEAD);
      const { memoryBytes } = (next[0] as Job).limits;
      const other = next.findIndex((job) => job.limits.memoryBytes !== memoryBytes);
      const account = await this.accountWith(memoryBytes, budget);
      const { child, pauses } = account;
      if (this.closed) {
        child.kill();
        continue;
      }
      const exchange = new Exchange(child, other < 0 ? next : next.slice(0, other), {
        pauses,
        affords: (spent) => account.report(spent, budget),
        listener: (event) => {
          markAccident(event.outcome, this.setup.program);
          return listener({ ...event, job: offset + event.job });
        },
      });
      this.active = { exchange, account, budget };
      const progress = await exchange.done.finally(() => (this.active = undefined));
      account.charge(budget);
      if (progress.stop === "crash") this.sandboxes.requireRoom();
      finished = exchange.isWanted ? finished + progress.finished : jobs.length;
      if (progress.stop) return { finished, stop: progress.stop };
    }
    return { finished };
  }

  /** Jobs after one that was stopped have no outcomes. */
  async trace(jobs: readonly Job[], budget: Budget): Promise<Trace[]> {
    const traces = jobs.map((): Trace => ({ steps: [] }));
    await this.run(jobs, budget, ({ kind, job, outcome }) => {
      const trace = traces[job] as Trace;
      if (kind === "loading") trace.loading = outcome;
      else trace.steps.push(outcome);
    });
    return traces;
  }

  /** Leaves the child for another program. Only for one that has run nothing but the judge's own code. */
  handBack(): void {
    if (this.account) this.sandboxes.keep(this.account.child);
    this.account = undefined;
  }

  close(): void {
    clearInterval(this.poller);
    this.closed = true;
    this.active?.exchange.stop("total");
    this.account?.child.kill();
  }

  private async accountWith(memoryBytes: number, budget: Budget): Promise<Account> {
    const { account } = this;
    if (account?.child.isAlive && account.child.memoryBytes === memoryBytes) return account;
    // A flat price for a restart, so that forcing one on every case cannot outlast the total limit.
    if (account) budget.leftMs -= POLL_MS;
    account?.child.kill();
    this.starts++;
    this.account = new Account(await this.sandboxes.take(memoryBytes));
    this.account.child.send([this.setup]);
    return this.account;
  }

  private poll(): void {
    const { active } = this;
    this.account?.pauses.look();
    if (!active || active.exchange.isWaiting) this.account?.stopwatch.pause();
    if (!active) return;
    const { exchange, account, budget } = active;
    const { child, stopwatch } = account;
    const { meter } = exchange;
    // A sample costs more than many small steps do. While those keep ending, one now and then is enough.
    const isBrisk = meter !== this.polled && ++this.skipped % SAMPLE_EVERY !== 0;
    this.polled = meter;
    if (isBrisk) return child.wake();
    const sample = sampleOf(child.usage());
    stopwatch.read(sample);
    account.charge(budget);
    // Replies that are already waiting are read first.
    child.wake();
    setImmediate(() => {
      if (budget.isSpent && !exchange.isWaiting) return exchange.stop("total");
      exchange.measure(sample, meter);
      if (exchange.meter === meter && child.folder !== undefined && holdsMoreThan(child.folder, FOLDER_CEILING))
        exchange.stop("files");
    });
  }
}
