import { InputError } from "../../../base/problem.ts";
import { exitCodeOf } from "../../../compare/step.ts";
import { Reference } from "../../../items/answering/reference.ts";
import { caseJob, caseProbe } from "../../../items/case/probe.ts";
import { type Probe } from "../../../items/running/probe.ts";
import type { Outcome } from "../../../model/outcome.ts";
import type { Case, Expected, Step } from "../../../model/plan.ts";
import type { Notation } from "../../../notations/brackets.ts";
import { NotationError } from "../../../notations/notation.ts";
import { toCode } from "../../../notations/typescript/code.ts";
import { withTime } from "../../../run/protocol.ts";
import type { Signatures } from "../../../source/types/signatures.ts";
import { contains, isTagged, kindOf, type Value } from "../../../values/value.ts";
import { toPython } from "../../cases/calls.ts";
import { writeValue } from "../../cases/value.ts";
import { GRACE_MS } from "../trial.ts";
import type { Lab } from "./suggestion.ts";
import type { Template } from "./templates.ts";

/** An input that takes the reference this long is no case to suggest. A few of them end the trying. */
const REFERENCE_MS = 50;
const MAX_SLOW = 3;

export type Tried = Probe & { values: Value[] };

/** Fills in templates, and asks the reference what it does with them. */
export class Oracle {
  private reference: Promise<Reference> | undefined;

  constructor(
    private readonly lab: Lab,
    private readonly signatures: Signatures,
  ) {}

  caseOf(template: Template, values: Value[]): Case | undefined {
    const { like } = template;
    const { line } = like;
    if (template.steps.length === 0) {
      const [stdin = "", args = []] = values as [string?, string[]?];
      return { ...like, stdin, args, steps: like.steps.slice(0, 1) };
    }
    const scope = { variables: new Set<string>(), asksFor: (name: string) => this.signatures.functions.has(name) };
    try {
      const steps = fill(template, values, "typescript")?.map((shown): Step => {
        const code = toCode(shown, scope);
        for (const name of code.declares) scope.variables.add(name);
        return { line, shown, code, expected: {} };
      });
      return steps && { ...like, steps };
    } catch (error) {
      if (error instanceof NotationError) return undefined;
      throw error;
    }
  }

  /** The inputs on which the reference behaves itself, with what it does. */
  async answer(template: Template, inputs: Value[][]): Promise<Tried[]> {
    const { bench, key } = this.lab;
    const reference = await (this.reference ??= Reference.start(bench.plan, bench.toolchain));
    const tried: Tried[] = [];
    let left = inputs.flatMap((values) => {
      const item = this.caseOf(template, values);
      return item ? [{ values, item }] : [];
    });
    for (let slow = 0; left.length > 0 && slow < MAX_SLOW; slow++) {
      const traces = await reference.run(
        left.map(({ item }) => withTime(caseJob(key.answerer, item), () => REFERENCE_MS)),
      );
      const done = left.slice(0, Math.max(1, traces.findLastIndex(({ loading, steps }) => loading ?? steps[0]) + 1));
      for (const [index, { values, item }] of done.entries()) {
        const expected = expectations(reference, template, item, traces[index]?.steps ?? []);
        const probe = expected && caseProbe(key.answerer, item, expected);
        if (probe) tried.push({ ...probe, values, job: withTime(probe.job, () => 4 * GRACE_MS) });
      }
      left = left.slice(done.length);
    }
    return tried;
  }

  close(): void {
    this.reference?.then((reference) => reference.close()).catch(() => undefined);
  }
}

export function fill({ steps }: Template, values: Value[], notation: Notation): string[] | undefined {
  const written = values.map((value) => writeValue(value, notation));
  if (written.includes(undefined)) return undefined;
  return steps.map(({ pieces }) => {
    // With names in its holes, the step is still TypeScript.
    const code = pieces.map((piece) => (typeof piece === "number" ? `$hole${piece}` : piece)).join("");
    return (notation === "python" ? toPython(code) : code).replace(
      /\$hole(\d+)/g,
      (_, hole: string) => written[Number(hole)] ?? "",
    );
  });
}

/** Undefined when the reference stumbles, which means that the input is not one it was written for. */
function expectations(
  reference: Reference,
  { steps, like }: Template,
  item: Case,
  trace: Outcome[],
): Expected[] | undefined {
  const occasion = { line: item.line, call: () => "" };
  const isGarbled = (text: string): boolean => /\b(NaN|undefined)\b/.test(text);
  const isNonsense = (part: Value): boolean =>
    isTagged(part) ? part.t === "number" && part.text === "NaN" : typeof part === "string" && isGarbled(part);
  try {
    if (steps.length === 0) {
      const outcome = reference.requireRun(trace[0], occasion);
      const { expected, ask } = like.steps[0] as Step;
      const stderr = expected.stderr !== undefined || ask?.stderr ? outcome.stderr : undefined;
      const written = Object.entries(outcome.files ?? {}).filter(
        (entry): entry is [string, string] => entry[1] !== null,
      );
      const files = written.length > 0 ? Object.fromEntries(written) : undefined;
      return isGarbled(outcome.stdout)
        ? undefined
        : [{ stdout: outcome.stdout, stderr, exit: exitCodeOf(outcome) || undefined, files }];
    }
    const all = steps.map(({ isJudged }, index): Expected => {
      const outcome = trace[index];
      if (!isJudged && outcome?.ending.kind === "returned") return {};
      const result = reference.resultOf(outcome, occasion, item.options);
      const isInstance =
        kindOf(result.value ?? null) === "object" && writeValue(result.value ?? null, "typescript") === undefined;
      return { ...(!isInstance && result), stdout: outcome?.stdout || undefined };
    });
    return all.some(({ value, stdout }) => contains(value ?? null, isNonsense) || isGarbled(stdout ?? ""))
      ? undefined
      : all;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
