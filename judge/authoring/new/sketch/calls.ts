import type { Parameter } from "../../../source/types/signatures.ts";
import { optionsOf } from "../../../source/types/types.ts";
import type { Value } from "../../../values/value.ts";
import { yamlString } from "../../cases/yaml.ts";
import { generatorOf, type Hints } from "./generators.ts";

const DATES = "int(0, 25_000).map((days) => new Date(days * 86_400_000))";

/** A call with generated arguments. */
export interface Call {
  /** The generator of each name. */
  given: Map<string, string>;
  /** With a name's value where there is one, and otherwise the name. */
  write(values?: Record<string, string>): string;
}

export interface Callee {
  /** Such as `new Stack` or `stack.push`. */
  text: string;
  parameters: readonly Parameter[];
  samples: readonly Value[][];
}

/** `taken` has the names that are in use, with their generators. `peer` is a variable for arguments of a class. */
export function callOf(
  { text, parameters, samples }: Callee,
  hints: Hints,
  taken: Map<string, string>,
  peer?: { type: string; name: string },
): Call | undefined {
  const given = new Map<string, string>();
  const parts: { name: string; rest: boolean }[] = [];
  for (const [at, { name: own, type, typeText, optional, rest }] of parameters.entries()) {
    if (peer && optionsOf(type).some((option) => option.kind === "instance" && option.name === peer.type)) {
      parts.push({ name: peer.name, rest: false });
      continue;
    }
    const seen = samples.flatMap((values) => (rest ? [values.slice(at)] : values.slice(at, at + 1)));
    // A stated type that is unknown here is not guessed, unless it is as short as a type parameter.
    const mayGuess = typeText === undefined || type.kind !== "unknown" || /^(.|any|unknown)$/.test(typeText);
    const plain =
      typeText === "Date" ? DATES : generatorOf(type, seen, mayGuess ? hints : { ...hints, otherwise: undefined });
    if (plain === undefined && (optional || rest)) break;
    if (plain === undefined) return undefined;
    const generator = optional && !rest ? `oneOf(undefined, ${plain})` : plain;
    let name = own || "input";
    for (let number = 2; given.has(name) || (taken.get(name) ?? generator) !== generator; number++)
      name = `${own || "input"}${number}`;
    given.set(name, generator);
    taken.set(name, generator);
    parts.push({ name, rest });
  }
  const write = (values: Record<string, string> = {}): string => {
    const texts = parts.map(({ name, rest }) => (rest ? "..." : "") + (values[name] ?? name));
    while (texts.at(-1) === "undefined") texts.pop();
    return `${text}(${texts.join(", ")})`;
  };
  return { given, write };
}

/** Code as a YAML value on a line of its own, in quotes only where it needs them. */
export function yamlCode(code: string): string {
  if (/^[\p{L}_$(]/u.test(code) && !/: |:$| #/.test(code)) return code;
  return code.includes("'") ? yamlString(code) : `'${code}'`;
}

export function givenLines(calls: readonly Call[]): string[] {
  return [...new Map(calls.flatMap(({ given }) => [...given]))].map(
    ([name, generator]) => `${name}: ${yamlCode(generator)}`,
  );
}
