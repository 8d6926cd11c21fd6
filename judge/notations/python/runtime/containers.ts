import { DICT_MARK } from "../../../values/value.ts";
import { repr, str, type Look } from "./text.ts";
import {
  describe,
  entriesOf,
  findKey,
  integer,
  isDict,
  isList,
  isMap,
  isNone,
  isNumeric,
  isObject,
  isSet,
  itemsOf,
  numberKeyed,
  raise,
  valueAt,
  viaMethod,
  type Dict,
} from "./values.ts";

/** How to rebuild a value, and what it holds, as a signature asks. */
export interface Conversion {
  to?: "object" | "map" | "bigint";
  /** By index or key. */
  parts?: Record<string, Conversion>;
  /** For all other parts. */
  item?: Conversion;
}

/** The left side of an unpacking: `_` for one item, and `*` at the end for the rest. */
export type Unpacking = ("_" | "*" | Unpacking)[];

export interface Containers {
  list(items?: unknown): unknown[];
  set(items?: unknown): Set<unknown>;
  dict(entries?: unknown): Map<unknown, unknown>;
  /** A dict as a plain object. */
  record(entries?: unknown): Dict;
  /** A dict in an expected value, which matches a Map or a plain object. */
  expectedDict(entries?: unknown): Map<unknown, unknown>;
  convert(value: unknown, conversion: Conversion): unknown;
  unpack(value: unknown, targets: Unpacking): unknown[];
  /** Says of the plain objects in the value which have numbers for keys. */
  keyed(value: unknown, look: Look): unknown;
  item(container: unknown, key: unknown): unknown;
  /** Like `item`, but undefined for one that is not there. */
  lookUp(container: unknown, key: unknown): unknown;
  setItem(container: unknown, key: unknown, value: unknown): void;
  deleteItem(container: unknown, key: unknown): void;
  slice(sequence: unknown, start?: unknown, stop?: unknown, step?: unknown): unknown;
}

export function containers(realm: typeof globalThis): Containers {
  const { Array: List, Set, Map, Object: Plain } = realm;
  const listFrom = List.from.bind(List);
  const list = (items: unknown = []): unknown[] => listFrom(itemsOf(items));
  const set = (items: unknown = []): Set<unknown> => new Set(distinct(itemsOf(items)));
  const dict = (entries: unknown = []): Map<unknown, unknown> => filled(new Map(), entries);
  const record = (entries: unknown = []): Dict => filled(new Plain() as Dict, entries);

  function convert(value: unknown, { to, parts = {}, item }: Conversion): unknown {
    const inner = (part: unknown, key: unknown): unknown => {
      const conversion = Object.hasOwn(parts, String(key)) ? parts[String(key)] : item;
      return conversion ? convert(part, conversion) : part;
    };
    if (to === "bigint") return Number.isInteger(value) ? BigInt(value as number) : value;
    if (isSet(value)) return set(Array.from(value, inner));
    // In place where possible, so that other variables still see the same list or dict.
    if (isList(value)) value.forEach((part, index) => (value[index] = inner(part, index)));
    if (!isDict(value)) return value;
    for (const [key, part] of entriesOf(value)) setItem(value, key, inner(part, key));
    if (to === undefined || (to === "map") === isMap(value)) return value;
    return to === "map" ? dict(value) : record(value);
  }

  function unpack(value: unknown, targets: Unpacking): unknown[] {
    const items = itemsOf(value);
    const starred = targets.at(-1) === "*";
    const count = targets.length - Number(starred);
    if (items.length > count && !starred) raise("ValueError", `too many values to unpack (expected ${count})`);
    if (items.length < count) {
      const expected = `${starred ? "at least " : ""}${count}`;
      raise("ValueError", `not enough values to unpack (expected ${expected}, got ${items.length})`);
    }
    return list(items.map((part, at) => (Array.isArray(targets[at]) ? unpack(part, targets[at]) : part)));
  }

  return {
    list,
    set,
    dict,
    record,
    convert,
    keyed,
    item: getItem,
    lookUp,
    setItem,
    deleteItem,
    expectedDict: (entries) => Object.defineProperty(dict(entries), DICT_MARK, { value: true }),
    unpack,
    slice(sequence, start, stop, step) {
      if (typeof sequence === "string") return sliced([...sequence], start, stop, step).join("");
      if (isList(sequence)) return list(sliced(sequence, start, stop, step));
      return raise("TypeError", `cannot take a slice of ${describe(sequence)}`);
    },
  };
}

/** Equal for equal values, so that a big set of tuples is not searched item by item. */
function fingerprint(value: unknown): string {
  if (isList(value)) return Array.from(value, fingerprint).join();
  return isNumeric(value) ? String(Number(value)) : typeof value === "string" ? value : "";
}

function distinct(items: unknown[]): unknown[] {
  const seen = new Map<string, Set<unknown>>();
  return items.filter((item) => {
    const alike = seen.get(fingerprint(item)) ?? new Set();
    return !findKey(alike, item) && seen.set(fingerprint(item), alike.add(item));
  });
}

export function filled<Target extends Dict>(dict: Target, entries: unknown): Target {
  for (const pair of isDict(entries) ? entriesOf(entries) : itemsOf(entries).map(itemsOf)) {
    if (pair.length !== 2) raise("ValueError", `expected a key and a value, not ${pair.length} items`);
    setItem(dict, pair[0], pair[1]);
  }
  return dict;
}

function position(sequence: unknown[], key: unknown, what: string): number {
  const index = integer(key);
  if (index < -sequence.length || index >= sequence.length) raise("IndexError", `${what} index out of range`);
  return index < 0 ? index + sequence.length : index;
}

function existingKey(dict: Dict, key: unknown): unknown {
  return (findKey(dict, key) ?? raise("KeyError", str(key))).key;
}

function getItem(container: unknown, key: unknown): unknown {
  if (typeof container === "string") return [...container][position([...container], key, "string")];
  if (isList(container)) return container[position(container, key, "list")];
  if (isDict(container)) return valueAt(container, existingKey(container, key));
  const own = viaMethod(container, ["get", "at"], key);
  if (own) return own.result;
  if (isObject(container) && String(key) in container) return container[String(key)];
  return raise("TypeError", `cannot read item ${repr(key)} of ${describe(container)}`);
}

function lookUp(container: unknown, key: unknown): unknown {
  if (typeof container === "string") return [...container].at(integer(key));
  if (isList(container)) return container.at(integer(key));
  return isDict(container) && !findKey(container, key) ? undefined : getItem(container, key);
}

function keyed(value: unknown, look: Look | undefined): unknown {
  if (!look || !(isList(value) || isDict(value))) return value;
  if (look.numberKeys) numberKeyed.add(value);
  const parts = isList(value) ? value : entriesOf(value).map(([, part]) => part);
  parts.forEach((part, index) => keyed(part, look.tuple?.[index] ?? look.item));
  return value;
}

function setItem(container: unknown, key: unknown, value: unknown): void {
  if (isList(container)) container[position(container, key, "list assignment")] = value;
  else if (isMap(container)) container.set((findKey(container, key) ?? { key }).key, value);
  else if (isDict(container) && !isObject(key)) {
    if (typeof key === "number") numberKeyed.add(container);
    // Defining, unlike assigning, treats a key named __proto__ as data.
    Object.defineProperty(container, String(key), { value, enumerable: true, writable: true, configurable: true });
  } else if (!viaMethod(container, ["set"], key, value)) {
    raise("TypeError", `cannot set item ${repr(key)} of ${describe(container)}`);
  }
}

function deleteItem(container: unknown, key: unknown): void {
  if (Array.isArray(container)) container.splice(position(container, key, "list assignment"), 1);
  else if (isMap(container)) container.delete(existingKey(container, key));
  else if (isDict(container)) Reflect.deleteProperty(container, String(existingKey(container, key)));
  else if (!viaMethod(container, ["delete"], key)) raise("TypeError", `cannot delete from ${describe(container)}`);
}

function sliced(items: unknown[], start: unknown, stop: unknown, stride: unknown): unknown[] {
  const step = integer(stride ?? 1);
  if (step === 0) raise("ValueError", "slice step cannot be zero");
  const [low, high] = step > 0 ? [0, items.length] : [-1, items.length - 1];
  const bound = (given: unknown, otherwise: number): number => {
    if (isNone(given)) return otherwise;
    const index = integer(given);
    return Math.max(low, Math.min(high, index < 0 ? index + items.length : index));
  };
  const [from, to] = step > 0 ? [bound(start, low), bound(stop, high)] : [bound(start, high), bound(stop, low)];
  return Array.from({ length: Math.ceil((to - from) / step) }, (_, index) => items[from + index * step]);
}
