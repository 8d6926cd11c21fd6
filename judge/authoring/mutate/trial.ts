import type { Program } from "../../compile/program.ts";
import { passes, runProbes, type Observation, type Probe } from "../../items/running/probe.ts";
import { withTime, type Job } from "../../run/protocol.ts";
import { Budget } from "../../run/account.ts";
import type { Runner } from "../../run/runner.ts";
import type { Mutant } from "../../source/mutants/mutants.ts";
import type { Reach } from "../../source/mutants/reach.ts";
import { runnerFor, type Bench } from "../verify/bench.ts";

/** In a search, a step gets this many times the reference's time, and a little more, up to the real limit. */
const SLOWDOWN = 10;
export const GRACE_MS = 150;

/** Runs probes on one program in a sandbox of its own, which is kept between runs. */
export class Subject {
  private readonly runner: Runner;

  constructor(bench: Bench, program: Program) {
    this.runner = runnerFor(bench, program);
  }

  /** Runs until the first step that fails. `watch` sees every step that passes. */
  async firstFailure<Own extends Probe>(
    probes: readonly Own[],
    { watch, budget = new Budget(Infinity) }: { watch?: (probe: Own) => void; budget?: Budget } = {},
  ): Promise<Observation<Own> | undefined> {
    let caught: Observation<Own> | undefined;
    const run = runProbes(this.runner, probes, budget, (seen) => {
      const { probe, step, kind } = seen;
      if (passes(seen)) return watch?.(probe);
      caught ??= seen;
      // A listener that throws ends the child. On the very last step there is nothing to save by that.
      const isLast =
        probe === probes.at(-1) && kind === "step" && step - probe.firstStep === probe.standards.length - 1;
      if (!isLast) throw new Error("caught");
    });
    await run.catch((error: unknown) => caught ?? Promise.reject(error));
    return caught;
  }

  close(): void {
    this.runner.close();
  }
}

export async function withSubject<Result>(
  bench: Bench,
  program: Program,
  work: (subject: Subject) => Promise<Result>,
): Promise<Result> {
  const subject = new Subject(bench, program);
  try {
    return await work(subject);
  } finally {
    subject.close();
  }
}

/** Whether the probe may come to the mutant's change. */
export function reaches(reach: Reach, { calls, before, after }: Job, mutant: Mutant): boolean {
  return (
    Boolean(before ?? after) ||
    reach.mayRun(
      calls.flatMap(({ code }) => code?.needs ?? []),
      mutant,
    )
  );
}

/** `asGraded` is the same probe with the exercise's own limits. */
export type TimedProbe = Probe & { referenceMs: number; asGraded: Probe };

/** The probes that the reference passes, with time limits cut to fit its own times, so that hanging is cheap. */
export function timed(bench: Bench, reference: Program, probes: readonly Probe[]): Promise<TimedProbe[]> {
  return withSubject(bench, reference, async (subject) => {
    const times = new Map<Probe, { slowestMs: number; totalMs: number }>();
    // Starting the child is no part of any step.
    await subject.firstFailure(probes.slice(0, 1));
    for (let left = probes; left.length > 0;) {
      let latest = performance.now();
      const watch = (probe: Probe): void => {
        const now = performance.now();
        const ms = now - latest;
        const { slowestMs = 0, totalMs = 0 } = times.get(probe) ?? {};
        times.set(probe, { slowestMs: Math.max(slowestMs, ms), totalMs: totalMs + ms });
        latest = now;
      };
      const failed = await subject.firstFailure(left, { watch });
      if (failed) times.delete(failed.probe);
      left = failed ? left.slice(left.indexOf(failed.probe) + 1) : [];
    }
    return [...times].map(([probe, { slowestMs, totalMs }]) => ({
      ...probe,
      job: withTime(probe.job, (ms) => Math.min(ms, SLOWDOWN * slowestMs + GRACE_MS)),
      referenceMs: totalMs,
      asGraded: probe,
    }));
  });
}
