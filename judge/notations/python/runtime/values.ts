import { types } from "node:util";

const raised = new WeakSet<object>();

/** Raises the exception that Python would. `pythonHelpers` moves it to the submission's realm. */
export function raise(name: string, message: string): never {
  const error = Object.assign(new Error(message), { name });
  raised.add(error);
  throw error;
}

export const isPythonError = (error: unknown): error is Error => raised.has(error as object);

export type Dict = Map<unknown, unknown> | Record<string, unknown>;
export type Numeric = number | bigint | boolean;

export const isNone = (value: unknown): value is null | undefined => value === null || value === undefined;
export const isList = (value: unknown): value is unknown[] => Array.isArray(value) || types.isTypedArray(value);
export const isSet = (value: unknown): value is Set<unknown> => types.isSet(value);
export const isMap = (value: unknown): value is Map<unknown, unknown> => types.isMap(value);
export const isDict = (value: unknown): value is Dict => isMap(value) || isPlainObject(value);
export const isObject = (value: unknown): value is Record<PropertyKey, unknown> => Object(value) === value;

export function isNumeric(value: unknown): value is Numeric {
  return typeof value === "number" || typeof value === "bigint" || typeof value === "boolean";
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null || Symbol.iterator in value) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** In JavaScript's words, because students read it. */
export function describe(value: unknown): string {
  if (isNone(value)) return String(value);
  if (typeof value !== "object") return `a ${typeof value}`;
  if (Array.isArray(value)) return "an array";
  return isPlainObject(value) ? "an object" : `a ${value.constructor?.name}`;
}

/** Calls the first of these methods that an instance has: JavaScript's counterpart of a special method. */
export function viaMethod(value: unknown, names: string[], ...values: unknown[]): { result: unknown } | undefined {
  const method = isObject(value) && names.map((name) => value[name]).find((found) => typeof found === "function");
  return method ? { result: Reflect.apply(method, value, values) } : undefined;
}

export function iterate(value: unknown): Iterable<unknown> {
  if (typeof value === "string") return value;
  if (isMap(value)) return value.keys();
  if (isObject(value)) {
    if (Symbol.iterator in value) return value as unknown as Iterable<unknown>;
    if (typeof value.next === "function") return { [Symbol.iterator]: () => value as unknown as Iterator<unknown> };
    if (isPlainObject(value)) return Object.keys(value).map((key) => keyIn(value, key));
  }
  return raise("TypeError", `${describe(value)} is not iterable`);
}

export const itemsOf = (value: unknown): unknown[] => Array.from(iterate(value));
export const entriesOf = (dict: Dict): [unknown, unknown][] =>
  isMap(dict) ? [...dict] : Object.entries(dict).map(([key, item]) => [keyIn(dict, key), item]);

/** The plain objects whose keys stand for numbers. */
export const numberKeyed = new WeakSet<object>();

function keyIn(object: object, key: string): string | number {
  return numberKeyed.has(object) && String(Number(key)) === key && Number.isFinite(Number(key)) ? Number(key) : key;
}

export function len(value: unknown): number {
  if (isList(value)) return value.length;
  if (isSet(value) || isMap(value)) return value.size;
  if (typeof value === "string" || isPlainObject(value)) return itemsOf(value).length;
  const size = viaMethod(value, ["size", "length"])?.result ?? (isObject(value) && (value.size ?? value.length));
  return typeof size === "number" ? size : raise("TypeError", `${describe(value)} has no length`);
}

export function truthy(value: unknown): boolean {
  if (isList(value) || isSet(value) || isDict(value)) return len(value) > 0;
  return Number.isNaN(value) || Boolean(value);
}

/** The key under which a Set or a dict holds `key`. Tuples are found by value. */
export function findKey(container: Set<unknown> | Dict, key: unknown): { key: unknown } | undefined {
  if (!isSet(container) && !isMap(container)) {
    return !isObject(key) && Object.hasOwn(container, String(key)) ? { key: String(key) } : undefined;
  }
  if (container.has(key)) return { key };
  if (isObject(key)) {
    for (const candidate of container.keys()) if (equal(candidate, key)) return { key: candidate };
    return undefined;
  }
  const twin = equalPrimitives(key).find((candidate) => container.has(candidate));
  return twin === undefined ? undefined : { key: twin };
}

function equalPrimitives(key: unknown): unknown[] {
  if (!isNumeric(key) || !Number.isInteger(Number(key))) return [];
  return [Number(key), BigInt(key), Boolean(key)].filter((candidate) => equal(candidate, key));
}

export function valueAt(dict: Dict, key: unknown): unknown {
  return isMap(dict) ? dict.get(key) : dict[String(key)];
}

export function isSubset(a: Set<unknown>, b: Set<unknown>): boolean {
  return [...a].every((item) => findKey(b, item));
}

export function equal(a: unknown, b: unknown): boolean {
  if (a === b || (isNone(a) && isNone(b))) return true;
  if (isNumeric(a) && isNumeric(b)) return order(a, b) === 0;
  if (!isObject(a) || !isObject(b)) return false;
  if (isList(a) && isList(b)) return a.length === b.length && Array.from(a).every((item, at) => equal(item, b[at]));
  if (isSet(a) && isSet(b)) return a.size === b.size && isSubset(a, b) && isSubset(b, a);
  // An object's keys are strings, so it is the one to search in.
  if (isDict(a) && isDict(b)) return isMap(a) ? sameEntries(a, b) : sameEntries(b, a);
  if (Object.getPrototypeOf(a) !== Object.getPrototypeOf(b) || typeof a === "function") return false;
  if (types.isDate(a) && types.isDate(b)) return a.getTime() === b.getTime();
  const own = viaMethod(a, ["equals"], b);
  if (own) return Boolean(own.result);
  // With only private fields, nothing but the text tells two instances apart.
  if (Object.keys(a).length === 0) return hasOwnText(a) && String(a) === String(b);
  return sameEntries({ ...(a as object) }, { ...(b as object) });
}

export function hasOwnText(value: object): boolean {
  const { toString } = value;
  return typeof toString === "function" && !/^\[object \w+\]$/.test(String(toString.call(value)));
}

function sameEntries(a: Dict, b: Dict): boolean {
  const same = ([key, item]: [unknown, unknown]): boolean => {
    const found = findKey(b, key);
    return found !== undefined && equal(item, valueAt(b, found.key));
  };
  return len(a) === len(b) && entriesOf(a).every(same);
}

/** Negative, zero or positive; NaN when a number is. */
export function order(a: unknown, b: unknown): number {
  if (isNumeric(a) && isNumeric(b)) return a < b ? -1 : a > b ? 1 : a <= b ? 0 : NaN;
  if (typeof a === "string" && typeof b === "string") {
    let at = 0;
    while (at < a.length && a[at] === b[at]) at++;
    return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
  }
  if (isList(a) && isList(b)) {
    const at = a.findIndex((item, index) => index < b.length && !equal(item, b[index]));
    return at < 0 ? a.length - b.length : order(a[at], b[at]);
  }
  return raise("TypeError", `cannot order ${describe(a)} and ${describe(b)}`);
}

export function integer(value: unknown): number {
  if (isNumeric(value) && Number.isInteger(Number(value))) return Number(value);
  return raise("TypeError", `expected an integer, not ${typeof value === "number" ? value : describe(value)}`);
}

export function numeric(value: unknown): number | bigint {
  if (!isNumeric(value)) return raise("TypeError", `expected a number, not ${describe(value)}`);
  return typeof value === "boolean" ? Number(value) : value;
}

/** An integer is a BigInt only where a number would lose digits. */
export function narrowed(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}
