import { fingerprint } from "../items/running/fingerprint.ts";
import { passes, runProbes, type Observation, type Probe } from "../items/running/probe.ts";
import type { Footprint } from "../model/footprint.ts";
import type { Plan } from "../model/plan.ts";
import { setupOf, type Tracing } from "../run/protocol.ts";
import type { Budget } from "../run/account.ts";
import { Runner } from "../run/runner.ts";
import type { Sandboxes } from "../run/sandboxes.ts";
import type { Instrumented } from "./instrumented.ts";

export interface Experiment {
  probe: Probe;
  /** How many of its steps to run. */
  steps: number;
  tracing: Tracing;
}

export interface Reading {
  passes: boolean;
  /** Equal for steps that end alike. */
  print: string;
  footprint: Footprint;
}

/** There are fewer steps than were asked for if the job was cut short. */
export interface Readings {
  loading?: Reading;
  steps: Reading[];
  work: number;
}

/**
 * What each thing counts for in a search, roughly in microseconds of a quiet machine. A search is bounded by this sum
 * and not by a clock, so that it ends at the same point everywhere.
 */
const WORK = {
  job: 200,
  jobWithNode: 600,
  link: 1000,
  character: 0.04,
  step: 60,
  hit: 0.03,
  ms: 1000,
  start: 80_000,
  page: 5000,
};
const NO_FOOTPRINT: Footprint = { hits: 0, waitedMs: 0 };

/** Runs probes on an instrumented program and on edits of it, in a child that has seen nothing of a hidden tab. */
export class Lab {
  work = 0;
  private readonly runner: Runner;
  private readonly jobWork: number;

  constructor(
    readonly code: Instrumented,
    plan: Plan,
    sandboxes: Sandboxes,
    readonly budget: Budget,
  ) {
    const { program } = code;
    this.runner = new Runner(sandboxes, setupOf(plan, program));
    this.jobWork = Object.values(program.modules).reduce(
      (sum, { kind, code }) => sum + WORK.character * code.length + (kind === "module" ? WORK.link : 0),
      program.effects.includes("node") ? WORK.jobWithNode : WORK.job,
    );
  }

  async run(experiments: readonly Experiment[]): Promise<Readings[]> {
    if (experiments.length === 0) return [];
    const probes = experiments.map(({ probe, steps, tracing }) => {
      const calls = probe.job.calls.slice(0, probe.job.asProgram ? steps - 1 : steps);
      const readings: Readings = { steps: [], work: this.jobWork + (probe.job.html === undefined ? 0 : WORK.page) };
      return { ...probe, job: { ...probe.job, calls, tracing }, readings };
    });
    const starts = Math.max(1, this.runner.starts);
    for (let done = 0; done < probes.length;) {
      const { finished, stop } = await runProbes(this.runner, probes.slice(done), this.budget, (seen) => {
        const { readings } = seen.probe;
        const reading = read(seen);
        if (seen.kind === "loading") readings.loading = reading;
        else readings.steps.push(reading);
        readings.work += WORK.step + WORK.hit * reading.footprint.hits + WORK.ms * reading.footprint.waitedMs;
      });
      done = stop === "total" ? probes.length : done + finished;
    }
    const restartWork = (WORK.start * Math.max(0, this.runner.starts - starts)) / probes.length;
    for (const { readings } of probes) this.work += readings.work += restartWork;
    return probes.map(({ readings }) => readings);
  }

  close(): void {
    this.budget.leftMs = 0;
    this.runner.close();
  }
}

function read(seen: Observation): Reading {
  const { footprint = NO_FOOTPRINT, ending } = seen.outcome;
  const reading = {
    passes: false,
    print: ending.kind === "threw" ? ending.error.message : String(fingerprint(0, seen)),
    footprint,
  };
  try {
    return { ...reading, passes: !footprint.isSpent && passes(seen) };
  } catch {
    // An exercise's check need not foresee what an edit gives.
    return reading;
  }
}
