import { MachineError } from "../base/problem.ts";
import { type Outcome, type StopCause } from "../model/outcome.ts";
import type { Child } from "./child-process.ts";
import { Meter } from "./meter.ts";
import type { Pauses } from "./pauses.ts";
import { endsJob, type Job, type Reply, type Spent } from "./protocol.ts";
import type { Sample } from "./stopwatch.ts";

/** In a job that runs the submission as a program, that run is step 0, and nothing is only loaded. */
export type RunEvent = { job: number; outcome: Outcome } & ({ kind: "loading" } | { kind: "step"; step: number });

/** Returning "enough" drops all that is still to come. After a promise, the next event waits for it. */
export type RunListener = (event: RunEvent) => unknown;

export interface Supervisor {
  listener: RunListener;
  pauses: Pauses;
  /** Takes a step's time from the total. False when that is spent. */
  affords(spent: Spent): boolean;
}

export interface Progress {
  /** How many jobs have had all the outcomes that they will get. */
  finished: number;
  /** Why the last of those was cut short, if it was. */
  stop?: StopCause;
}

/** For putting things back after a job's last step. Running out of it costs a new child, not a verdict. */
const CLEANUP_MS = 500;
/** Work that is no longer wanted gets this many samples to end by itself, which is cheaper than a new child. */
const UNWANTED_SAMPLES = 4;

/** Sends jobs to a child in one go and follows its replies, until all are done, one is stopped or the child is lost. */
export class Exchange {
  readonly done: Promise<Progress>;
  private resolve!: (progress: Progress) => void;
  private reject!: (error: unknown) => void;
  private index = 0;
  /** How many outcomes the job has had. Undefined between its last one and its end. */
  private step: number | undefined = 0;
  private printed = { stdout: "", stderr: "" };
  private over = false;
  private unwantedSamples = 0;
  /** What has arrived while the listener is still busy with an earlier event. */
  private backlog: (() => void)[] | undefined;
  isWanted = true;
  /** A new one for every step. */
  meter: Meter;

  constructor(
    private readonly child: Child,
    private readonly jobs: readonly Job[],
    private readonly supervisor: Supervisor,
  ) {
    this.done = new Promise((resolve, reject) => ([this.resolve, this.reject] = [resolve, reject]));
    this.meter = this.newMeter();
    child.listener = {
      reply: (reply) => this.inTurn(() => this.onReply(reply)),
      lost: (cause) => this.inTurn(() => this.stop(cause)),
      expects: () => this.stepsLeft(),
    };
    child.send(jobs);
  }

  get isWaiting(): boolean {
    return this.backlog !== undefined;
  }

  private get job(): Job {
    return this.jobs[this.index] as Job;
  }

  /** `meter` is the one that was current when the sample was taken: it only counts for a step that outlived it. */
  measure(sample: Sample, meter: Meter): void {
    // The child is then ahead of the judge, and times its steps itself.
    if (this.backlog)
      return sample.usage && this.meter.isOverfull(sample.usage) ? this.child.condemn("memory") : undefined;
    if (meter === this.meter) this.child.starvedMs = sample.usage?.starvedMs ?? 0;
    if (!this.isWanted && ++this.unwantedSamples > UNWANTED_SAMPLES) return this.stop("time");
    const cause = meter === this.meter && meter.read(sample);
    if (cause) this.stop(cause);
  }

  stop(cause: StopCause | MachineError): void {
    if (this.over) return;
    if (this.backlog) return void this.backlog.push(() => this.stop(cause));
    this.child.kill();
    if (this.step === undefined || !this.isWanted) return this.finish({ finished: this.index + 1 });
    if (cause instanceof MachineError) return this.fail(cause);
    const { step } = this;
    this.guarded(() => this.announce({ ending: { kind: "stopped", cause }, ...this.printed }, step));
    this.finish({ finished: this.index + 1, stop: cause });
  }

  private onReply(reply: Reply): void {
    if (reply.reply === "end" && this.step === undefined) return this.onEnd(reply.clean);
    if (reply.reply === "ready" || reply.reply === "end" || this.step === undefined) return this.stop("crash");

    const stdout = this.printed.stdout + reply.stdout;
    const stderr = this.printed.stderr + reply.stderr;
    // The child caps its output too, but cannot be trusted to.
    if (stdout.length + stderr.length > this.job.limits.outputBytes) return this.stop("output");
    this.printed = { stdout, stderr };
    if (reply.reply === "output") return;

    const { ending, exitCode, files, changed, arguments: watched, footprint } = reply;
    if (ending.kind === "stopped") return this.stop(ending.cause);
    const cause = this.meter.conclude(reply.spent, () => this.child.usage(), this.supervisor.pauses);
    if (cause) return this.stop(cause);
    if (reply.spent && !this.supervisor.affords(reply.spent)) return this.stop("total");
    const answer =
      this.isWanted &&
      this.announce({ ending, stdout, stderr, exitCode, files, changed, arguments: watched, footprint }, this.step);
    if (answer instanceof Promise) this.waitFor(answer);
    else this.isWanted &&= answer !== "enough";
    this.step = endsJob(ending, this.step === 0) || this.step === this.job.calls.length ? undefined : this.step + 1;
    this.printed = { stdout: "", stderr: "" };
    this.meter = this.newMeter();
  }

  private inTurn(work: () => void): void {
    if (this.backlog) this.backlog.push(work);
    else this.guarded(work);
  }

  private waitFor(answer: Promise<unknown>): void {
    const backlog: (() => void)[] = (this.backlog = []);
    this.child.hold(true);
    const resume = (said: unknown): void => {
      this.isWanted &&= said !== "enough";
      this.backlog = undefined;
      this.meter = this.newMeter();
      for (const work of backlog) if (!this.over) this.inTurn(work);
      this.child.hold(this.isWaiting);
    };
    answer.then(resume, (error: unknown) => this.fail(error));
  }

  private announce(outcome: Outcome, earlier: number): unknown {
    const [job, step] = [this.index, this.job.asProgram ? earlier : earlier - 1];
    return this.supervisor.listener(
      step < 0 ? { kind: "loading", job, outcome } : { kind: "step", step, job, outcome },
    );
  }

  private onEnd(clean: boolean): void {
    if (!clean) this.child.kill();
    if (!clean || this.index + 1 === this.jobs.length) return this.finish({ finished: this.index + 1 });
    this.index++;
    this.step = 0;
    this.meter = this.newMeter();
  }

  /** At least. */
  private stepsLeft(): number {
    return this.job.calls.length - (this.step ?? this.job.calls.length) + 2 * (this.jobs.length - this.index - 1);
  }

  private newMeter(): Meter {
    const { loadMs, limits } = this.job;
    const timeMs = this.step === undefined ? CLEANUP_MS : this.step === 0 ? loadMs : limits.timeMs;
    return new Meter(timeMs, limits.memoryBytes, this.child.baselineBytes, this.child.starvedMs);
  }

  private finish(progress: Progress): void {
    this.over = true;
    this.child.listener = undefined;
    this.resolve(progress);
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    this.over = true;
    this.child.kill();
    this.reject(error);
  }
}
