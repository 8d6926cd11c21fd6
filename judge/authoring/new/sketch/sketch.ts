import * as library from "../../../../reference/index.ts";
import type { ExampleStep } from "../../../model/example.ts";
import type { Expected } from "../../../model/plan.ts";
import { landmarksFor, type Landmarks } from "../../../source/inputs/landmarks.ts";
import { readSignatures, type ClassSignature } from "../../../source/types/signatures.ts";
import { NUMBER, STRING, type Type } from "../../../source/types/types.ts";
import { contains, isTagged, kindOf, type Value } from "../../../values/value.ts";
import { writeCase } from "../../cases/case.ts";
import { writeExpected } from "../../cases/expected.ts";
import { writeValue } from "../../cases/value.ts";
import { indent, listItem } from "../../cases/yaml.ts";
import { isExerciseFault } from "../../verify/findings.ts";
import type { Rehearsal } from "../solution/rehearsal.ts";
import { callOf, givenLines, yamlCode, type Call, type Callee } from "./calls.ts";
import type { Examples } from "./examples.ts";
import { RANGES, type Hints } from "./generators.ts";

const DRAWS = 60;
/** More than grading uses, so that other seeds are unlikely to find an input that the solution trips over. */
const TRIAL = ["runs: 400", "limits: { time: 200ms }"];
const CALL_MS = 100;
const MAX_CASES = 4;
const MAX_KNOWN = 12;
/** With fewer different inputs among the draws, most of the usual runs would be repeats. */
const FEW_INPUTS = 40;
const MAX_KEPT_INPUTS = 20;

/** A tab for one function or class. */
export interface Sketch {
  name: string;
  cases: string[];
  generated: { section: "properties" | "sequences"; item: string; guess: string }[];
  /** What it goes without. */
  gaps: string[];
}

interface Tried {
  values: Record<string, string>;
  /** Undefined where the solution crashes, hangs or gives nonsense. */
  steps: ExampleStep[] | undefined;
}

export class Sketcher {
  private readonly reserved: [string, string][];
  /** Of the function or class that is being sketched. */
  private marks: Landmarks = { numbers: [], texts: [] };

  constructor(
    private readonly rehearsal: Rehearsal,
    private readonly examples: Examples,
  ) {
    this.reserved = [...Object.keys(library), "fc", ...rehearsal.solution.names].map((name) => [name, ""]);
  }

  async sketchAll(isWanted: (name: string) => boolean = () => true): Promise<Sketch[]> {
    const { reference, names } = this.rehearsal.solution;
    const { functions, classes } = readSignatures(reference);
    const sketches: Sketch[] = [];
    for (const name of names.filter(isWanted)) {
      const [routine, type] = [functions.get(name), classes.get(name)];
      const sketch: Sketch = { name, cases: [], generated: [], gaps: [] };
      this.marks = landmarksFor(name, reference);
      if (routine) await this.addFunction(sketch, this.callee(name, name, routine.parameters));
      else if (type && !type.parent?.endsWith("Error")) await this.addClass(sketch, type);
      else continue;
      sketch.cases = [...new Set(sketch.cases)];
      const faults = await this.rehearsal.faults("cases", sketch.cases);
      sketches.push({ ...sketch, cases: sketch.cases.filter((_, index) => !faults[index]) });
    }
    return sketches;
  }

  private callee(text: string, name: string, parameters: Callee["parameters"] = []): Callee {
    return { text, parameters, samples: this.examples.get(name) ?? [] };
  }

  /** Where nothing gives a parameter's type, the first of these that the solution can work with stands in. */
  private *attempts(): Generator<Hints> {
    const { marks } = this;
    const guesses: Type[] = [NUMBER, { kind: "array", item: NUMBER }, STRING];
    for (const otherwise of [undefined, ...guesses]) for (const range of RANGES) yield { marks, range, otherwise };
  }

  /** The calls that are known come first: someone chose them. */
  private async addKnownCalls(sketch: Sketch, { text, samples }: Callee): Promise<void> {
    const calls = samples.slice(0, MAX_KNOWN).flatMap((values) => {
      const written = values.map((value) => writeValue(value, "typescript"));
      return written.includes(undefined) ? [] : `${text}(${written.join(", ")})`;
    });
    const outcomes = await this.rehearsal.outcomes(
      calls.map((call) => [call]),
      CALL_MS,
    );
    for (const [index, call] of calls.entries()) {
      const expected = await this.rehearsal.expectedOf(outcomes[index]?.[0]);
      const item = expected && writeCase({ steps: [stepOf(call, expected, false)] }, "typescript");
      if (item) sketch.cases.push(item);
    }
  }

  private async addFunction(sketch: Sketch, callee: Callee): Promise<void> {
    await this.addKnownCalls(sketch, callee);
    const seen = new Set<string>();
    let best: { call: Call; good: Tried[] } | undefined;
    for (const hints of this.attempts()) {
      const call = callOf(callee, hints, new Map(this.reserved));
      const given = call ? givenLines([call]) : [];
      if (!call || seen.has(given.join())) continue;
      seen.add(given.join());
      const tried = await this.try([call], (values) => [call.write(values)]);
      const good = tried.filter(({ steps }) => steps);
      if (good.length > (best?.good.length ?? 0)) best = { call, good };
      if (good.length < tried.length || (hints.otherwise && kindsOfAnswer(good).length < 2)) continue;
      const keys = ["given:", ...given.map(indent), `call: ${yamlCode(call.write())}`];
      if (given.length > 0 && !(await this.add(sketch, "properties", keys, guessOf(hints), tried.length))) continue;
      return void sketch.cases.push(...casesOf(good));
    }
    if (!best)
      return void sketch.gaps.push(
        `${callee.text} is not tested: ${seen.size > 0 ? "on the inputs that were tried it crashes, hangs or gives what cannot be compared" : "there is no generator for its parameters"}`,
      );
    const { call, good } = best;
    const names = [...call.given.keys()];
    const inputs = smallest(good)
      .slice(0, MAX_KEPT_INPUTS)
      .map(({ values }) => names.map((name) => values[name]).join(", "));
    const generator = `oneOf(${inputs.map((input) => (names.length > 1 ? `[${input}]` : input)).join(", ")})`;
    const keys = ["given:", indent(`${names.join(", ")}: ${yamlCode(generator)}`), `call: ${yamlCode(call.write())}`];
    if (inputs.length > MAX_CASES)
      await this.add(
        sketch,
        "properties",
        keys,
        "the solution trips over many inputs, so these are some that it takes. Write a generator for those that the statement allows",
      );
    sketch.cases.push(...casesOf(good));
  }

  private async addClass(sketch: Sketch, type: ClassSignature): Promise<void> {
    const { name } = sketch;
    const isPublic = ([member]: [string, unknown]): boolean =>
      /^[\p{L}$][\p{L}\w$]*$/u.test(member) && !type.hidden.has(member);
    for (const [method, { parameters }] of [...type.statics.methods].filter(isPublic))
      await this.addFunction(sketch, this.callee(`${name}.${method}`, method, parameters));
    const methods = [...type.methods].filter(isPublic);
    const fields = [...type.fields].filter(isPublic).map(([field]) => `a.${field}`);
    if (methods.length + fields.length === 0) return;
    if (type.hidden.has("constructor"))
      return void sketch.gaps.push(`${name} has no sequence, because its constructor is not public`);
    const taken = new Map([...this.reserved, ["a", ""], ["b", ""]]);
    const fitting = async (callee: Callee, start?: Call): Promise<Call | undefined> => {
      const seen = new Set<string>();
      for (const hints of this.attempts()) {
        const names = new Map(taken);
        const call = callOf(callee, hints, names, start && { type: name, name: "b" });
        if (!call || seen.has(givenLines([call]).join())) continue;
        seen.add(givenLines([call]).join());
        const tried = await this.try(start ? [start, call] : [call], (values) =>
          start
            ? [startOf(start, true, values), call.write(values), call.write(values)]
            : [`void ${call.write(values)}`],
        );
        if (!tried.every(({ steps }) => steps && (start || !steps[0]?.expected.exception))) continue;
        for (const [key, generator] of names) taken.set(key, generator);
        return call;
      }
      sketch.gaps.push(
        `${callee.text.replace(/^(void )?a\./, `${name}.`)} is not tested: no generated arguments were found that it can take`,
      );
      return undefined;
    };
    const start = await fitting(this.callee(`new ${name}`, name, type.parameters));
    if (!start) return;
    const calls: Call[] = [];
    for (const [method, { parameters, returns }] of methods) {
      // A method that gives nothing may just as well give its object.
      const text = `${returns.kind === "undefined" ? "void " : ""}a.${method}`;
      const call = await fitting(this.callee(text, method, parameters), start);
      if (call) calls.push(call);
    }
    const hasPeer = methods.some(([, { parameters }]) => parameters.some(({ typeText }) => typeText?.includes(name)));
    const stepsOf = (values?: Record<string, string>): string[] => [
      ...calls.map((call) => call.write(values)),
      ...fields,
    ];
    const tried = await this.try([start, ...calls], (values) => [startOf(start, hasPeer, values), ...stepsOf(values)]);
    sketch.cases.push(...casesOf(tried.filter(({ steps }) => steps)).slice(-2));
    const given = givenLines([start, ...calls]);
    const keys = [
      ...(given.length > 0 ? ["given:", ...given.map(indent)] : []),
      `start: ${yamlCode(startOf(start, hasPeer))}`,
      "steps:",
      ...stepsOf().map((step) => indent(`- ${yamlCode(step)}`)),
    ];
    const guess = "these ranges are guesses, and each public member is a step. Keep what the statement asks for";
    if (!(await this.add(sketch, "sequences", keys, guess)))
      sketch.gaps.push(`${name} has no sequence: the solution crashes, hangs or varies on some orders of steps`);
  }

  private async add(
    sketch: Sketch,
    section: "properties" | "sequences",
    keys: string[],
    guess: string,
    distinct = DRAWS,
  ): Promise<boolean> {
    const [fault] = await this.rehearsal.faults(section, [listItem([...keys, ...TRIAL])]);
    if (!fault)
      sketch.generated.push({
        section,
        item: listItem([...keys, ...(distinct < FEW_INPUTS ? [`runs: ${distinct}`] : [])]),
        guess,
      });
    return !fault;
  }

  /** A generator that cannot draw, such as three different booleans, counts as one bad input. */
  private try(calls: readonly Call[], scriptOf: (values: Record<string, string>) => string[]): Promise<Tried[]> {
    return this.drawAndRun(calls, scriptOf).catch((error: unknown) =>
      isExerciseFault(error) ? [{ values: {}, steps: undefined }] : Promise.reject(error),
    );
  }

  private async drawAndRun(
    calls: readonly Call[],
    scriptOf: (values: Record<string, string>) => string[],
  ): Promise<Tried[]> {
    const { rehearsal } = this;
    const drawn = await rehearsal.drawn(givenLines(calls), DRAWS);
    const inputs = [...new Map(drawn.map((values) => [JSON.stringify(values), values])).values()];
    const scripts = inputs.map(scriptOf);
    const outcomes = await rehearsal.outcomes(scripts, CALL_MS);
    return Promise.all(
      inputs.map(async (values, index) => {
        const script = scripts[index] ?? [];
        const expected = await Promise.all(script.map((_, at) => rehearsal.expectedOf(outcomes[index]?.[at])));
        const isSound = expected.every((each) => each && !contains(each.value ?? null, isNonsense));
        return {
          values,
          steps: isSound ? script.map((call, at) => stepOf(call, expected[at] ?? {}, script.length > 1)) : undefined,
        };
      }),
    );
  }
}

function startOf(start: Call, hasPeer: boolean, values?: Record<string, string>): string {
  return `const a = ${start.write(values)}${hasPeer ? `, b = ${start.write(values)}` : ""}`;
}

function guessOf({ otherwise }: Hints): string {
  return otherwise
    ? "nothing gives these types, so they are guesses, as are the ranges. Keep to the inputs that the statement allows"
    : "these ranges are guesses. Keep to the inputs that the statement allows";
}

function isNonsense(part: Value): boolean {
  return isTagged(part)
    ? part.t === "number" && /NaN|Infinity/.test(part.text)
    : typeof part === "string" && /NaN|undefined/.test(part);
}

/** What cannot be written, and what a function does in place, is left to `?`. */
function stepOf(call: string, expected: Expected, isInScript: boolean): ExampleStep {
  const isNothing = !expected.exception && kindOf(expected.value ?? null) === "undefined";
  if (isNothing && isInScript) return { call, expected: { stdout: expected.stdout } };
  return isNothing || !writeExpected(expected, "typescript")
    ? { call, expected: {}, ask: { result: true } }
    : { call, expected };
}

const sizeOf = ({ steps = [] }: Tried): number => JSON.stringify(steps).length;
const smallest = (tried: readonly Tried[]): Tried[] => tried.toSorted((a, b) => sizeOf(a) - sizeOf(b));

/** The tries by their answers, the smallest first. */
function kindsOfAnswer(tried: readonly Tried[]): Tried[][] {
  const groups = new Map<string, Tried[]>();
  for (const each of smallest(tried)) {
    const key = JSON.stringify(each.steps?.map(({ expected }) => expected));
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  return [...groups.values()];
}

/** A few small ones with different answers, from the smaller half, so that they are not all trivial. */
function casesOf(good: readonly Tried[]): string[] {
  const groups = kindsOfAnswer(good);
  const stride = Math.max(1, Math.floor(groups.length / (2 * MAX_CASES)));
  const firsts = groups.filter((_, index) => index % stride === 0).flatMap((group) => group.slice(0, 1));
  const throwing = groups
    .flatMap(([first]) => (first?.steps?.some(({ expected }) => expected.exception) ? first : []))
    .slice(0, 2);
  const middles = groups.flatMap((group) => group[group.length >> 1] ?? []);
  return [...new Set([...firsts.slice(0, 1), ...throwing, ...firsts, ...middles])]
    .slice(0, MAX_CASES)
    .flatMap(({ steps = [] }) => writeCase({ steps }, "typescript") ?? []);
}
