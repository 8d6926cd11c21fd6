import { deriveSeed } from "../../base/seed.ts";
import type { Standard } from "../../compare/step.ts";
import type { Code } from "../../model/code.ts";
import type { Property } from "../../model/plan.ts";
import type { Call, Job } from "../../run/protocol.ts";
import type { Answerer, CheckMaker } from "../answering/answerer.ts";
import { askingFor, type AnsweredStep } from "../answering/contract.ts";
import type { Sighting } from "../answering/sighting.ts";
import type { Probe } from "../running/probe.ts";

/** One generated input of a property. */
export interface Trial {
  /** The source of each value. */
  given: Record<string, string>;
  /** The same values as data, if they can be. */
  data?: string | undefined;
  /** Set when a value holds code of the exercise's own writing, which may do anything. */
  holdsCode?: true;
  /** Set for one that was not drawn at random: its place among the generator's edges. */
  edge?: number;
  files: Record<string, string>;
  stdin: string;
  args: string[];
}

export type Answer = Trial & { expected: Sighting };

export function sharesModule({ call, files, stdin, args, writes, options }: Property): boolean {
  if (options.clock ?? options.html !== undefined) return false;
  return call !== undefined && !stdin && !args && writes.length === 0 && Object.keys(files).length === 0;
}

/** All trials in one job where they can share a module, which shows state that is kept; otherwise one each. */
export function inJobs<Own extends Trial>(property: Property, trials: readonly Own[]): (readonly Own[])[] {
  return sharesModule(property) ? [trials] : trials.map((trial) => [trial]);
}

export function trialProbes(item: Property, answers: Answer[], answerer: Answerer): Promise<Probe[]> {
  return Promise.all(inJobs(item, answers).map((own, firstStep) => probeOf(answerer, item, own, firstStep)));
}

/** Trials in a row, on one module. */
export async function probeOf(
  answerer: Answerer,
  item: Property,
  answers: readonly Answer[],
  firstStep = 0,
): Promise<Probe> {
  const makeCheck = item.options.check && (await answerer.checkMaker());
  const standards = answers.map((answer) => trialStandard(answerer, item, answer, makeCheck));
  const job = trialJob(answerer, item, answers, (index) => askingFor(standards[index]?.expected ?? {}));
  return { item, job, standards, firstStep };
}

/** Within a property, output counts for all inputs or for none, so the contract need not add silence. */
export function answeredTrial({ call, options, law }: Property, { expected }: Answer): AnsweredStep {
  return { code: call?.code, options, sighting: expected, result: law ? "stated" : "generated" };
}

export function trialStandard(answerer: Answerer, item: Property, answer: Answer, makeCheck?: CheckMaker): Standard {
  const { options, call } = item;
  const expected = answerer.contract.expectedIn(answeredTrial(item, answer));
  return { expected, options, isProgram: !call, check: options.check && makeCheck?.(options.check, answer.given) };
}

/** Trials on one module, with the files and the input of the last. */
export function trialJob(
  answerer: Answerer,
  { call, options, writes }: Property,
  trials: readonly Trial[],
  asking: (index: number) => Partial<Call>,
): Job {
  const { files, stdin, args } = trials.at(-1) as Trial;
  const { limits, pure } = options;
  const collect = writes.length > 0 ? writes : undefined;
  const seedOf = (text: string): number => deriveSeed(answerer.seed, text.slice(0, 1000));
  const callWith = (code: Code): Call[] =>
    trials.map(({ given, data }, index) => ({
      code: index === 0 ? forTrials(code, trials) : undefined,
      given,
      data,
      seed: seedOf(Object.values(given).join()),
      collect,
      ...asking(index),
    }));
  return {
    asProgram: !call,
    limits,
    loadMs: call ? answerer.loadMs : limits.timeMs,
    seed: seedOf(stdin + args.join()),
    files,
    stdin,
    args,
    collect: call ? undefined : collect,
    watch: pure,
    clock: options.clock,
    html: options.html,
    calls: call ? callWith(call.code) : [],
  };
}

export function forTrials(code: Code, trials: readonly Pick<Trial, "holdsCode">[]): Code {
  return trials.some(({ holdsCode }) => holdsCode) ? { ...code, effects: undefined } : code;
}
