import { types } from "node:util";
import { DICT_MARK, MAX_COST, MAX_DEPTH, PRIVATE, UNDEFINED, type Value } from "./value.ts";

const CUT: Value = { t: "cut" };
const CONTAINER_COST = 8;

/**
 * Encodes any value, from any realm, within bounds. It tells kinds apart by their internal slots and reads them
 * with its own realm's methods, so a changed prototype does not change what is reported.
 */
export function encode(value: unknown, standIn?: (object: object) => Value | undefined): Value {
  return new Encoder(standIn).encode(value);
}

class Encoder {
  private budget = MAX_COST;
  private readonly ancestors: object[] = [];

  constructor(private readonly standIn?: (object: object) => Value | undefined) {}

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
        return value === null ? null : (this.standIn?.(value) ?? this.guarded(value));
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
    const own = Object.keys(value);
    const fields = name !== undefined && own.length === 0 ? gettersOf(value) : own;
    if (fields.length === 0 && name !== undefined && hasPrivateFields(value))
      return this.described("opaque", `${name} ${PRIVATE}`);
    const { keys, items } = this.entries(fields, (key) => Reflect.get(value, key));
    const names = keys.map((key) => (typeof key === "string" ? key : "…"));
    return name === undefined ? { t: "object", keys: names, items } : { t: "object", name, keys: names, items };
  }

  private builtIn(value: object, name: string): Value | undefined {
    if (types.isDate(value)) return this.described("date", Date.prototype.toJSON.call(value) ?? "invalid");
    if (types.isRegExp(value)) return this.described("regexp", RegExp.prototype.toString.call(value));
    if (types.isTypedArray(value)) return { t: "typed", name, items: this.list(value) };
    if (types.isAnyArrayBuffer(value)) return { t: "typed", name, items: this.list(new Uint8Array(value)) };
    if (types.isPromise(value)) return this.described("opaque", "Promise");
    if (types.isNativeError(value)) {
      const text = this.encode(String(value.message));
      return typeof text === "string" ? { t: "error", name: String(value.name).slice(0, 100), text } : CUT;
    }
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

/** For an instance that keeps its fields private, these are what can be seen of it. */
function gettersOf(value: object): string[] {
  const names = new Set<string>();
  for (const prototype of classPrototypes(value)) {
    for (const [key, { get }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) if (get) names.add(key);
  }
  return [...names];
}

function hasPrivateFields(value: object): boolean {
  return classPrototypes(value).some((prototype) =>
    /this\.#/.test(Function.prototype.toString.call(prototype.constructor)),
  );
}

function classPrototypes(value: object): object[] {
  const chain: object[] = [];
  for (let next: unknown = Object.getPrototypeOf(value); next && chain.length < 20; next = Object.getPrototypeOf(next))
    chain.push(next as object);
  return chain.slice(0, -1);
}

/** Undefined for a plain object, with or without a prototype. */
function className(value: object): string | undefined {
  const prototype: unknown = Object.getPrototypeOf(value);
  if (typeof prototype !== "object" || prototype === null) return undefined;
  const name: unknown = prototype.constructor?.name;
  if (name !== "Object") return typeof name === "string" ? name.slice(0, 100) : "";
  // Iterators and generators have no constructor of their own.
  return Symbol.toStringTag in value ? "" : undefined;
}
