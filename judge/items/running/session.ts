import { clip } from "../../base/text.ts";
import { judgeStep } from "../../compare/step.ts";
import { comparable } from "../../compare/text.ts";
import type { Compiled } from "../../compile/compile.ts";
import type { Submission } from "../../compile/submission.ts";
import type { Setting } from "../../explain/ending.ts";
import { explainStep } from "../../explain/step.ts";
import { WORDS, type Words } from "../../messages/feedback.ts";
import { duration } from "../../messages/units.ts";
import { conventionsOf } from "../../model/conventions.ts";
import type { Outcome } from "../../model/outcome.ts";
import type { Message, StepResult } from "../../model/result.ts";
import type { Job } from "../../run/protocol.ts";
import { Budget } from "../../run/account.ts";
import type { Runner } from "../../run/runner.ts";
import type { Toolchain } from "../../run/toolchain.ts";
import type { Answerer } from "../answering/answerer.ts";
import type { Lead } from "./lead.ts";
import { runProbes, type Observation, type Observer, type Probe } from "./probe.ts";

const MAX_STOPS = 2;
/** For shrinking or investigating one failure. It is not taken from the total, so it cannot cost a later tab. */
const INQUIRY_MS = 3000;

/** What was handed in, for items that do more than call it. */
export interface Work {
  submission: Submission;
  compiled: Compiled;
  toolchain: Toolchain;
  /** For an exercise that asks for them. */
  tests?: OwnTests | undefined;
}

/** A student's own tests, with their helpers and without the solution. */
export interface OwnTests {
  entries: string[];
  files: Record<string, string>;
  isTooLarge: boolean;
}

/** One submission being graded: its child, its time, and what has made it stop. */
export class Session {
  readonly words: Words;
  readonly entry: string;
  /** What loading printed, in the first visible case where it did. */
  topLevelOutput: Message | undefined;
  /** For the steps that failed. */
  readonly leads = new Map<StepResult, Lead>();
  private hidden = false;
  private stops = 0;
  private stopsWhileLoading = 0;
  private hasLoaded = false;
  private readonly inquiries: Budget;

  constructor(
    readonly answerer: Answerer,
    readonly runner: Runner,
    readonly setting: Setting,
    readonly work: Work,
    readonly budget: Budget,
  ) {
    this.words = WORDS[setting.language];
    this.entry = work.compiled.program.entries[0] ?? "";
    this.inquiries = new Budget(budget.leftMs, budget.deadline);
  }

  startTab(hidden: boolean): void {
    this.hidden = hidden;
    this.stops = 0;
  }

  get stopsInTab(): number {
    return this.stops;
  }

  /** Runs probes until they are done, or the rest must be skipped; it then returns why. */
  async run(probes: readonly Probe[], observe: Observer, untilFirstStop = false): Promise<Message | undefined> {
    for (let done = 0; done < probes.length;) {
      const { job } = probes[done] as Probe;
      const reason = this.reasonToSkip(job);
      if (reason) return { text: reason };
      const { finished, stop } = await runProbes(this.runner, probes.slice(done), this.budget, (seen) => {
        if (seen.kind === "loading") this.noteLoading(seen.outcome);
        return observe(seen);
      });
      done += finished;
      if (stop) this.stops++;
      if (stop && untilFirstStop) return { text: this.reasonToSkip(job) ?? this.words.skippedAfterStops };
    }
    return undefined;
  }

  /** Extra runs that explain a failure. All of them together get as long as the submission itself. */
  async inquire<T>(work: (budget: Budget) => Promise<T>): Promise<T> {
    const grantedMs = Math.min(INQUIRY_MS, this.inquiries.leftMs);
    const budget = new Budget(grantedMs, this.budget.deadline);
    const result = await work(budget);
    this.inquiries.leftMs -= grantedMs - budget.leftMs;
    return result;
  }

  /** A step that never came to its call, because the module did not load. */
  explainLoading(call: string, { probe: { item, job }, outcome }: Observation): StepResult {
    const { options } = item;
    const standard = {
      expected: {},
      options: { ...options, limits: { ...options.limits, timeMs: job.loadMs } },
      isProgram: false,
    };
    const step = explainStep({ call, standard, outcome, verdict: judgeStep(standard, outcome) }, this.setting);
    return { ...step, messages: [{ text: this.words.failedToLoad }, ...step.messages] };
  }

  private reasonToSkip(job: Job): string | undefined {
    if (this.budget.isSpent) return this.words.skippedAfterTotal(duration(this.setting.totalMs));
    if (this.stops >= MAX_STOPS) return this.words.skippedAfterStops;
    return !job.asProgram && !this.hasLoaded && this.stopsWhileLoading >= MAX_STOPS
      ? this.words.skippedAfterLoad
      : undefined;
  }

  private noteLoading({ ending, stdout, stderr }: Outcome): void {
    if (ending.kind === "stopped") this.stopsWhileLoading++;
    if (ending.kind !== "returned") return;
    this.hasLoaded = true;
    if (this.hidden || !conventionsOf(this.answerer.plan).loadingIsSilent || stdout + stderr === "") return;
    this.topLevelOutput ??= { text: this.words.topLevelOutput, code: clip(comparable(stdout + stderr), 500) };
  }
}
