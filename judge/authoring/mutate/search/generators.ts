import { deriveSeed } from "../../../base/seed.ts";
import { showCall } from "../../../explain/call.ts";
import { AnswerKey, type Answer } from "../../../grade/key/answer-key.ts";
import { valuesOf } from "../../../grade/key/formulas.ts";
import type { Notation } from "../../../notations/brackets.ts";
import type { Plan, Property, Tab } from "../../../model/plan.ts";
import { encode } from "../../../values/encode.ts";
import { writeValue } from "../../transcript.ts";
import { isExerciseFault } from "../../verify/findings.ts";
import { probesOf, trialProbes, withTime } from "../../verify/probes.ts";
import type { Mutant } from "../../../source/mutants/mutants.ts";
import { timed, type Subject, type TimedProbe } from "../trial.ts";
import { looselyPython, type Lab, type Witness } from "./suggestion.ts";

/** Each property gets as many fresh inputs as the reference runs in about this time. */
const SEARCH_MS = 500;
const MAX_RUNS = 3000;
const MAX_SHRINKS = 400;
const MAX_HANGS = 5;

interface Fresh {
  property: Property;
  key: AnswerKey;
  answers: Answer[];
  probes: TimedProbe[];
}

/** Tries the exercise's own generators with another seed and more runs. All survivors share the inputs. */
export class GeneratorSearch {
  private readonly fresh = new Map<Property, Promise<Fresh | undefined>>();
  private readonly keys: AnswerKey[] = [];

  constructor(private readonly lab: Lab) {}

  async find(mutant: Mutant, subject: Subject): Promise<Witness | undefined> {
    const { probes, reach } = this.lab;
    const reaching = probes.flatMap(({ item, job }) => ("steps" in item || !reach.mayRun(job, mutant) ? [] : [item]));
    for (const property of new Set(reaching)) {
      if (!this.fresh.has(property)) this.fresh.set(property, this.draw(property));
      const fresh = await this.fresh.get(property);
      const witness = fresh && (await search(fresh, subject).catch(unlessFault));
      if (witness) return witness;
    }
    return undefined;
  }

  close(): void {
    for (const key of this.keys) key.close();
  }

  private async draw(original: Property): Promise<Fresh | undefined> {
    const { bench, probes, reference } = this.lab;
    const usedMs = probes.reduce((sum, { item, referenceMs }) => sum + (item === original ? referenceMs : 0), 1);
    const runs = Math.min(MAX_RUNS, Math.ceil(original.runs * Math.max(1, SEARCH_MS / usedMs)));
    const property = { ...original, runs };
    const plan: Plan = { ...bench.plan, tabs: [{ ...(bench.plan.tabs[0] as Tab), cases: [], properties: [property] }] };
    const key = new AnswerKey(plan, deriveSeed(bench.seed, "search"), bench.toolchain);
    this.keys.push(key);
    try {
      const answers = (await key.complete)[0]?.properties[0] ?? [];
      return { property, key, answers, probes: await timed(bench, reference, await probesOf(plan, key)) };
    } catch (error) {
      if (!isExerciseFault(error)) throw error;
      for (const problem of error.problems)
        bench.findings.warning({ ...problem, message: `with another seed, ${problem.message}` });
      return undefined;
    }
  }
}

function unlessFault(error: unknown): undefined {
  if (!isExerciseFault(error)) throw error;
}

async function search({ property, key, answers, probes }: Fresh, subject: Subject): Promise<Witness | undefined> {
  const caught = await subject.firstFailure(probes);
  if (!caught) return undefined;
  const index = caught.probe.firstTrial + Math.max(caught.step, 0);
  const found = answers[index] as Answer;
  const makeCheck = property.options.check && (await key.checkMaker());
  let smallest = found;
  let [shrinks, hangs] = [0, 0];
  await (
    await key.generator(property)
  ).shrink(index, async (trial) => {
    if (++shrinks > MAX_SHRINKS || hangs >= MAX_HANGS) return undefined;
    const expected = await key.expectedOf(property, trial, found.expected);
    if (!expected) return false;
    const alone = trialProbes(key, property, [{ ...trial, expected }], makeCheck).map((probe) => ({
      ...probe,
      job: withTime(probe.job, () => caught.probe.job.limits.timeMs),
    }));
    const failure = await subject.firstFailure(alone);
    if (failure?.outcome.ending.kind === "stopped") hangs++;
    if (failure) smallest = { ...trial, expected };
    return failure !== undefined;
  });
  return witnessOf(property, smallest);
}

function witnessOf({ call, options }: Property, { given, files, stdin, args, expected }: Answer): Witness {
  const stepsIn = (notation: Notation): string[] | undefined => {
    if (!call) return [];
    const python = Object.entries(valuesOf(given)).map(([name, value]) => [name, writeValue(encode(value), "python")]);
    if (notation === "python" && python.some(([, text]) => text === undefined)) return undefined;
    const lines = showCall(call.shown, notation === "python" ? Object.fromEntries(python) : given).split("\n");
    const declarations = lines.splice(0, lines.length - call.shown.split("\n").length);
    const steps = [...declarations.map((line) => line.replace(/;$/, "")), lines.join("\n")];
    return notation === "python" ? steps.map(looselyPython) : steps;
  };
  return { calls: stepsIn, expected: [expected], files, stdin, args, options };
}
