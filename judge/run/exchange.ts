import { type Outcome, type StopCause } from "../model/outcome.ts";
import type { Child } from "./child-process.ts";
import { Meter, type Sample } from "./meter.ts";
import { endsJob, type Job, type Reply } from "./protocol.ts";

/** In a job that runs the submission as a program, that run is step 0, and nothing is only loaded. */
export type RunEvent = { job: number; outcome: Outcome } & ({ kind: "loading" } | { kind: "step"; step: number });

/** Returning "enough" drops all that is still to come. */
export type RunListener = (event: RunEvent) => unknown;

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
const MANY_STEPS = 12;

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
  isWanted = true;
  /** A new one for every step. */
  meter: Meter;

  constructor(
    private readonly child: Child,
    private readonly jobs: readonly Job[],
    private readonly listener: RunListener,
  ) {
    this.done = new Promise((resolve, reject) => ([this.resolve, this.reject] = [resolve, reject]));
    this.meter = this.newMeter();
    child.listener = {
      reply: (reply) => this.guarded(() => this.onReply(reply)),
      lost: (cause) => this.stop(cause),
      expectsMany: () => this.stepsLeft() > MANY_STEPS,
    };
    child.send(jobs);
  }

  private get job(): Job {
    return this.jobs[this.index] as Job;
  }

  /** `meter` is the one that was current when the sample was taken: it only counts for a step that outlived it. */
  measure(sample: Sample, meter: Meter): void {
    if (!this.isWanted && ++this.unwantedSamples > UNWANTED_SAMPLES) return this.stop("time");
    const cause = meter === this.meter && meter.read(sample);
    if (cause) this.stop(cause);
  }

  stop(cause: StopCause): void {
    if (this.over) return;
    this.child.kill();
    if (this.step === undefined || !this.isWanted) return this.finish({ finished: this.index + 1 });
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

    const { ending, exitCode, files, changed, arguments: watched } = reply;
    if (ending.kind === "stopped") return this.stop(ending.cause);
    if (this.meter.overtime) return this.stop("time");
    this.isWanted &&=
      this.announce({ ending, stdout, stderr, exitCode, files, changed, arguments: watched }, this.step) !== "enough";
    this.step = endsJob(ending, this.step === 0) || this.step === this.job.calls.length ? undefined : this.step + 1;
    this.printed = { stdout: "", stderr: "" };
    this.meter = this.newMeter();
  }

  private announce(outcome: Outcome, earlier: number): unknown {
    const [job, step] = [this.index, this.job.asProgram ? earlier : earlier - 1];
    return this.listener(step < 0 ? { kind: "loading", job, outcome } : { kind: "step", step, job, outcome });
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
    return new Meter(timeMs, limits.memoryBytes, this.child.baseline);
  }

  private finish(progress: Progress): void {
    this.over = true;
    this.child.listener = undefined;
    this.resolve(progress);
  }

  /** The listener runs an exercise's checks, which can fail. */
  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.over = true;
      this.child.kill();
      this.reject(error);
    }
  }
}
