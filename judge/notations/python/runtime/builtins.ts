import { arithmetic } from "./arithmetic.ts";
import type { Containers } from "./containers.ts";
import { scaled } from "./format.ts";
import { repr, type Look } from "./text.ts";
import {
  describe,
  integer,
  isDict,
  isList,
  isNone,
  isSet,
  itemsOf,
  iterate,
  len,
  narrowed,
  numeric,
  order,
  raise,
  truthy,
  viaMethod,
} from "./values.ts";

export type Helpers = Record<string, (...values: never[]) => unknown>;
type Key = ((item: unknown) => unknown) | null | undefined;

const TYPE_TESTS: Record<string, (value: unknown) => boolean> = {
  int: (value) => Number.isInteger(value) || typeof value === "bigint" || typeof value === "boolean",
  float: (value) => typeof value === "number",
  str: (value) => typeof value === "string",
  bool: (value) => typeof value === "boolean",
  list: isList,
  tuple: isList,
  set: isSet,
  frozenset: isSet,
  dict: isDict,
};

/** Python's built-in functions. Keyword arguments arrive in their place, with `undefined` for a gap. */
export function builtins({ list }: Containers, write: (text: string) => void): Helpers {
  return {
    len,
    round,
    int,
    float,
    print: (parts: string[], separator?: string, end?: string) =>
      write(Array.from(parts).join(separator ?? " ") + (end ?? "\n")),
    /** Python's prompt shows the value of every expression statement, inside a block too. */
    echo: (value: unknown, look?: Look) => (isNone(value) ? undefined : write(`${repr(value, look)}\n`)),
    sorted: (items: unknown, key: Key, reverse: unknown) => list(sorted(items, key, reverse)),
    reversed: (items: unknown) => list(itemsOf(items).reverse()),
    min: (items: unknown, key: Key, fallback: unknown) => extreme(-1, items, key, fallback),
    max: (items: unknown, key: Key, fallback: unknown) => extreme(1, items, key, fallback),
    sum: (items: unknown, start: unknown = 0, integers?: boolean) =>
      itemsOf(items).reduce((total, item) => arithmetic("+", total, item, integers), start),
    abs: (value: unknown) => (numeric(value) < 0 ? -numeric(value) : numeric(value)),
    all: (items: unknown) => !holds(items, false),
    any: (items: unknown) => holds(items, true),
    ord: (text: string) => (len(text) === 1 ? text.codePointAt(0) : raise("TypeError", "expected one character")),
    chr: (code: unknown) => String.fromCodePoint(integer(code)),
    range(...bounds: unknown[]) {
      const [start = 0, stop = 0, step = 1] = (bounds.length === 1 ? [0, ...bounds] : bounds).map(integer);
      if (step === 0) raise("ValueError", "range() arg 3 must not be zero");
      return list(Array.from({ length: Math.ceil((stop - start) / step) }, (_, index) => start + index * step));
    },
    enumerate: (items: unknown, start: unknown = 0) =>
      list(itemsOf(items).map((item, index) => list([integer(start) + index, item]))),
    zip: (...sources: unknown[]) => list(zip(sources).map(list)),
    map: (change: (item: unknown) => unknown, items: unknown) => list(itemsOf(items).map((item) => change(item))),
    filter: (test: Key, items: unknown) => list(itemsOf(items).filter((item) => truthy(test ? test(item) : item))),
    iter: (items: unknown) => (isDict(items) ? list(items) : iterate(items))[Symbol.iterator](),
    next(iterator: unknown, ...fallback: unknown[]) {
      const step = viaMethod(iterator, ["next"]) ?? raise("TypeError", `${describe(iterator)} is not an iterator`);
      const { done, value } = step.result as IteratorResult<unknown>;
      if (!done) return value;
      return fallback.length > 0 ? fallback[0] : raise("StopIteration", "");
    },
    /** Python's own types come by name, and the exercise's classes as themselves. */
    isinstance: (value: unknown, ...kinds: (string | { prototype: object })[]) =>
      kinds.some((kind) =>
        typeof kind === "string"
          ? TYPE_TESTS[kind]?.(value)
          : Object.prototype.isPrototypeOf.call(kind.prototype, value as object),
      ),
  };
}

export function sorted(items: unknown, key: Key, reverse: unknown): unknown[] {
  const direction = truthy(reverse) ? -1 : 1;
  return itemsOf(items)
    .map((item) => ({ item, rank: key ? key(item) : item }))
    .sort((a, b) => direction * order(a.rank, b.rank))
    .map(({ item }) => item);
}

function holds(items: unknown, truth: boolean): boolean {
  for (const item of iterate(items)) if (truthy(item) === truth) return true;
  return false;
}

function extreme(direction: number, items: unknown, key: Key, fallback: unknown): unknown {
  const ranked = itemsOf(items).map((item) => ({ item, rank: key ? key(item) : item }));
  if (ranked.length > 0) return ranked.reduce((a, b) => (direction * order(b.rank, a.rank) > 0 ? b : a)).item;
  if (fallback !== undefined) return fallback;
  return raise("ValueError", `${direction > 0 ? "max" : "min"}() arg is an empty sequence`);
}

/** Stops at the shortest, so another may be endless. */
function zip(sources: unknown[]): unknown[][] {
  const iterators = sources.map((source) => iterate(source)[Symbol.iterator]());
  const rows: unknown[][] = [];
  while (iterators.length > 0) {
    const row: unknown[] = [];
    for (const iterator of iterators) {
      const { done, value } = iterator.next();
      if (done) return rows;
      row.push(value);
    }
    rows.push(row);
  }
  return rows;
}

function round(value: unknown, digits?: unknown): number | bigint {
  const [number, places] = [numeric(value), integer(digits ?? 0)];
  if (typeof number === "number" && !Number.isFinite(number)) return isNone(digits) ? int(number) : number;
  const [sign, size] = number < 0 ? ["-", -number] : ["", number];
  if (typeof size === "number") return Number(`${sign}${scaled(size, places)}e${-places}`);
  return places >= 0 ? number : BigInt(`${sign}${scaled(size, places)}${"0".repeat(-places)}`);
}

function int(value: unknown = 0, base: unknown = 10): number | bigint {
  if (typeof value !== "string") {
    const number = numeric(value);
    if (typeof number === "bigint") return narrowed(number);
    if (!Number.isFinite(number)) raise("ValueError", `cannot convert ${number} to an integer`);
    return narrowed(BigInt(Math.trunc(number)));
  }
  const radix = integer(base);
  const prefix = { 2: "(?:0b)?", 8: "(?:0o)?", 16: "(?:0x)?" }[radix] ?? "";
  const [, sign, text = "?"] = new RegExp(`^([-+]?)${prefix}([\\da-z](?:_?[\\da-z])*)$`, "i").exec(value.trim()) ?? [];
  const digits = Array.from(text.replaceAll("_", ""), (digit) => parseInt(digit, radix));
  if (digits.some(Number.isNaN)) raise("ValueError", `invalid literal for int() with base ${radix}: ${repr(value)}`);
  const size = digits.reduce((total, digit) => total * BigInt(radix) + BigInt(digit), 0n);
  return narrowed(sign === "-" ? -size : size);
}

function float(value: unknown = 0): number {
  if (typeof value !== "string") return Number(numeric(value));
  const text = value.trim().replace(/(?<=\d)_(?=\d)/g, "");
  if (/^[-+]?inf(inity)?$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  if (/^[-+]?(nan|(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?)$/i.test(text)) return Number(text);
  return raise("ValueError", `could not convert string to float: ${repr(value)}`);
}
