import { deriveSeed } from "../../../base/seed.ts";
import { AnswerKey } from "../../../grade/answer-key.ts";
import { expectedOf, shrinkFrom } from "../../../items/property/answer.ts";
import { exampleOf } from "../../../items/property/examples.ts";
import { trialProbes, type Answer } from "../../../items/property/probe.ts";
import { isOfKind, type Plan, type Property, type Tab } from "../../../model/plan.ts";
import { withTime } from "../../../run/protocol.ts";
import type { Mutant } from "../../../source/mutants/mutants.ts";
import { isExerciseFault } from "../../verify/findings.ts";
import { reaches, timed, type Subject, type TimedProbe } from "../trial.ts";
import type { Lab, Witness } from "./suggestion.ts";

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
    const reaching = probes.flatMap(({ item, job }) => (reaches(reach, job, mutant) ? [item] : []));
    for (const property of new Set(reaching.filter(isOfKind("property")))) {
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
    const plan: Plan = { ...bench.plan, tabs: [{ ...(bench.plan.tabs[0] as Tab), items: [property] }] };
    const key = new AnswerKey(plan, deriveSeed(bench.seed, "search"), bench.toolchain, this.lab.key.answerer.contract);
    this.keys.push(key);
    try {
      const [answered] = await key.complete;
      return {
        property,
        key,
        answers: answered?.answer as Answer[],
        probes: await timed(bench, reference, answered?.probes ?? []),
      };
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
  const index = caught.step;
  const found = answers[index] as Answer;
  let smallest = found;
  let [shrinks, hangs] = [0, 0];
  await shrinkFrom(key.answerer, property, index, found, async (trial) => {
    if (++shrinks > MAX_SHRINKS || hangs >= MAX_HANGS) return undefined;
    const expected = await expectedOf(key.answerer, property, trial, found.expected);
    if (!expected) return false;
    const alone = (await trialProbes(property, [{ ...trial, expected }], key.answerer)).map((probe) => ({
      ...probe,
      job: withTime(probe.job, () => caught.probe.job.limits.timeMs),
    }));
    const failure = await subject.firstFailure(alone);
    if (failure?.outcome.ending.kind === "stopped") hangs++;
    if (failure) smallest = { ...trial, expected };
    return failure !== undefined;
  });
  const example = exampleOf(property, smallest);
  return example && { example, options: property.options };
}
