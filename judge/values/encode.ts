import { types } from "node:util";
import {
  className,
  classNames,
  copyOf,
  errorFields,
  gettersOf,
  hasPrivateFields,
  LACKING,
  readMember,
} from "./classes.ts";
import { THROWS, isPublic, membersOf, type Members, type MembersByClass } from "./members.ts";
import {
  isNothing,
  numberOf,
  contains,
  DICT_MARK,
  kindOf,
  MAX_COST,
  MAX_DEPTH,
  PRIVATE,
  UNDEFINED,
  type Value,
} from "./value.ts";

const CUT: Value = { t: "cut" };
const CONTAINER_COST = 8;
/** For what one getter or method computes. More than that is not compared. */
const DERIVED_COST = 20_000;

export interface EncodeOptions {
  /** For the instances of these classes, in place of their own fields. */
  members?: MembersByClass | undefined;
  standIn?(object: object): Value | undefined;
}

/**
 * Encodes any value, from any realm, within bounds. It tells kinds apart by their internal slots and reads them
 * with its own realm's methods, so a changed prototype does not change what is reported.
 */
export function encode(value: unknown, options: EncodeOptions = {}): Value {
  return new Encoder(options).encode(value);
}

class Encoder {
  private budget = MAX_COST;
  private ancestors: object[] = [];
  private isInDerived = false;

  constructor(private readonly options: EncodeOptions) {}

  encode(value: unknown): Value {
    this.budget--;
    switch (typeof value) {
      case "string":
        this.budget -= value.length >>> 3;
        return this.budget < 0 ? CUT : value;
      case "number":
        if (Object.is(value, -0)) return { t: "number", text: "-0" };
        return Number.isFinite(value) ? value : { t: "number", text: String(value) };
      case "boolean":
        return value;
      case "object":
        return value === null ? null : (this.options.standIn?.(value) ?? this.guarded(value));
      case "bigint":
        return this.described("bigint", String(value));
      case "symbol":
        return this.described("symbol", String(value).slice("Symbol(".length, -1));
      case "function":
        return { t: "function" };
      case "undefined":
        return UNDEFINED;
    }
  }

  private described(t: "bigint" | "symbol" | "date" | "regexp" | "opaque", text: string): Value {
    this.budget -= CONTAINER_COST + (text.length >>> 3);
    return this.budget < 0 ? CUT : { t, text };
  }

  private guarded(value: object): Value {
    this.budget -= CONTAINER_COST - 1;
    const index = this.ancestors.lastIndexOf(value);
    if (index >= 0) return { t: "cycle", up: this.ancestors.length - index };
    if (this.ancestors.length >= MAX_DEPTH) return CUT;
    this.ancestors.push(value);
    try {
      return this.object(value);
    } catch {
      return this.described("opaque", "a value that throws when read");
    } finally {
      this.ancestors.pop();
    }
  }

  private object(value: object): Value {
    if (Array.isArray(value)) return this.list(value);
    if (types.isSet(value)) return { t: "set", items: this.all(Set.prototype.values.call(value)) };
    if (types.isMap(value)) {
      const t = DICT_MARK in value ? "dict" : "map";
      return { t, ...this.entries(Map.prototype.keys.call(value), (key) => Map.prototype.get.call(value, key)) };
    }
    const name = className(value);
    if (name !== undefined) {
      const builtIn = this.builtIn(value, name);
      if (builtIn !== undefined) return builtIn;
    }
    const members = membersOf(this.options.members, name);
    const seen = members && this.instance(value, name as string, members);
    if (seen) return seen;
    const own = Object.keys(value);
    const fields = name !== undefined && own.length === 0 ? gettersOf(value) : own;
    if (fields.length === 0 && name !== undefined && hasPrivateFields(value))
      return this.described("opaque", `${name} ${PRIVATE}`);
    const { keys, items } = this.entries(fields, (key) => Reflect.get(value, key));
    const names = keys.map((key) => (typeof key === "string" ? key : "…"));
    return name === undefined ? { t: "object", keys: names, items } : { t: "object", name, keys: names, items };
  }

  /** Undefined when the reference makes nothing of it public. */
  private instance(value: object, name: string, { fields, optional, derived, hidden }: Members): Value | undefined {
    const isField = (key: string): boolean => isPublic(key, hidden) && typeof Reflect.get(value, key) !== "function";
    const wanted = new Set([...fields, ...(hidden ? Object.keys(value).filter(isField) : []), ...optional]);
    if (wanted.size === 0) return undefined;
    const [keys, items]: [string[], Value[]] = [[], []];
    // In a list or a tree, the first node's methods already cover the others.
    const isNested = this.ancestors.some((outer) => outer !== value && className(outer) === name);
    for (const key of wanted) {
      if (isNested && derived.includes(key) && wanted.size > derived.length) continue;
      const item = derived.includes(key) ? this.derived(value, key, !hidden) : this.member(value, key);
      // What the reference itself cannot give is no part of what it promises.
      if (item === undefined || (hidden && optional.includes(key) && contains(item, isUnreadable))) continue;
      if (hidden && derived.includes(key) && (isNothing(item) || contains(item, isGarbled))) continue;
      keys.push(key);
      items.push(item);
    }
    return { t: "object", name, keys, items };
  }

  private member(value: object, key: string, onlyPrimitive = false): Value | undefined {
    try {
      const found = readMember(value, key);
      return found === LACKING || (onlyPrimitive && Object(found) === found) ? undefined : this.encode(found);
    } catch {
      return this.described("opaque", key.endsWith("()") ? THROWS : "a getter that throws");
    }
  }

  /** A method such as `negated()` gives an instance that has that method again, so only one level is followed. */
  private derived(value: object, key: string, mayChangeIt: boolean): Value | undefined {
    const { budget, isInDerived, ancestors } = this;
    if (budget <= 0) return CUT;
    const granted = (this.budget = Math.min(budget, DERIVED_COST));
    // Whether a method gives the instance itself or an equal one makes no difference.
    [this.isInDerived, this.ancestors] = [true, []];
    const changed = mayChangeIt && !isInDerived && key.endsWith("()") ? resultIfChanging(value, key) : undefined;
    const item = !changed
      ? this.member(value, key, isInDerived)
      : changed.result === undefined
        ? undefined
        : this.encode(changed.result);
    [this.isInDerived, this.ancestors] = [isInDerived, ancestors];
    this.budget = budget - (this.budget > 0 ? granted - this.budget : DERIVED_COST);
    return item;
  }

  private error(error: Error): Value {
    const text = this.encode(String(error.message));
    if (typeof text !== "string") return CUT;
    const name = String(error.name).slice(0, 100);
    const parents = classNames(error).filter((parent) => parent !== name);
    const keys = errorFields(error);
    const items = keys.map((key) => this.member(error, key) ?? UNDEFINED);
    return { t: "error", name, text, ...(parents.length > 0 && { parents }), ...(keys.length > 0 && { keys, items }) };
  }

  private builtIn(value: object, name: string): Value | undefined {
    if (types.isDate(value)) return this.described("date", Date.prototype.toJSON.call(value) ?? "invalid");
    if (types.isRegExp(value)) return this.described("regexp", RegExp.prototype.toString.call(value));
    if (types.isTypedArray(value)) return { t: "typed", name, items: this.list(value) };
    if (types.isAnyArrayBuffer(value)) return { t: "typed", name, items: this.list(new Uint8Array(value)) };
    if (types.isPromise(value)) return this.described("opaque", "Promise");
    if (types.isNativeError(value)) return this.error(value);
    const tag = Object.prototype.toString.call(value).slice("[object ".length, -1);
    if (types.isBoxedPrimitive(value))
      return { t: "object", name, keys: ["value"], items: [this.encode(value.valueOf())] };
    if (tag === "URL" || tag === "URLSearchParams")
      return { t: "object", name, keys: ["text"], items: [this.encode(String(value))] };
    return /Iterator|Generator|^Weak|^DataView$/.test(tag) ? this.described("opaque", tag) : undefined;
  }

  private list(list: ArrayLike<unknown>): Value[] {
    const items: Value[] = [];
    for (let index = 0, length = list.length; index < length; index++) {
      if (this.budget <= 0) return [...items, CUT];
      const item = list[index];
      if (item === undefined) this.budget -= CONTAINER_COST;
      items.push(item === undefined && !(index in list) ? { t: "hole" } : this.encode(item));
    }
    return items;
  }

  private all(members: Iterable<unknown>): Value[] {
    const items: Value[] = [];
    for (const member of members) {
      if (this.budget <= 0) return [...items, CUT];
      items.push(this.encode(member));
    }
    return items;
  }

  private entries<Key>(all: Iterable<Key>, read: (key: Key) => unknown): { keys: Value[]; items: Value[] } {
    const keys: Value[] = [];
    const items: Value[] = [];
    for (const key of all) {
      if (this.budget <= 0) return { keys: [...keys, CUT], items: [...items, CUT] };
      keys.push(this.encode(key));
      try {
        items.push(this.encode(read(key)));
      } catch {
        items.push(this.described("opaque", "a getter that throws"));
      }
    }
    return { keys, items };
  }
}

/** A submission's method may change the instance where the reference's does not. No later step may notice that. */
function resultIfChanging(value: object, method: string): { result: unknown } | undefined {
  try {
    const copy = copyOf(value);
    if (!copy) return undefined;
    const state = (): string => JSON.stringify(encode({ ...copy }));
    const before = state();
    const result = readMember(copy, method);
    return state() === before ? undefined : { result };
  } catch {
    return undefined;
  }
}

/** The mean of nothing is NaN in one right solution, and 0 or an exception in another. */
export function isGarbled(part: Value): boolean {
  return !Number.isFinite(numberOf(part) ?? 0);
}

function isUnreadable(part: Value): boolean {
  return ["opaque", "function", "cut"].includes(kindOf(part));
}
