import { judgeWithCheck, type Standard, type Verdict } from "../../compare/step.ts";
import type { Outcome } from "../../model/outcome.ts";
import type { Expected, Property } from "../../model/plan.ts";
import type { Budget } from "../../run/account.ts";
import { askingFor } from "../answering/contract.ts";
import { culpritsAmong } from "../running/culprits.ts";
import type { Session } from "../running/session.ts";
import { expectedOf, shrinkFrom } from "./answer.ts";
import { trialJob, trialStandard, type Answer, type Trial } from "./probe.ts";

export interface Failure {
  answer: Answer;
  standard: Standard;
  outcome: Outcome;
  verdict: Verdict;
}

/** Counts, not times, so that a busy machine finds the same counterexample. */
const MAX_CANDIDATES = 2000;
const MAX_HANGING_CANDIDATES = 6;
/** A candidate that runs this part of the limit is taken to hang. The last one is then given the whole limit. */
const HASTE = 0.1;

export function sizeOf({ given, files, stdin, args }: Trial): number {
  return [...Object.values(given), ...Object.values(files), stdin, ...args].join().length;
}

/** Makes the failure of a property as small as it can, always by running the submission again. */
export class Shrinker {
  constructor(
    private readonly session: Session,
    private readonly property: Property,
    private readonly budget: Budget,
  ) {}

  /** Undefined if the trial does not fail on a fresh module. */
  async shrink(index: number, original: Failure): Promise<Failure | undefined> {
    let smallest: Failure | undefined;
    let candidates = 0;
    await shrinkFrom(this.session.answerer, this.property, index, original.answer, async (trial) => {
      if (++candidates > MAX_CANDIDATES) return undefined;
      const failure = await this.tryAlone(trial, original);
      if (failure === undefined || failure?.outcome.ending.kind === "stopped") return undefined;
      if (failure && (!smallest || sizeOf(failure.answer) <= sizeOf(smallest.answer) + 2)) smallest = failure;
      return failure !== null;
    });
    return smallest;
  }

  /** Every candidate that fails here costs a new child, and perhaps a wait, so there are few. */
  async shrinkStop(index: number, original: Failure): Promise<Failure> {
    const hangs = original.verdict.status === "time limit exceeded";
    const { limits } = this.property.options;
    let smallest = original;
    let [candidates, stops] = [0, 0];
    await shrinkFrom(this.session.answerer, this.property, index, original.answer, async (trial) => {
      if (++candidates === 1) return true;
      if (candidates > MAX_CANDIDATES || stops >= MAX_HANGING_CANDIDATES) return undefined;
      const failure = await this.tryAlone(trial, original, hangs ? limits.timeMs * HASTE : limits.timeMs);
      if (failure === undefined) return undefined;
      if (failure?.outcome.ending.kind === "stopped") stops++;
      if (failure?.verdict.status !== original.verdict.status) return false;
      smallest = failure;
      return true;
    });
    if (!hangs || smallest === original) return smallest;
    const confirmed = await this.tryAlone(smallest.answer, original);
    return confirmed?.verdict.status === original.verdict.status ? confirmed : original;
  }

  /** For a trial that is right on its own: the earlier ones after which it is wrong. */
  async culprits(
    earlier: Answer[],
    { answer, standard }: Failure,
  ): Promise<{ calls: Answer[]; failure: Failure } | undefined> {
    const alone = await expectedOf(this.session.answerer, this.property, answer, answer.expected);
    // The reference keeps state too, so leaving out calls would change what is right.
    if (JSON.stringify(alone) !== JSON.stringify(answer.expected)) return undefined;
    let failure: Failure | undefined;
    const calls = await culpritsAmong(
      earlier.length > 1 ? earlier.toSorted((a, b) => sizeOf(a) - sizeOf(b)) : earlier,
      async (chosen) => {
        const outcome = await this.lastOutcome([...chosen, answer], standard.expected);
        const verdict = outcome && (await judgeWithCheck(standard, outcome));
        if (!outcome || !verdict || verdict.status === "correct") return false;
        failure = { answer, standard, outcome, verdict };
        return true;
      },
    );
    return calls && failure && { calls, failure };
  }

  /** Null if it passes or cannot be judged, and undefined when the budget is spent. */
  private async tryAlone(trial: Trial, original: Failure, timeMs?: number): Promise<Failure | null | undefined> {
    const expected = await expectedOf(this.session.answerer, this.property, trial, original.answer.expected);
    if (!expected) return null;
    const answer = { ...trial, expected };
    const makeCheck = this.property.options.check && (await this.session.answerer.checkMaker());
    const standard = trialStandard(this.session.answerer, this.property, answer, makeCheck);
    const outcome = await this.lastOutcome([trial], standard.expected, timeMs);
    if (!outcome) return undefined;
    const verdict = await judgeWithCheck(standard, outcome);
    return verdict.status === "correct" ? null : { answer, standard, outcome, verdict };
  }

  private async lastOutcome(
    trials: Trial[],
    expected: Expected,
    timeMs: number = this.property.options.limits.timeMs,
  ): Promise<Outcome | undefined> {
    const job = trialJob(this.session.answerer, this.property, trials, () => askingFor(expected));
    const [trace] = await this.session.runner.trace(
      [{ ...job, limits: { ...job.limits, timeMs }, loadMs: job.asProgram ? timeMs : job.loadMs }],
      this.budget,
    );
    const last = trace?.steps[trials.length - 1];
    return last?.ending.kind === "stopped" && last.ending.cause === "total" ? undefined : last;
  }
}
