import type { Landmarks } from "../../../source/inputs/landmarks.ts";
import { optionsOf, UNKNOWN, type PlainType, type Type } from "../../../source/types/types.ts";
import { quote } from "../../../values/print.ts";
import { itemsOf, keysOf, kindOf, numberOf, type Value } from "../../../values/value.ts";
import { writeValue } from "../../cases/value.ts";

/** From all that the types and examples suggest, down to what a solution is least likely to trip over. */
export const RANGES = ["wide", "plain", "small"] as const;

export interface Hints {
  marks: Landmarks;
  range: (typeof RANGES)[number];
  /** What to generate where neither a type nor an example says. */
  otherwise: Type | undefined;
}

const MAX_DEPTH = 4;
const MAX_LISTED = 12;
const MAX_CHARACTERS = 40;
const MAX_NUMBER = 1_000_000;

const distinct = <Item>(items: readonly Item[]): Item[] => [...new Set(items)];
const oneOf = (options: readonly string[]): string =>
  options.length === 1 ? (options[0] ?? "") : `oneOf(${options.join(", ")})`;

/** A formula of the library for values of a type that are like the samples. Undefined if there is none. */
export function generatorOf(type: Type, samples: readonly Value[], hints: Hints, depth = 0): string | undefined {
  if (depth > MAX_DEPTH) return undefined;
  const options = optionsOf(type).flatMap((option) => {
    if (option.kind !== "unknown") return option;
    return samples.length > 0 ? typesOf(samples) : optionsOf(hints.otherwise ?? UNKNOWN);
  });
  const generators = options.flatMap((option) => {
    const kind = /^(tuple|iterable)$/.test(option.kind) ? "array" : option.kind;
    return (
      generatorFor(
        option,
        samples.filter((sample) => kindOf(sample) === kind),
        hints,
        depth,
      ) ?? []
    );
  });
  return generators.length > 0 ? oneOf(distinct(generators)) : undefined;
}

function typesOf(samples: readonly Value[]): PlainType[] {
  return distinct(samples.map(kindOf)).flatMap((kind): PlainType | never[] => {
    const own = samples.filter((sample) => kindOf(sample) === kind);
    if (kind === "array") {
      // Rows of one length are pairs or records, as is a list whose places differ in kind.
      const [length, other] = distinct(own.map((sample) => itemsOf(sample).length));
      const isMixed = own.every((sample) => distinct(itemsOf(sample).map(kindOf)).length > 1);
      const isTuple =
        other === undefined &&
        length !== undefined &&
        length > 1 &&
        length <= 4 &&
        own.length > 1 &&
        (isMixed || length === 2);
      return isTuple ? { kind: "tuple", items: Array<Type>(length).fill(UNKNOWN) } : { kind, item: UNKNOWN };
    }
    if (kind === "set") return { kind, item: UNKNOWN };
    if (kind === "map" || kind === "object") return { kind, fields: new Map() };
    return /^(number|string|boolean|bigint|null|undefined)$/.test(kind) ? ({ kind } as PlainType) : [];
  });
}

function generatorFor(type: PlainType, samples: readonly Value[], hints: Hints, depth: number): string | undefined {
  const inner = (part: Type | undefined, values: readonly Value[]): string | undefined =>
    generatorOf(part ?? UNKNOWN, values, hints, depth + 1);
  const all = (parts: (string | undefined)[]): string | undefined =>
    parts.includes(undefined) ? undefined : parts.join(", ");
  const sizes = sizesOf(
    samples.map((sample) => itemsOf(sample).length),
    hints,
    depth,
  );
  if ("literals" in type && type.literals)
    return oneOf(type.literals.map((literal) => (type.kind === "bigint" ? `${literal}n` : JSON.stringify(literal))));
  switch (type.kind) {
    case "number":
      return numbers(
        samples.flatMap((sample) => numberOf(sample) ?? []),
        hints,
        depth,
      );
    case "bigint":
      return `int(${hints.range === "wide" ? 0 : 1}, ${hints.range === "small" ? 9 : 999}).map(BigInt)`;
    case "boolean":
      return "bool()";
    case "string":
      return texts(samples as string[], hints, depth);
    case "null":
    case "undefined":
      return `oneOf(${type.kind})`;
    case "array":
    case "iterable":
    case "set": {
      const item = inner(type.item, samples.flatMap(itemsOf));
      return item && `${type.kind === "set" ? "setOf" : "list"}(${item}, ${sizes})`;
    }
    case "tuple": {
      const items = all(
        type.items.map((item, at) =>
          inner(
            item,
            samples.flatMap((sample) => itemsOf(sample).slice(at, at + 1)),
          ),
        ),
      );
      return items && `tuple(${items})`;
    }
    case "map":
    case "object": {
      const shapes = distinct(samples.map((sample) => JSON.stringify(keysOf(sample))));
      const isRecord = type.kind === "object" && !type.item && (type.fields.size > 0 || shapes.length === 1);
      if (!isRecord) {
        const key = type.key ?? (type.kind === "object" ? { kind: "string" } : undefined);
        const parts = all([inner(key, samples.flatMap(keysOf)), inner(type.item, samples.flatMap(itemsOf))]);
        if (type.kind === "map") return parts && `mapOf(${parts}, ${sizes})`;
        const isComplete = optionsOf(key ?? UNKNOWN).every((option) => "literals" in option && option.literals);
        return parts && !isComplete ? `mapOf(${parts}, ${sizes}).map(Object.fromEntries)` : listed(samples);
      }
      const keys = type.fields.size > 0 ? [...type.fields.keys()] : (keysOf(samples[0] ?? null) as string[]);
      const fields = keys.map((key) => {
        const values = samples.flatMap((sample) => itemsOf(sample).filter((_, at) => keysOf(sample)[at] === key));
        const value = inner(type.fields.get(key), values);
        return value && `${/^[a-z_$][\w$]*$/i.test(key) ? key : quote(key)}: ${value}`;
      });
      return all(fields) && `record({ ${all(fields)} })`;
    }
    default:
      return undefined;
  }
}

function listed(samples: readonly Value[]): string | undefined {
  const written = distinct(samples.flatMap((sample) => writeValue(sample, "typescript") ?? []));
  return written.length > 0 ? `oneOf(${written.slice(0, MAX_LISTED).join(", ")})` : undefined;
}

function sizesOf(seen: readonly number[], { range }: Hints, depth: number): string {
  const least =
    range === "wide"
      ? 0
      : range === "plain"
        ? 1
        : Math.min(3, ...seen.map((size) => Math.max(size, 2)), seen.length > 0 ? 3 : 2);
  return `${least}, ${range === "small" || depth > 0 ? 4 : 8}`;
}

function numbers(seen: readonly number[], { marks, range }: Hints, depth: number): string {
  const usable = seen.filter((number) => Math.abs(number) <= MAX_NUMBER);
  const isFractional = usable.some((number) => !Number.isInteger(number));
  const isSigned =
    usable.some((number) => number < 0) ||
    (range === "wide" && seen.length === 0 && (depth > 0 || marks.numbers.includes(0)));
  const least =
    range === "small" ||
    (range === "plain" && !isSigned) ||
    (usable.length > 0 && depth === 0 && Math.min(...usable) > 0)
      ? 1
      : 0;
  const from = (most: number): number => (isSigned && range !== "small" ? -most : least);
  const near = `int(${from(10)}, 10)`;
  if (range === "small") return near;
  const constants = range === "wide" ? marks.numbers.filter((number) => number > 10 && number <= MAX_NUMBER) : [];
  const most = Math.ceil(
    2 *
      Math.max(
        range === "wide" && seen.length === 0 ? 50 : 0,
        ...usable.map(Math.abs),
        ...(depth === 0 ? constants : []),
      ),
  );
  const edges = distinct(
    constants.flatMap((number) => [number - 1, number, number + 1, ...(constants.length < 4 ? [2 * number] : [])]),
  );
  return oneOf([
    near,
    ...(most > 10 ? [`int(${from(most)}, ${most})`] : []),
    ...(isFractional ? [`float(${Math.min(0, from(most))}, ${Math.max(most, 1)}, 1)`] : []),
    ...(edges.length > 0 ? [oneOf(edges.slice(0, 3 * MAX_LISTED).map(String))] : []),
  ]);
}

function texts(seen: readonly string[], { marks, range }: Hints, depth: number): string {
  const least = range === "wide" ? 0 : 1;
  const most = depth > 0 ? 5 : 12;
  const constants = marks.texts.filter((text) => text !== "" && !/\S\s+\S/.test(text));
  const own = listed(seen.filter((text) => text.length <= 2 * MAX_CHARACTERS));
  if (range === "small")
    return own ?? (constants.length > 0 ? oneOf(constants.slice(0, MAX_LISTED).map(quote)) : "word(1, 4)");
  // Letters from the reference only help where the examples have letters too.
  const kindsSeen = [/\p{Ll}/u, /\p{Lu}/u, /\d/].filter((kind) => seen.some((text) => kind.test(text)));
  const fitting = Array.from(constants.join("")).filter(
    (character) => seen.length === 0 || kindsSeen.some((kind) => kind.test(character)),
  );
  const characters = distinct([
    ...Array.from(seen.join("")),
    ...(range === "wide" ? fitting : []),
    ...(seen.length === 0 ? "abcAB 1" : ""),
  ]).slice(0, MAX_CHARACTERS);
  const words = distinct([
    ...seen.flatMap((text) => (text.includes(" ") ? text.split(" ") : [])),
    ...(seen.length === 0 ? constants : []),
  ]).filter(Boolean);
  const someWord = oneOf(words.slice(0, MAX_LISTED).map(quote));
  return oneOf([
    ...(characters.length > 0
      ? [`text(${least}, ${most}, ${quote(characters.join(""))})`]
      : [`word(${least}, ${most})`]),
    ...(words.length > 0
      ? [seen.length === 0 ? someWord : `list(${someWord}, 1, 6).map((words) => words.join(" "))`]
      : []),
    ...(own && depth > 0 ? [own] : []),
  ]);
}
