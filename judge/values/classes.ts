import { types } from "node:util";
import { ITERATOR } from "./members.ts";

// What can be seen of an object's class, whatever its realm.

/** For an instance that keeps its fields private, these are what can be seen of it. */
export function gettersOf(value: object): string[] {
  const names = new Set<string>();
  for (const prototype of classPrototypes(value)) {
    for (const [key, { get }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) if (get) names.add(key);
  }
  return [...names];
}

export function hasPrivateFields(value: object): boolean {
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
export function className(value: object): string | undefined {
  const prototype: unknown = Object.getPrototypeOf(value);
  if (typeof prototype !== "object" || prototype === null) return undefined;
  const name: unknown = prototype.constructor?.name;
  if (name !== "Object") return typeof name === "string" ? name.slice(0, 100) : "";
  // Iterators and generators have no constructor of their own.
  return Symbol.toStringTag in value ? "" : undefined;
}

/** The names of its class and of the classes above that, up to but without `Object`. */
export function classNames(value: object): string[] {
  return classPrototypes(value).map((prototype) => String(prototype.constructor?.name).slice(0, 100));
}

export const LACKING: unique symbol = Symbol("lacking");

const MAX_COPIED = 5000;
const MAX_YIELDED = 20_000;

/** Reads a field or a getter, or calls a method that takes no arguments. What `Object` gives every value is lacking. */
export function readMember(value: object, member: string): unknown {
  const name = member.replace(/\(\)$/, "");
  const key = name === ITERATOR ? Symbol.iterator : name;
  if (![value, ...classPrototypes(value)].some((holder) => Object.hasOwn(holder, key))) return LACKING;
  const found: unknown = Reflect.get(value, key);
  if (name === member) return typeof found === "function" ? LACKING : found;
  return typeof found === "function" && found.length === 0 ? drained(Reflect.apply(found, value, [])) : LACKING;
}

/** An iterator counts as the array of what it yields. */
function drained(result: unknown): unknown {
  const isIterator =
    typeof (result as Iterator<unknown> | undefined)?.next === "function" && !className(result as object);
  if (!isIterator) return result;
  const items: unknown[] = [];
  for (let step = (result as Iterator<unknown>).next(); !step.done; step = (result as Iterator<unknown>).next())
    if (items.push(step.value) > MAX_YIELDED) return LACKING;
  return items;
}

/** A deep copy of all that can be reached without `#private` fields. Undefined for one that is too large. */
export function copyOf(root: object): object | undefined {
  const copies = new Map<unknown, object>();
  const copy = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null || types.isProxy(value)) return value;
    const shell = Array.isArray(value)
      ? []
      : types.isMap(value)
        ? new Map()
        : types.isSet(value)
          ? new Set()
          : undefined;
    if (!shell && Object.prototype.toString.call(value) !== "[object Object]") return value;
    if (!copies.has(value)) copies.set(value, Object.setPrototypeOf(shell ?? {}, Object.getPrototypeOf(value)));
    return copies.get(value);
  };
  copy(root);
  let size = 0;
  for (const [value, target] of copies as Map<object, object>) {
    size += Array.isArray(value) ? value.length : types.isMap(value) || types.isSet(value) ? value.size : 1;
    if (size > MAX_COPIED) return undefined;
    if (types.isMap(value)) for (const [key, item] of value) Map.prototype.set.call(target, copy(key), copy(item));
    if (types.isSet(value)) for (const item of value) Set.prototype.add.call(target, copy(item));
    for (const [key, field] of Object.entries(Object.getOwnPropertyDescriptors(value)))
      Object.defineProperty(target, key, "value" in field ? { ...field, value: copy(field.value) } : field);
  }
  return copies.get(root);
}

/** What code gave an error to carry. Those of Node's own errors say how Node works, and not what was promised. */
export function errorFields(error: Error): string[] {
  const { code, errno } = error as NodeJS.ErrnoException;
  if (errno !== undefined || String(code).startsWith("ERR_")) return [];
  const own = [...Object.keys(error), ...gettersOf(error), ...(Object.hasOwn(error, "cause") ? ["cause"] : [])];
  return [...new Set(own)].filter((key) => !["name", "message", "stack"].includes(key)).slice(0, 100);
}
