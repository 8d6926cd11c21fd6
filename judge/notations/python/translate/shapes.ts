import { UNKNOWN, allows, optionsOf, unionOf, type PlainType, type Type } from "../../../source/types/types.ts";
import type { Look } from "../runtime/text.ts";

export const INT: Type = { kind: "number", form: "int" };
export const FLOAT: Type = { kind: "number", form: "float" };
export const NONE: Type = { kind: "null" };

export const listOf = (item: Type): Type => ({ kind: "array", item });
export const setOf = (item: Type): Type => ({ kind: "set", item });
export const tupleOf = (...items: Type[]): Type => ({ kind: "tuple", items });

export type Shape = Exclude<PlainType["kind"], "tuple">;

/** The alternatives other than None. */
export function present(type: Type): PlainType[] {
  return optionsOf(type).filter(({ kind }) => kind !== "null" && kind !== "undefined");
}

/** The one way to use a value of this type, if there is one. */
export function shapeOf(type: Type): Shape {
  const shapes = new Set(present(type).map(({ kind }) => (kind === "tuple" ? "array" : kind)));
  if (shapes.size === 1) return [...shapes][0] ?? "unknown";
  return shapes.size > 1 && [...shapes].every((shape) => /array|set|iterable/.test(shape)) ? "iterable" : "unknown";
}

export const isDictShape = (shape: Shape): boolean => shape === "map" || shape === "object";

export function isScalar(type: Type): boolean {
  const options = optionsOf(type);
  return options.length > 0 && options.every(({ kind }) => /string|number|bigint|boolean|null|undefined/.test(kind));
}

export function isVoid(type: Type): boolean {
  return allows(type, "undefined") && optionsOf(type).every(({ kind }) => kind === "undefined");
}

export function hasForm(type: Type, form: "int" | "float"): boolean {
  const options = present(type);
  return options.length > 0 && options.every((option) => option.kind === "number" && option.form === form);
}

export const wantsBigInt = (type: Type): boolean => allows(type, "bigint") && !allows(type, "number");

/** The type of `value[key]`; without a key, of any item. */
export function partOf(type: Type, key?: string | number): Type {
  const parts = present(type).flatMap((option): Type[] => {
    if (option.kind === "tuple") return typeof key === "number" ? option.items.slice(key).slice(0, 1) : option.items;
    if ("fields" in option) {
      const field = key === undefined ? undefined : option.fields.get(String(key));
      return field ? [field] : option.item ? [option.item] : key === undefined ? [...option.fields.values()] : [];
    }
    if ("item" in option) return [option.item];
    return option.kind === "string"
      ? [option]
      : option.kind === "unknown" || option.kind === "instance"
        ? [UNKNOWN]
        : [];
  });
  return unionOf(parts);
}

/** What a `for` loop gets: a dict gives its keys. */
export function memberOf(type: Type): Type {
  return unionOf(
    present(type).map((option) => ("fields" in option ? (option.key ?? { kind: "string" }) : partOf(option))),
  );
}

export function hasNumberKeys(type: Type): boolean {
  const dicts = present(type).filter((option) => "fields" in option);
  return dicts.length > 0 && shapeOf(memberOf(unionOf(dicts))) === "number";
}

/** Records that a transcript put something in a container. Types are shared, as the containers are. */
export function widen(type: Type, item: Type, key?: Type): void {
  if (type.kind === "array" || type.kind === "set") type.item = unionOf([type.item, item]);
  if (!("written" in type)) return;
  Object.assign(type, { fields: new Map(), item: unionOf([partOf(type), item]) });
  if (key) type.key = unionOf([memberOf(type), key]);
}

/** Undefined when the value itself says all that printing needs. */
export function lookOf(type: Type, depth = 0): Look | undefined {
  if (depth > 5 || present(type).length === 0) return undefined;
  const only = (kinds: RegExp): Type => unionOf(present(type).filter(({ kind }) => kinds.test(kind)));
  const inner = (part: Type): Look | undefined => lookOf(part, depth + 1);
  const lengths = present(only(/array|tuple/)).map((option) => (option.kind === "tuple" ? option.items.length : NaN));
  const length = lengths.reduce((a, b) => Math.max(a, b), -1);
  const look: Look = {
    float: hasForm(only(/number/), "float") || undefined,
    tuple: length >= 0 ? Array.from({ length }, (_, at) => inner(partOf(only(/tuple/), at)) ?? {}) : undefined,
    item: inner(partOf(only(/array|set|map|object/))),
    key: inner(memberOf(only(/map|object/))),
    numberKeys: hasNumberKeys(type) || undefined,
  };
  return Object.values(look).some(Boolean) ? look : undefined;
}
