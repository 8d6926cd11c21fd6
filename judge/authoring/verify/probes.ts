import { judgeStep, type Standard } from "../../compare/step.ts";
import type { Program } from "../../compile/program.ts";
import { setupOf, sharesModule } from "../../grade/jobs.ts";
import type { Answer, AnswerKey, CheckMaker } from "../../grade/key/answer-key.ts";
import { afterLoading, caseStandards, hasCheck, trialStandard } from "../../grade/standards.ts";
import type { Case, Expected, Plan, Property } from "../../model/plan.ts";
import type { Job } from "../../run/protocol.ts";
import type { Outcome } from "../../model/outcome.ts";
import { Runner } from "../../run/runner.ts";
import { itemsIn, type Bench, type Item } from "./bench.ts";

/** A job and what its steps are held to: enough for a verdict, without the work of explaining it. */
export interface Probe {
  item: Item;
  job: Job;
  standards: Standard[];
  /** For a property, the index of the trial that the first step runs. */
  firstTrial: number;
}

export async function probesOf(plan: Plan, key: AnswerKey): Promise<Probe[]> {
  const answers = await key.complete;
  const makeCheck = itemsIn(plan).some(hasCheck) ? await key.checkMaker() : undefined;
  return plan.tabs.flatMap(({ cases, properties }, tab) => [
    ...cases.map((item, index) => caseProbe(plan, key, item, answers[tab]?.cases[index], makeCheck)),
    ...properties.flatMap((item, index) => trialProbes(key, item, answers[tab]?.properties[index] ?? [], makeCheck)),
  ]);
}

export function caseProbe(
  plan: Plan,
  key: AnswerKey,
  item: Case,
  answered?: Expected[],
  makeCheck?: CheckMaker,
): Probe {
  const standards = caseStandards(item, plan.conventions, answered, makeCheck);
  return { item, job: key.jobs.forCase(item), standards, firstTrial: 0 };
}

export function trialProbes(key: AnswerKey, item: Property, answers: Answer[], makeCheck?: CheckMaker): Probe[] {
  const standards = answers.map((answer) => trialStandard(item, answer, makeCheck));
  return key.jobs.forTrials(item, answers).map((job, index) => ({
    item,
    job,
    standards: sharesModule(item) ? standards : standards.slice(index, index + 1),
    firstTrial: index,
  }));
}

export function runnerFor({ plan, toolchain }: Bench, program: Program): Runner {
  return new Runner(toolchain.sandboxes, setupOf(plan, program));
}

/** The step that an outcome belongs to; -1 for loading. */
export function stepAt({ job }: Probe, position: number): number {
  return job.asProgram ? position : position - 1;
}

/** Makes a function that tells whether an outcome passes. It must see the outcomes in their order. */
export function verdicts(): (probe: Probe, outcome: Outcome, position: number) => boolean {
  let loading: Outcome | undefined;
  return (probe, outcome, position) => {
    const standard = probe.standards[stepAt(probe, position)];
    const before = loading;
    loading = standard ? undefined : outcome;
    if (!standard) return outcome.ending.kind === "returned";
    return judgeStep(standard, afterLoading(before, outcome, standard)).status === "correct";
  };
}

/** The job with another time for each step, and for loading. */
export function withTime(job: Job, scale: (ms: number) => number): Job {
  return { ...job, loadMs: scale(job.loadMs), limits: { ...job.limits, timeMs: scale(job.limits.timeMs) } };
}
