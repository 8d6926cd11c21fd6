import type { Pattern } from "../../model/plan.ts";
import { encode } from "../../values/encode.ts";
import { quote } from "../../values/print.ts";
import { UNDEFINED, type Value } from "../../values/value.ts";
import { NotationError } from "../notation.ts";

/** A value of a suite, with as much of TESTed's type as JavaScript can tell apart. */
export type Literal =
  /** An `int64` is passed as a BigInt, but a number matches it too. */
  | { type: "integer" | "int64" | "bigint"; value: bigint }
  | { type: "real"; value: number }
  | { type: "text"; value: string }
  | { type: "boolean"; value: boolean }
  | { type: "nothing" | "null" | "undefined" }
  | { type: "sequence" | "set"; items: Literal[] }
  | { type: "map" | "dictionary" | "object"; keys: Literal[]; items: Literal[] }
  /** A call or a name, which has no value yet. */
  | { type: "code"; javascript: string };

export type TypeName = Exclude<Literal["type"], "code">;

const ALIASES: Record<TypeName, string> = {
  integer: "int8 uint8 int16 uint16 int32 uint32",
  int64: "uint64",
  bigint: "",
  real: "single_precision double_precision double_extended",
  text: "char string",
  boolean: "",
  nothing: "",
  null: "",
  undefined: "",
  sequence: "array list tuple",
  set: "",
  map: "",
  dictionary: "",
  object: "",
};
const TYPES = new Map(
  Object.entries(ALIASES).flatMap(([type, aliases]) =>
    [type, ...(aliases.match(/\w+/g) ?? [])].map((name) => [name, type as TypeName]),
  ),
);

/** The type that a tag or a cast names. */
export function typeNamed(name: string): TypeName | undefined {
  if (name === "fixed_precision") throw new NotationError("JavaScript has no fixed_precision numbers");
  return TYPES.get(name);
}

/** The same value under another type, or without a value an empty one. Undefined if they do not go together. */
export function cast(type: TypeName, literal?: Literal): Literal | undefined {
  const value = literal && "value" in literal ? literal.value : undefined;
  const isNumber = typeof value === "bigint" || typeof value === "number";
  const isEmpty = !literal || ("items" in literal && literal.items.length === 0);
  switch (type) {
    case "integer":
    case "int64":
    case "bigint":
      return typeof value === "bigint" || (isNumber && Number.isInteger(value))
        ? { type, value: BigInt(value) }
        : undefined;
    case "real":
      return isNumber ? { type, value: Number(value) } : undefined;
    case "text":
    case "boolean":
      return literal?.type === type ? literal : undefined;
    case "sequence":
    case "set":
      if (isEmpty) return { type, items: [] };
      return "items" in literal && !("keys" in literal) ? { type, items: literal.items } : undefined;
    case "map":
    case "dictionary":
    case "object":
      if (isEmpty) return { type, keys: [], items: [] };
      return "keys" in literal ? { ...literal, type } : undefined;
    default:
      return literal?.type === "nothing" ? { type } : undefined;
  }
}

export function sourceOf(literal: Literal): string {
  if ("keys" in literal) {
    const pairs = literal.keys.map((key, index) => {
      const [name, item] = [sourceOf(key), sourceOf(literal.items[index] as Literal)];
      if (literal.type !== "object") return `[${name}, ${item}]`;
      return `${key.type === "text" ? name.replace(/^"([a-z]\w*)"$/i, "$1") : `[${name}]`}: ${item}`;
    });
    if (pairs.length === 0) return literal.type === "object" ? "{}" : "new Map()";
    return literal.type === "object" ? `{ ${pairs.join(", ")} }` : `new Map([${pairs.join(", ")}])`;
  }
  if ("items" in literal) {
    const list = `[${literal.items.map(sourceOf).join(", ")}]`;
    return literal.type === "set" ? `new Set(${list === "[]" ? "" : list})` : list;
  }
  if (literal.type === "code") return literal.javascript;
  if (literal.type === "text") return quote(literal.value);
  if (!("value" in literal)) return literal.type === "undefined" ? "undefined" : "null";
  if (Object.is(literal.value, -0)) return "-0";
  return `${literal.value}${literal.type === "int64" || literal.type === "bigint" ? "n" : ""}`;
}

export interface Expectation {
  pattern: Pattern;
  /** One value that the pattern stands for, to show. */
  value: Value;
}

export function expectationOf(literal: Literal): Expectation {
  const exactly = (value: Value): Expectation => ({ pattern: { is: "exactly", value }, value });
  switch (literal.type) {
    case "code":
      throw new NotationError("an expected value cannot hold a name or a call", {
        remedy: "Write the value itself, and a string in quotes.",
      });
    case "integer":
    case "int64": {
      const digits = String(literal.value);
      const value = String(Number(digits)) === digits ? Number(digits) : encode(literal.value);
      return { pattern: { is: "integer", digits }, value };
    }
    case "real":
      return { pattern: { is: "real", value: encode(literal.value) }, value: encode(literal.value) };
    case "nothing":
      return { pattern: { is: "nothing" }, value: null };
    case "null":
      return exactly(null);
    case "undefined":
      return exactly(UNDEFINED);
    case "sequence":
    case "set": {
      const isSet = literal.type === "set";
      const { patterns, values } = partsOf(literal.items, isSet ? literal.items : undefined);
      return {
        pattern: { is: isSet ? "set" : "list", items: patterns },
        value: isSet ? { t: "set", items: values } : values,
      };
    }
    case "map":
    case "dictionary":
    case "object":
      return entriesOf(literal);
    default:
      return exactly(encode(literal.value));
  }
}

function entriesOf(literal: Extract<Literal, { keys: unknown }>): Expectation {
  const [keys, items] = [partsOf(literal.keys, literal.keys), partsOf(literal.items, literal.keys)];
  const isTextual = literal.keys.every(({ type }) => type === "text");
  if (literal.type === "object" && !isTextual) throw new NotationError("the keys of an object must be strings");
  const as = literal.type === "object" ? "object" : literal.type === "map" && isTextual ? "either" : "map";
  const value: Value =
    as === "object"
      ? { t: "object", keys: keys.values.map(String), items: items.values }
      : { t: as === "map" ? "map" : "dict", keys: keys.values, items: items.values };
  return { pattern: { is: "entries", as, keys: keys.patterns, items: items.patterns }, value };
}

/** Of the parts that have equal keys, only the last is kept. */
function partsOf(literals: Literal[], keys: Literal[] | undefined): { patterns: Pattern[]; values: Value[] } {
  const kept = keys
    ? [...new Map(keys.map((key, index) => [sourceOf(key), literals[index] as Literal])).values()]
    : literals;
  const parts = kept.map(expectationOf);
  return { patterns: parts.map(({ pattern }) => pattern), values: parts.map(({ value }) => value) };
}
