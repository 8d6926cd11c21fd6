import * as fc from "fast-check";
import { type Generated, lengths, type Source, toArbitrary } from "./arguments.ts";

type EachGenerated<T> = { [K in keyof T]: Generated<T[K]> };

/** Draws in a row without a result, after which there are evidently too few different items. */
const PATIENCE = 1_000_000;
const LEHMER_MODULUS = 2 ** 31 - 1;
const LEHMER_MULTIPLIER = 48_271;

export function list<T>(item: Source<T>, min = 0, max?: number): fc.Arbitrary<T[]> {
  return fc.array(toArbitrary(item), lengths("list", min, max));
}

/** An array in which no two items have the same contents. */
export function distinct<T>(item: Source<T>, min = 0, max?: number): fc.Arbitrary<T[]> {
  return unique("distinct", toArbitrary(item), (value) => value, min, max);
}

export function setOf<T>(item: Source<T>, min = 0, max?: number): fc.Arbitrary<Set<T>> {
  return unique("setOf", toArbitrary(item), (value) => value, min, max).map((items) => new Set(items));
}

export function mapOf<K, V>(key: Source<K>, value: Source<V>, min = 0, max?: number): fc.Arbitrary<Map<K, V>> {
  const entry = fc.tuple(toArbitrary(key), toArbitrary(value));
  return unique("mapOf", entry, ([first]) => first, min, max).map((entries) => new Map(entries));
}

export function tuple<T extends unknown[]>(...parts: T): fc.Arbitrary<EachGenerated<T>> {
  return fc.tuple(...parts.map(toArbitrary)) as fc.Arbitrary<EachGenerated<T>>;
}

/** An ordinary object with these keys. */
export function record<T extends Record<string, unknown>>(fields: T): fc.Arbitrary<EachGenerated<T>> {
  const entries = Object.entries(fields).map(([key, field]) => tuple(key, field));
  return fc.tuple(...entries).map((generated) => Object.fromEntries(generated) as EachGenerated<T>);
}

/** The items of an array, half of the time as a Set; shrinks towards the array. */
export function collection<T>(items: Source<T[]>): fc.Arbitrary<T[] | Set<T>> {
  return fc.tuple(arrays("collection", items), fc.boolean()).map(([all, asSet]) => {
    // A Set would keep two equal arrays apart, which nobody means by a set.
    return asSet ? new Set(new Map(all.map((item) => [identity(item), item])).values()) : all;
  });
}

/** The items of an array in any order; shrinks towards the order given. */
export function shuffled<T>(items: Source<T[]>): fc.Arbitrary<T[]> {
  // A smaller seed is no simpler order, so the only step in shrinking is to have none.
  const seeds = fc.option(fc.noShrink(fc.noBias(fc.integer({ min: 1, max: LEHMER_MODULUS - 1 }))), { freq: 20 });
  return fc.tuple(seeds, arrays("shuffled", items)).map(([seed, all]) => {
    if (seed === null) return all;
    let state = seed;
    const result: T[] = [];
    for (const item of all) {
      state = (state * LEHMER_MULTIPLIER) % LEHMER_MODULUS;
      result.splice(Math.floor((state / LEHMER_MODULUS) * (result.length + 1)), 0, item);
    }
    return result;
  });
}

/** The text of a file or of stdin: each item on a line of its own. The parts of an item that is an array are joined. */
export function lines(items: Source<unknown[]>, separator = " "): fc.Arbitrary<string> {
  const line = (item: unknown): string => `${Array.isArray(item) ? item.join(separator) : String(item)}\n`;
  return arrays("lines", items).map((all) => all.map(line).join(""));
}

function arrays<T>(name: string, items: Source<T[]>): fc.Arbitrary<T[]> {
  return toArbitrary(items).map((all) => {
    if (Array.isArray(all)) return all;
    throw new TypeError(
      `${name} needs an array, or a generator of arrays such as list(...), but got ${fc.stringify(all)}`,
    );
  });
}

function unique<T>(
  name: string,
  item: fc.Arbitrary<T>,
  keyOf: (item: T) => unknown,
  min: number,
  max: number | undefined,
): fc.Arbitrary<T[]> {
  let draws = 0;
  // fast-check itself would try for ever.
  const selector = (value: T): string => {
    if (++draws > PATIENCE) throw new RangeError(`${name} cannot find ${min} different items`);
    return identity(keyOf(value));
  };
  return fc.uniqueArray(item, { ...lengths(name, min, max), selector }).map((items) => {
    draws = 0;
    return items;
  });
}

/** The same text for values with the same contents, in whatever order a Set, Map or object holds them. */
function identity(value: unknown): string {
  const unordered = (parts: Iterable<unknown>): string => Array.from(parts, identity).sort().join();
  if (Array.isArray(value)) return `[${value.map(identity).join()}]`;
  if (value instanceof Set || value instanceof Map) return `${value.constructor.name}(${unordered(value)})`;
  if (value?.constructor === Object && Object.keys(value).length > 0) return `{${unordered(Object.entries(value))}}`;
  return fc.stringify(value === 0 ? 0 : value);
}
