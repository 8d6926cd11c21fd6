import { spellingIn } from "../names.ts";
import { sorted, type Helpers } from "./builtins.ts";
import { filled, type Containers } from "./containers.ts";
import { combined, refill } from "./operators.ts";
import { stringMethods } from "./string-methods.ts";
import { repr, str } from "./text.ts";
import {
  describe,
  entriesOf,
  equal,
  findKey,
  integer,
  isDict,
  isMap,
  isNone,
  isPlainObject,
  isSet,
  isSubset,
  itemsOf,
  raise,
  valueAt,
  type Dict,
} from "./values.ts";

/** Attributes and methods: the submission's own under either spelling, and Python's on built-in containers. */
export function members(made: Containers): Helpers {
  const [strings, lists, sets, dicts] = [stringMethods(made), listMethods(made), setMethods(made), dictMethods(made)];
  const pythonMethod = (owner: unknown, name: string): Helpers[string] | undefined => {
    if (isPlainObject(owner) && typeof owner[name] === "function") return undefined;
    const collection = Array.isArray(owner) ? lists : isSet(owner) ? sets : isDict(owner) ? dicts : {};
    const table = typeof owner === "string" ? strings : collection;
    return Object.hasOwn(table, name) ? table[name] : undefined;
  };
  const attribute = (owner: unknown, name: string): unknown => Object(owner)[spelling(owner, name)];
  return {
    attribute,
    methodName,
    setAttribute: (owner: Record<string, unknown>, name: string, value: unknown) => {
      owner[spelling(owner, name)] = value;
    },
    call(owner: unknown, name: string, ...values: unknown[]) {
      const method = pythonMethod(owner, name);
      if (method) return Reflect.apply(method, undefined, [owner, ...values]);
      return Reflect.apply(Object(owner)[methodName(owner, name)], owner, values);
    },
  };
}

function spelling(owner: unknown, name: string): string {
  if (isNone(owner)) raise("TypeError", `Cannot read properties of ${owner} (reading '${name}')`);
  if (name in Object(owner)) return name;
  const names: string[] = [];
  for (let level = Object(owner); level; level = Object.getPrototypeOf(level)) {
    names.push(...Object.getOwnPropertyNames(level));
  }
  return spellingIn(names, name) ?? name;
}

function methodName(owner: unknown, name: string): string {
  const found = spelling(owner, name);
  return typeof Object(owner)[found] === "function"
    ? found
    : raise("TypeError", `${describe(owner)} has no method ${name}`);
}

function listMethods({ list }: Containers): Helpers {
  const index = (items: unknown[], item: unknown, complaint = `${repr(item)} is not in list`): number => {
    const found = items.findIndex((candidate) => equal(candidate, item));
    return found < 0 ? raise("ValueError", complaint) : found;
  };
  return {
    index: (items: unknown[], item: unknown) => index(items, item),
    count: (items: unknown[], item: unknown) => items.filter((candidate) => equal(candidate, item)).length,
    append: (items: unknown[], item: unknown) => void (items[items.length] = item),
    extend: (items: unknown[], more: unknown) => void refill(items, [...items, ...itemsOf(more)]),
    insert: (items: unknown[], at: unknown, item: unknown) => void items.splice(integer(at), 0, item),
    remove: (items: unknown[], item: unknown) =>
      void items.splice(index(items, item, "list.remove(x): x not in list"), 1),
    pop(items: unknown[], at: unknown = -1) {
      if (items.length === 0) raise("IndexError", "pop from empty list");
      if (integer(at) >= items.length || integer(at) < -items.length) raise("IndexError", "pop index out of range");
      return items.splice(integer(at), 1)[0];
    },
    sort: (items: unknown[], key: undefined, reverse: unknown) => void refill(items, sorted(items, key, reverse)),
    reverse: (items: unknown[]) => void items.reverse(),
    clear: (items: unknown[]) => void refill(items, []),
    copy: list,
  };
}

function setMethods({ set }: Containers): Helpers {
  const combine = (operator: string) => (items: Set<unknown>, other: unknown) =>
    set(combined(operator, items, set(other)));
  return {
    add: (items: Set<unknown>, item: unknown) => void (findKey(items, item) ?? items.add(item)),
    discard: (items: Set<unknown>, item: unknown) => void items.delete((findKey(items, item) ?? { key: item }).key),
    remove: (items: Set<unknown>, item: unknown) =>
      void items.delete((findKey(items, item) ?? raise("KeyError", str(item))).key),
    update: (items: Set<unknown>, other: unknown) => void refill(items, combined("|", items, set(other))),
    union: combine("|"),
    intersection: combine("&"),
    difference: combine("-"),
    symmetric_difference: combine("^"),
    issubset: (items: Set<unknown>, other: unknown) => isSubset(items, set(other)),
    issuperset: (items: Set<unknown>, other: unknown) => isSubset(set(other), items),
    isdisjoint: (items: Set<unknown>, other: unknown) => combined("&", items, set(other)).length === 0,
    clear: (items: Set<unknown>) => items.clear(),
    copy: set,
  };
}

function dictMethods({ list, dict, record, item, deleteItem }: Containers): Helpers {
  return {
    keys: list,
    values: (entries: Dict) => list(entriesOf(entries).map(([, value]) => value)),
    items: (entries: Dict) => list(entriesOf(entries).map(list)),
    get(entries: Dict, key: unknown, fallback: unknown = null) {
      const found = findKey(entries, key);
      return found ? valueAt(entries, found.key) : fallback;
    },
    pop(entries: Dict, key: unknown, ...fallback: unknown[]) {
      if (fallback.length > 0 && !findKey(entries, key)) return fallback[0];
      const value = item(entries, key);
      deleteItem(entries, key);
      return value;
    },
    update: (entries: Dict, more: unknown) => void filled(entries, more),
    clear: (entries: Dict) => itemsOf(entries).forEach((key) => deleteItem(entries, key)),
    copy: (entries: Dict) => (isMap(entries) ? dict(entries) : record(entries)),
  };
}
