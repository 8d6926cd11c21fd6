/**
 * A JavaScript value as plain JSON. The same form travels between processes, is compared and is printed,
 * so the judge never holds an object that a submission built.
 */
export type Value = null | boolean | number | string | Value[] | Tagged;

export type Tagged =
  | { t: "undefined" | "hole" }
  /** Only the code that an exercise generates has a `source`. */
  | { t: "function"; source?: string }
  /** `number` is for what JSON lacks: NaN, the infinities and -0. `opaque` is a promise, an iterator and the like. */
  | { t: "bigint" | "symbol" | "date" | "regexp" | "opaque"; text: string }
  /** A node of a document, as `markupOf` writes it. */
  | { t: "markup"; text: string }
  /** In an expected value, one with `noise` counts as a fraction even if it is whole, and may be off by that much. */
  | { t: "number"; text: string; noise?: number }
  /** `parents` are the classes that it belongs to. The keys are its own fields. */
  | { t: "error"; name: string; text: string; parents?: string[]; keys?: string[]; items?: Value[] }
  | { t: "set"; items: Value[] }
  /** A typed array or a Buffer. */
  | { t: "typed"; name: string; items: Value[] }
  /** `dict` is a Python dict in an expected value: it stands for a Map or a plain object. */
  | { t: "map" | "dict"; keys: Value[]; items: Value[] }
  /** `name` is the class, absent for a plain object. A key that ends in `()` holds what that method gives. */
  | { t: "object"; name?: string; keys: string[]; items: Value[] }
  /** The container this many levels above. */
  | { t: "cycle"; up: number }
  /** What lay past the limits of size or depth. */
  | { t: "cut" };

export type Kind = "null" | "boolean" | "string" | "array" | Tagged["t"];

export const UNDEFINED: Value = { t: "undefined" };

/** A Map that has this property encodes as a `dict`. */
export const DICT_MARK: symbol = Symbol.for("assay.dict");

/** Ends the text of an `opaque` instance of which nothing can be seen. */
export const PRIVATE = "with only private fields";

export const MAX_DEPTH = 500;
/** A primitive costs 1, a string 1 more per 8 characters, and anything else 8. */
export const MAX_COST = 2_000_000;

export function isTagged(value: Value): value is Tagged {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function kindOf(value: Value): Kind {
  if (isTagged(value)) return value.t;
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : (typeof value as Kind);
}

export function numberOf(value: Value): number | undefined {
  if (typeof value === "number") return value;
  return isTagged(value) && value.t === "number" ? Number(value.text) : undefined;
}

/** The items of an array or a Set, or the values of a Map or an object. */
export function itemsOf(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  return isTagged(value) && "items" in value ? (value.items ?? []) : [];
}

export function keysOf(value: Value): Value[] {
  return isTagged(value) && "keys" in value ? (value.keys ?? []) : [];
}

/** Whether the value, or anything inside it, passes the test. */
export function contains(value: Value, test: (part: Value) => boolean): boolean {
  if (test(value)) return true;
  if (typeof value !== "object") return false;
  for (const item of itemsOf(value)) if (contains(item, test)) return true;
  if (isTagged(value)) for (const key of keysOf(value)) if (contains(key, test)) return true;
  return false;
}

/** The same container around other items. */
export function withItems(value: Value, items: Value[], keys: Value[] = keysOf(value)): Value {
  return isTagged(value) ? ({ ...value, items, ...("keys" in value && { keys }) } as Value) : items;
}

/** The same container with only some of its entries. */
export function withKeys(value: Value, keeps: (key: Value, item: Value) => boolean): Value {
  const [keys, items] = [keysOf(value), itemsOf(value)];
  const kept = [...keys.keys()].filter((index) => keeps(keys[index] as Value, items[index] as Value));
  if (kept.length === keys.length) return value;
  return withItems(
    value,
    kept.map((index) => items[index] as Value),
    kept.map((index) => keys[index] as Value),
  );
}

export function classOf(value: Value): string | undefined {
  return isTagged(value) && (value.t === "object" || value.t === "typed") ? value.name : undefined;
}

export function isNothing(value: Value): boolean {
  return value === null || kindOf(value) === "undefined";
}

export function isCut(value: Value): boolean {
  return contains(value, (part) => kindOf(part) === "cut");
}
