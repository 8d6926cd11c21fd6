import * as fc from "fast-check";
import type { Case, Options, Plan, Step } from "../../model/plan.ts";
import { toCode } from "../../notations/typescript/code.ts";
import { publicMembers } from "../../source/classes/public.ts";
import { readDeclared } from "../../source/declarations.ts";
import { arbitraryOf } from "../../source/inputs/arbitraries.ts";
import { landmarksIn } from "../../source/inputs/landmarks.ts";
import { modulesOf } from "../../source/module.ts";
import { readSignatures, type Parameter } from "../../source/types/signatures.ts";
import { NUMBER, type Type } from "../../source/types/types.ts";
import { toSource } from "../../values/print.ts";

const CALLS = 60;
const LIVES = 30;
const STEPS = 8;

/** In TypeScript, what is unknown is a type parameter as a rule, for which numbers will do. */
function withNumbers(type: Type): Type {
  if (type.kind === "unknown") return NUMBER;
  return "item" in type && type.item ? { ...type, item: withNumbers(type.item) } : type;
}

/** Calls of what the reference offers, with arguments that fit its types. Each asks the reference. */
export function drawnCases({ reference, tested }: Required<Plan>, line: number, options: Options): Case[] {
  const marks = landmarksIn(modulesOf(reference));
  const { functions, classes } = readSignatures(reference);
  const shown = publicMembers(readDeclared(reference));
  const isTyped = modulesOf(reference)[0]?.language === "typescript";
  const call = (callee: string, parameters: readonly Parameter[] = []): fc.Arbitrary<string>[] => {
    const each = parameters.map(({ type }) => arbitraryOf(isTyped ? withNumbers(type) : type, marks)?.map(toSource));
    const end = each.findIndex((arbitrary) => !arbitrary);
    if (end >= 0 && !parameters[end]?.optional) return [];
    const given = fc.tuple(...(each.slice(0, end < 0 ? undefined : end) as fc.Arbitrary<string>[]));
    return [
      given.map(
        (texts) => `${callee}(${texts.map((text, at) => (parameters[at]?.rest ? "..." : "") + text).join(", ")})`,
      ),
    ];
  };
  const scripts = tested.names.flatMap((name): string[][] => {
    const [routine, type] = [functions.get(name), classes.get(name)];
    if (routine)
      return call(name, routine.parameters).flatMap((one) => fc.sample(fc.tuple(one), { seed: 1, numRuns: CALLS }));
    if (!type) return [];
    const isPublic = (member: string): boolean =>
      Object.values(shown[name] ?? {})
        .flat()
        .includes(member);
    const steps = [
      ...[...type.methods].flatMap(([method, { parameters }]) =>
        method.startsWith("_") || type.hidden.has(method) ? [] : call(`it.${method}`, parameters),
      ),
      ...[...type.fields.keys()].filter(isPublic).map((field) => fc.constant(`it.${field}`)),
    ];
    const life = fc.array(fc.oneof(...(steps.length > 0 ? steps : [fc.constant("it")])), {
      minLength: STEPS,
      maxLength: STEPS,
    });
    return call(`const it = new ${name}`, type.parameters).flatMap((start) =>
      fc.sample(fc.tuple(start, life), { seed: 1, numRuns: LIVES }).map(([first, rest]) => [first, ...rest]),
    );
  });
  const stepOf = (text: string, index: number): Step => {
    const code = toCode(text, {
      variables: new Set(index > 0 ? ["it"] : []),
      asksFor: (name) => tested.names.includes(name),
    });
    return { line, shown: text, code, expected: {}, ask: { result: true } };
  };
  return scripts.map((script) => ({
    kind: "case",
    line,
    options,
    files: {},
    stdin: "",
    args: [],
    steps: script.map(stepOf),
  }));
}
