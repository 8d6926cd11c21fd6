import { numbersAround, type Landmarks } from "../../../source/inputs/landmarks.ts";
import type { Type } from "../../../source/types/signatures.ts";
import { optionsOf } from "../../../source/types/types.ts";
import { isTagged, itemsOf, keysOf, withItems, type Value } from "../../../values/value.ts";

const NUMBER = /-?\d+(?:\.\d+)?/g;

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
  const own = type && optionsOf(type).find(({ kind }) => kind === typeof value);
  if (own && "literals" in own && own.literals) return own.literals.filter((other) => other !== value);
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
