import * as fc from "fast-check";
import { deriveSeed } from "../../base/seed.ts";
import type { Expected, Formula, Property } from "../../model/plan.ts";
import { toData } from "../../values/data.ts";
import { encode } from "../../values/encode.ts";
import { hasSource, toSource } from "../../values/print.ts";
import type { Value } from "../../values/value.ts";
import { comparableValue } from "../answering/comparable.ts";
import type { Evaluator } from "../answering/evaluator.ts";
import { valuesOf } from "../answering/given.ts";
import { EDGES, Steerable, type Edge } from "./edges.ts";
import type { Trial } from "./probe.ts";

type Drawn = Record<string, unknown>;

const CODE = Symbol.for("assay.code");
/** Keys that no variable can have. */
const [STDIN, ARGS, FILE] = [" stdin", " args", " file "];

interface Steering {
  edge: Edge;
  /** Absent for all. */
  part?: number;
}

/** Generates and shrinks the inputs of one property. */
export class Generator {
  private readonly arbitrary: fc.Arbitrary<Drawn>;
  private readonly seed: number;
  /** Each edge of all parts together, and then of one part at a time, so that one does not hide another. */
  private readonly steerings: Steering[];
  private steering: Steering | undefined;

  constructor(
    private readonly property: Property,
    private readonly evaluator: Evaluator,
    seed: number,
  ) {
    const { given, stdin, args, files } = property;
    const parts = [
      ...given,
      ...(stdin ? [{ names: [STDIN], arbitrary: stdin }] : []),
      ...(args ? [{ names: [ARGS], arbitrary: args }] : []),
      ...Object.entries(files).map(([path, arbitrary]) => ({ names: [FILE + path], arbitrary })),
    ];
    const known: string[] = [];
    let independent: fc.Arbitrary<Drawn>[] = [];
    for (const [part, { names, arbitrary }] of parts.entries()) {
      const edgeNow = (): Edge | undefined =>
        (this.steering?.part ?? part) === part ? this.steering?.edge : undefined;
      const draw = (earlier: Drawn): fc.Arbitrary<Drawn> =>
        new Steerable(this.draw(names, arbitrary, earlier), edgeNow);
      if (arbitrary.uses.some((name) => known.includes(name))) {
        independent = [merged(independent).chain((drawn) => draw(drawn).map((more) => ({ ...drawn, ...more })))];
      } else {
        independent.push(evaluator.guard(arbitrary.line, "this generator", () => draw({})));
      }
      known.push(...names);
    }
    this.arbitrary = merged(independent);
    const steered = [undefined, ...(parts.length > 1 ? parts.keys() : [])];
    this.steerings = steered.flatMap((part) => EDGES.map((edge) => ({ edge, part })));
    this.seed = deriveSeed(
      seed,
      (property.call?.shown ?? "") + parts.map(({ arbitrary }) => arbitrary.javascript).join(),
    );
  }

  trials(count: number = this.property.runs): Trial[] {
    return this.evaluator.guard(this.property.line, "generating inputs", () =>
      fc.sample(this.arbitrary, { seed: this.seed, numRuns: count }).map((drawn) => this.toTrial(drawn)),
    );
  }

  /** Inputs with zero, the bounds and the empty collection, which chance may miss. */
  edges(): Trial[] {
    return this.evaluator.guard(this.property.line, "generating inputs", () =>
      [...this.steerings.keys()].flatMap((edge) => {
        try {
          return fc
            .sample(this.atEdge(edge), { seed: this.seed + edge, numRuns: 1 })
            .map((drawn) => ({ ...this.toTrial(drawn), edge }));
        } catch {
          // A generator that breaks on it was never meant to give it.
          return [];
        }
      }),
    );
  }

  /** What the law says of each trial. */
  laws(law: Formula, trials: readonly Trial[]): Expected[] {
    return this.evaluator.guard(law.line, "the law", () =>
      trials.map(({ given }) => {
        const result = this.evaluator.evaluate(law, valuesOf(given));
        if (!this.property.call) return { stdout: toText(result, "what a program prints") };
        return { value: comparableValue(encode(result), (what) => new Error(`it gives ${what}`.replace(/,$/, ""))) };
      }),
    );
  }

  /**
   * Offers the trial at this index, and then ever smaller ones for as long as `fails` finds one that fails.
   * `fails` returns undefined to end the search.
   */
  async shrink(
    index: number,
    edge: number | undefined,
    fails: (trial: Trial) => Promise<boolean | undefined>,
  ): Promise<void> {
    const property = fc.asyncProperty(edge === undefined ? this.arbitrary : this.atEdge(edge), async (drawn) => {
      const failed = await fails(this.toTrial(drawn)).catch((error: unknown) => void errors.push(error));
      if (failed === undefined) throw new fc.PreconditionFailure(true);
      return !failed;
    });
    const errors: unknown[] = [];
    await fc
      .check(property, { seed: this.seed + (edge ?? 0), path: String(edge === undefined ? index : 0), numRuns: 1 })
      .catch((error: unknown) => {
        throw this.evaluator.fault(error, this.property.line, "shrinking an input");
      });
    if (errors.length > 0) throw errors[0];
  }

  /** Shrinking generates too, and is not steered. */
  private atEdge(edge: number): fc.Arbitrary<Drawn> {
    const whole = new Steerable(this.arbitrary, () => undefined);
    whole.generate = (random) => {
      this.steering = this.steerings[edge];
      try {
        return this.arbitrary.generate(random, undefined);
      } finally {
        this.steering = undefined;
      }
    };
    return whole;
  }

  private draw(names: string[], formula: Formula, earlier: Drawn): fc.Arbitrary<Drawn> {
    const result = this.evaluator.evaluate(formula, earlier);
    const arbitrary: fc.Arbitrary<unknown> = result instanceof fc.Arbitrary ? result : fc.constant(result);
    return arbitrary.map((value) => {
      if (names.length === 1) return { [names[0] as string]: value };
      if (!Array.isArray(value) || value.length < names.length)
        throw new Error(`${names.join(", ")} needs a generator of tuples with ${names.length} parts`);
      return Object.fromEntries(names.map((name, index) => [name, value[index]]));
    });
  }

  private toTrial(drawn: Drawn): Trial {
    const { given, files, stdin, args } = this.property;
    const words = args ? drawn[ARGS] : [];
    if (!Array.isArray(words)) throw new Error("args must give an array");
    let holdsCode = false;
    const asCode = (part: object): Value | undefined =>
      CODE in part ? ((holdsCode = true), { t: "function", source: String(part[CODE]) }) : undefined;
    const values = given
      .flatMap(({ names }) => names)
      .map((name) => [name, encode(drawn[name], { standIn: asCode })] as const);
    return {
      given: Object.fromEntries(values.map(([name, value]) => [name, sourceOf(name, value)])),
      data: toData(Object.fromEntries(values)),
      ...(holdsCode ? { holdsCode } : {}),
      files: Object.fromEntries(Object.keys(files).map((path) => [path, toText(drawn[FILE + path], path)])),
      stdin: stdin ? toText(drawn[STDIN], "stdin") : "",
      args: words.map((word) => toText(word, "each argument")),
    };
  }
}

function merged(parts: fc.Arbitrary<Drawn>[]): fc.Arbitrary<Drawn> {
  return fc.tuple(...parts).map((all) => Object.assign({}, ...all) as Drawn);
}

function sourceOf(name: string, value: Value): string {
  if (hasSource(value)) return toSource(value);
  throw new Error(
    `${name} must be plain data of a moderate size, without cycles; for a function, use code("x => ...")`,
  );
}

function toText(value: unknown, what: string): string {
  if (typeof value === "string" || typeof value === "number" || typeof value === "bigint") return String(value);
  throw new Error(`${what} must be text`);
}
