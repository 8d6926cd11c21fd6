import * as fc from "fast-check";
import { spellings } from "../../../base/names.ts";
import { deriveSeed } from "../../../base/seed.ts";
import { caseJob } from "../../../items/case/probe.ts";
import { demandsOf } from "../../../items/kinds.ts";
import type { Observation } from "../../../items/running/probe.ts";
import { isOfKind, itemsIn, type Case } from "../../../model/plan.ts";
import { calleesIn, ownCallsIn } from "../../../source/calls.ts";
import { arbitraryOf } from "../../../source/inputs/arbitraries.ts";
import { landmarksIn, type Landmarks } from "../../../source/inputs/landmarks.ts";
import { parseModule } from "../../../source/module.ts";
import type { Mutant } from "../../../source/mutants/mutants.ts";
import { readSignatures, type Signatures } from "../../../source/types/signatures.ts";
import { kindOf, type Value } from "../../../values/value.ts";
import { reaches, type Subject } from "../trial.ts";
import { fill, Oracle, type Tried } from "./oracle.ts";
import type { Lab, Witness } from "./suggestion.ts";
import { templatesOf, type Template } from "./templates.ts";
import { keepsOrder, variantsOf, weightOf } from "./variants.ts";

/** For all templates together, and the least and the most for one. */
const INPUTS = { all: 1500, least: 100, most: 600 };
const SHRINKING = { rounds: 25, inputs: 80, hangs: 3 };

/** Makes up inputs from the cases' own arguments, the reference's constants and its parameter types. */
export class VariationSearch {
  private readonly signatures: Signatures;
  private readonly marks: Landmarks;
  private readonly templates: Template[];
  private readonly tried = new Map<Template, Promise<Tried[]>>();
  private readonly oracle: Oracle;

  constructor(private readonly lab: Lab) {
    const { bench, modules, reach } = lab;
    this.signatures = readSignatures(bench.plan.reference);
    this.oracle = new Oracle(lab, this.signatures);
    this.marks = landmarksIn(modules);
    const wanted = demandsOf(bench.plan).wanted.flatMap(spellings);
    // A helper is not the student's to write, but a function that nothing reaches is one that the spec forgot.
    const functions = [...this.signatures.functions.keys()].filter(
      (name) => wanted.includes(name) || !reach.from(wanted).has(name),
    );
    const cases = itemsIn(bench.plan).filter(isOfKind("case"));
    this.templates = templatesOf(cases, this.signatures, functions, ownCallsIn(modules));
  }

  async find(mutant: Mutant, subject: Subject): Promise<Witness | undefined> {
    const ranked = this.templates.map((template) => ({ template, beyondGenerators: this.hasGenerator(template) }));
    ranked.sort(
      (a, b) =>
        Number(a.beyondGenerators) - Number(b.beyondGenerators) || a.template.steps.length - b.template.steps.length,
    );
    for (const { template, beyondGenerators } of ranked) {
      const shape = this.oracle.caseOf(
        template,
        template.types.map(() => 0),
      );
      if (shape && !reaches(this.lab.reach, caseJob(this.lab.key.answerer, shape), mutant)) continue;
      if (!this.tried.has(template)) this.tried.set(template, this.oracle.answer(template, this.inputsFor(template)));
      const caught = await subject.firstFailure((await this.tried.get(template)) ?? []);
      if (caught) return { ...(await this.shrink(template, caught, subject)), beyondGenerators };
    }
    return undefined;
  }

  close(): void {
    this.oracle.close();
  }

  /** Whether some property calls all the functions and methods that the template does. */
  private hasGenerator({ steps }: Template): boolean {
    const { functions, classes } = this.signatures;
    const own = new Set([...functions.keys(), ...[...classes.values()].flatMap(({ methods }) => [...methods.keys()])]);
    const calledIn = (code: string): string[] =>
      calleesIn(parseModule("step.ts", code))
        .flatMap(spellings)
        .filter((name) => own.has(name));
    const calls = itemsIn(this.lab.bench.plan)
      .filter(isOfKind("property"))
      .map(({ call }) => call?.shown);
    if (steps.length === 0) return calls.includes(undefined);
    const generated = calls.flatMap((call) => calledIn(call ?? ""));
    return (
      generated.length > 0 &&
      steps.flatMap(({ pieces }) => calledIn(pieces.join(""))).every((name) => generated.includes(name))
    );
  }

  /** One change to a case first, since that most likely is a valid input; then more changes, and values by type. */
  private inputsFor(template: Template): Value[][] {
    const { types, seeds, steps } = template;
    const room = Math.max(INPUTS.least, Math.min(INPUTS.most, Math.floor(INPUTS.all / this.templates.length)));
    const seed = deriveSeed(this.lab.bench.seed, JSON.stringify(steps));
    const typed = types.map((type) => arbitraryOf(type, this.marks));
    const holes = Math.max(types.length, seeds[0]?.length ?? 0);
    const parts = Array.from({ length: holes }, (_, hole) => {
      const known = seeds.flatMap((values) => values.slice(hole, hole + 1));
      const varied = known.flatMap((value) => variantsOf(value, types[hole], this.marks, steps.length === 0));
      const sources = [known, varied]
        .filter((values) => values.length > 0)
        .map((values) => fc.nat(values.length - 1).map((index) => values[index] as Value));
      return [...sources, ...(typed[hole] ? [typed[hole]] : [])];
    });
    if (parts.some((sources) => sources.length === 0)) return [];
    const random = fc.sample(fc.noBias(fc.tuple(...parts.map((sources) => fc.oneof(...sources)))), {
      seed,
      numRuns: room,
    });
    const complete = seeds.filter((values) => values.length === holes);
    const near = distinct([
      ...complete,
      ...interleaved(complete.flatMap((values) => this.neighbours(template, values))),
    ]);
    const inputs = distinct([...near.slice(0, room * 0.6), ...random]).slice(0, room);
    return inputs.sort((a, b) => Number(keepsOrder(seeds, b)) - Number(keepsOrder(seeds, a)));
  }

  /** For each hole, the inputs that differ there. Two holes with one value are tried too: bugs hide in ties. */
  private neighbours({ types, steps }: Template, values: Value[]): Value[][][] {
    return values.map((value, hole) => {
      const ties = typeof value === "number" ? values.filter((other) => typeof other === "number") : [];
      return [...ties, ...variantsOf(value, types[hole], this.marks, steps.length === 0)].map((other) =>
        values.with(hole, other),
      );
    });
  }

  private async shrink(whole: Template, first: Observation<Tried>, subject: Subject): Promise<Witness> {
    let template = { ...whole, steps: whole.steps.slice(0, first.step + 1) };
    let best = first.probe;
    const fails = async (candidate: Template, inputs: Value[][]): Promise<Observation<Tried> | undefined> =>
      subject.firstFailure(await this.oracle.answer(candidate, inputs));
    for (let index = template.steps.length - 2; index >= 0; index--) {
      const shorter = { ...template, steps: template.steps.toSpliced(index, 1) };
      const caught = await fails(shorter, [best.values]);
      if (caught) [template, best] = [shorter, caught.probe];
    }
    const isOrdered = keepsOrder(whole.seeds, best.values);
    const used = new Set(template.steps.flatMap(({ pieces }) => pieces));
    for (let [round, hangs] = [0, 0]; round < SHRINKING.rounds && hangs < SHRINKING.hangs; round++) {
      const weight = weightOf(best.values);
      const changed = this.neighbours(template, best.values).filter((_, hole) => used.size === 0 || used.has(hole));
      const simpler = distinct(changed.flat()).filter(
        (values) => weightOf(values) < weight && (!isOrdered || keepsOrder(whole.seeds, values)),
      );
      const caught = await fails(
        template,
        simpler.sort((a, b) => weightOf(a) - weightOf(b)).slice(0, SHRINKING.inputs),
      );
      if (!caught) break;
      if (caught.outcome.ending.kind === "stopped") hangs++;
      best = caught.probe;
    }
    const { files, stdin, args, options } = best.item as Case;
    const [calls = [], python = []] = (["typescript", "python"] as const).map((notation) =>
      fill(template, best.values, notation),
    );
    const steps = best.standards.slice(0, Math.max(calls.length, 1)).map(({ expected }, index, all) => {
      const isOnlyRun = index < all.length - 1 && kindOf(expected.value ?? null) === "undefined";
      return {
        call: calls[index],
        written: python[index],
        expected: isOnlyRun ? { ...expected, value: undefined } : expected,
      };
    });
    return { example: { steps, files, stdin, args }, options };
  }
}

function distinct(inputs: Value[][]): Value[][] {
  return [...new Map(inputs.map((values) => [JSON.stringify(values), values])).values()];
}

/** The first of each list, then the second of each, and so on. */
function interleaved<Item>(lists: Item[][]): Item[] {
  return lists
    .flatMap((list) => list.map((item, rank) => ({ item, rank })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
