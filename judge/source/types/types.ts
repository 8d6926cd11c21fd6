/** What a TypeScript type says about the shape of a value. */
export type Type =
  | { kind: "unknown" | "null" | "undefined" | "function" }
  /** With `literals`, it is only those values. A BigInt's are its digits. */
  | { kind: "string" | "boolean" | "bigint"; literals?: Literal[] }
  /** `form` is known only for a number that Python notation wrote. */
  | { kind: "number"; form?: "int" | "float"; literals?: Literal[] }
  | { kind: "array" | "set" | "iterable" | "promise"; item: Type }
  | { kind: "tuple"; items: Type[] }
  /** An object with an `item` is a dictionary, such as a Record. `written` marks a dict that a transcript built. */
  | { kind: "map" | "object"; fields: ReadonlyMap<string, Type>; key?: Type; item?: Type; written?: true }
  | { kind: "instance"; name: string }
  | { kind: "union"; options: Type[] }
  /** A type inside itself, which unfolds on demand. */
  | { kind: "recursive"; unfold(): Type };

export type Literal = string | number | boolean;

export type PlainType = Exclude<Type, { kind: "union" | "recursive" }>;

export const UNKNOWN: Type = { kind: "unknown" };
export const STRING: Type = { kind: "string" };
export const NUMBER: Type = { kind: "number" };
export const BOOLEAN: Type = { kind: "boolean" };
export const VOID: Type = { kind: "undefined" };

export interface Parameter {
  /** Empty for a destructuring pattern. */
  name: string;
  type: Type;
  optional: boolean;
  rest: boolean;
  /** As written in the source. */
  typeText?: string;
  defaultText?: string;
}

export interface FunctionSignature {
  parameters: Parameter[];
  /** Without an annotation, what the return statements show. With overloads, the union over them. */
  returns: Type;
  returnsText?: string;
}

/** The alternatives of a type, with unions flattened. */
export function optionsOf(type: Type, depth = 0): PlainType[] {
  if (type.kind === "union") return type.options.flatMap((option) => optionsOf(option, depth));
  if (type.kind === "recursive") return depth > 2 ? [] : optionsOf(type.unfold(), depth + 1);
  return [type];
}

/** A union of nothing is the type of the items of an empty list. */
export function unionOf(types: readonly Type[]): Type {
  const distinct = new Map<unknown, Type>();
  for (const type of types.flatMap((one) => (one.kind === "union" ? one.options : [one]))) {
    const simple = !("item" in type || "items" in type || "fields" in type || "unfold" in type);
    const key = simple ? JSON.stringify({ ...type, literals: undefined }) : type;
    distinct.set(key, withLiteralsOf(distinct.get(key) ?? type, type));
  }
  const options = [...distinct.values()];
  return options.length === 1 && options[0] ? options[0] : { kind: "union", options };
}

/** `"a" | "b"` is one string with two literals, and `"a" | string` is any string. */
function withLiteralsOf(known: Type, added: Type): Type {
  if (!("literals" in known) || !known.literals) return known;
  return "literals" in added && added.literals
    ? { ...known, literals: [...new Set([...known.literals, ...added.literals])] }
    : added;
}

export function allows(type: Type, kind: Type["kind"]): boolean {
  return optionsOf(type).some((option) => option.kind === kind);
}
