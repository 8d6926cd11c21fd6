import * as fc from "fast-check";
import type { Type } from "../../../source/types/signatures.ts";
import { optionsOf } from "../../../source/types/types.ts";
import { isTagged, itemsOf, keysOf, UNDEFINED, type Value } from "../../../values/value.ts";
import { codeIn, type ParsedModule } from "../../../source/mutants/mutants.ts";

/** The numbers and texts where a bug is likely to show. */
export interface Landmarks {
  numbers: number[];
  texts: string[];
}

const MAX_LANDMARKS = 40;
const MAX_DEPTH = 3;
const NUMBER = /-?\d+(?:\.\d+)?/g;

export function landmarksIn(modules: readonly ParsedModule[]): Landmarks {
  const literals = modules.flatMap(({ program }) =>
    codeIn(program).map(([node]) => node.type === "Literal" && node.value),
  );
  const distinct = [...new Set(literals)];
  return {
    numbers: distinct.filter((value) => typeof value === "number").slice(0, MAX_LANDMARKS),
    texts: distinct
      .filter((value): value is string => typeof value === "string" && value.length <= 20)
      .slice(0, MAX_LANDMARKS),
  };
}

/** The constants, their multiples, also those next to `near`, and the neighbours of all these; the likeliest first. */
function numbersAround(near: number, { numbers }: Landmarks): number[] {
  const divisors = numbers.filter((constant) => constant > 1);
  const multiples = divisors.flatMap((divisor) =>
    [0, 1, -1, 2].map((step) => (Math.floor(near / divisor) + step) * divisor),
  );
  const marks = [
    ...numbers,
    ...multiples,
    ...divisors.flatMap((divisor) => [2 * divisor, 3 * divisor]),
    near,
    1,
    3,
    10,
  ];
  const all = [
    ...marks,
    ...marks.flatMap((mark) => [mark - 1, mark + 1]),
    2 * near,
    ...[near, 1, ...numbers].map((mark) => -mark),
  ];
  return [...new Set(all.map((number) => number + 0))].filter(Number.isFinite);
}

function withItems(value: Value, items: Value[], keys: Value[] = keysOf(value)): Value {
  return isTagged(value) ? ({ ...value, items, ...("keys" in value && { keys }) } as Value) : items;
}

const without = <Item>(list: Item[], index: number): Item[] => list.filter((_, at) => at !== index);
const isFixed = (value: Value, type?: Type): boolean =>
  (isTagged(value) && value.t === "object") ||
  (type !== undefined && optionsOf(type).every(({ kind }) => kind === "tuple"));

function partType(type: Type | undefined, index: number): Type | undefined {
  const [option] = type ? optionsOf(type).filter((each) => "item" in each || "items" in each) : [];
  return option && ("items" in option ? option.items[index] : "item" in option ? option.item : undefined);
}

/** Values that differ from this one in one place. With `keepsWords`, text keeps its words, as a program's input must. */
export function variantsOf(value: Value, type: Type | undefined, marks: Landmarks, keepsWords = false): Value[] {
  if (typeof value === "boolean") return [!value];
  if (typeof value === "number") return numbersAround(value, marks);
  if (typeof value === "string") return textVariants(value, marks, keepsWords);
  if (isTagged(value) && value.t === "bigint")
    return numbersAround(Number(value.text), marks)
      .filter(Number.isSafeInteger)
      .map((number) => ({ t: "bigint", text: String(number) }));
  const [items, keys] = [itemsOf(value), keysOf(value)];
  if (items.length === 0) return [];
  const changed = items
    .slice(0, 8)
    .flatMap((item, index) =>
      variantsOf(item, partType(type, index), marks, keepsWords).map((other) =>
        withItems(value, items.with(index, other)),
      ),
    );
  if (isFixed(value, type)) return changed;
  const shorter = items.slice(0, 30).map((_, index) => withItems(value, without(items, index), without(keys, index)));
  const halves = [0, 1, items.length >> 1].map((length) =>
    withItems(value, items.slice(0, length), keys.slice(0, length)),
  );
  const longer = Array.isArray(value)
    ? [value.toReversed(), [...value, ...value.slice(0, 1)], [...value, ...value.slice(-1)]]
    : [];
  return [...halves, ...longer, ...shorter, ...changed];
}

function textVariants(text: string, marks: Landmarks, keepsWords: boolean): string[] {
  const splice = (start: number, length: number, part: string): string =>
    text.slice(0, start) + part + text.slice(start + length);
  const renumbered = [...text.matchAll(NUMBER)]
    .slice(0, 8)
    .flatMap(({ 0: digits, index }) =>
      numbersAround(Number(digits), marks).map((number) => splice(index, digits.length, String(number))),
    );
  const parts = [...text.matchAll(text.trimEnd().includes("\n") ? /.*\n?/g : / \S+/g)].slice(0, 20);
  const resized = parts.flatMap(({ 0: part, index }) => [splice(index, part.length, ""), splice(index, 0, part)]);
  if (keepsWords) return [...resized, ...renumbered];
  const letters = Array.from(text);
  return [
    "",
    ...marks.texts.flatMap((mark) => [mark, text + mark, mark + text]),
    text.toUpperCase(),
    text.toLowerCase(),
    ` ${text} `,
    text + text,
    letters.toReversed().join(""),
    letters.slice(0, letters.length >> 1).join(""),
    ...letters.slice(0, 30).map((_, index) => without(letters, index).join("")),
    ...resized,
    ...renumbered,
  ];
}

/** Small values of a type; undefined if there is no way to write one. */
export function arbitraryOf(type: Type, marks: Landmarks, depth = 0): fc.Arbitrary<Value> | undefined {
  const inner = (part: Type | undefined): fc.Arbitrary<Value> | undefined =>
    part && depth < MAX_DEPTH ? arbitraryOf(part, marks, depth + 1) : undefined;
  const all = (parts: Type[]): fc.Arbitrary<Value[]> | undefined => {
    const each = parts.flatMap((part) => inner(part) ?? []);
    return each.length === parts.length ? fc.tuple(...each) : undefined;
  };
  const list = (item: fc.Arbitrary<Value> | undefined): fc.Arbitrary<Value[]> =>
    item ? fc.array(item, { maxLength: 6 }) : fc.constant([]);
  const numbers = fc.oneof(fc.integer({ min: -3, max: 12 }), fc.constantFrom(...numbersAround(0, marks)));
  const options = optionsOf(type).flatMap((option): fc.Arbitrary<Value> | never[] => {
    switch (option.kind) {
      case "number":
        return numbers;
      case "bigint":
        return numbers.filter(Number.isSafeInteger).map((number) => ({ t: "bigint", text: String(number) }));
      case "boolean":
        return fc.boolean();
      case "string":
        return fc
          .array(fc.constantFrom("a", "b", "A", " ", "1", ".", ...marks.texts), { maxLength: 6 })
          .map((parts) => parts.join(""));
      case "null":
      case "undefined":
        return fc.constant(option.kind === "null" ? null : UNDEFINED);
      case "array":
      case "iterable":
        return list(inner(option.item));
      case "set":
        return list(inner(option.item)).map((items) => ({ t: "set", items }));
      case "tuple":
        return all(option.items) ?? [];
      case "map":
      case "object": {
        const { kind, fields, key, item } = option;
        if (!item)
          return all([...fields.values()])?.map((items) => ({ t: "object", keys: [...fields.keys()], items })) ?? [];
        return list(all([kind === "map" && key ? key : { kind: "string" }, item])).map((entries) => {
          const byKey = new Map(entries as [Value, Value][]);
          return { t: kind, keys: [...byKey.keys()], items: [...byKey.values()] } as Value;
        });
      }
      default:
        return [];
    }
  });
  return options.length > 0 ? fc.oneof(...options) : undefined;
}

/** Whether the input has a sorted list wherever all the cases have one, which may be what the function requires. */
export function keepsOrder(seeds: readonly Value[][], values: readonly Value[]): boolean {
  const ascends = (list: Value | undefined): list is Value[] =>
    Array.isArray(list) &&
    list.every(
      (item, index) => typeof item !== "object" && (index === 0 || (list[index - 1] as number) < (item as number)),
    );
  return values.every((value, hole) => {
    const known = seeds.map((seed) => seed[hole]);
    return ascends(value) || !known.every(ascends) || known.every((list) => list.length < 3);
  });
}

/** Lower is simpler: short first, then small. Zero and a minus count for much, because they often leave the domain. */
export function weightOf(value: Value): number {
  if (typeof value === "number")
    return Math.log2(Math.abs(value) + 1) / 8 + (value === 0 ? 2 : value < 0 || !Number.isInteger(value) ? 3 : 0);
  if (typeof value === "string")
    return (
      value.replace(NUMBER, "0").length +
      (value.match(NUMBER) ?? []).reduce((sum, digits) => sum + weightOf(Number(digits)), 0)
    );
  if (isTagged(value) && value.t === "bigint") return weightOf(Number(value.text));
  return [...itemsOf(value), ...keysOf(value)].reduce((sum: number, part) => sum + 4 + weightOf(part), 0);
}
