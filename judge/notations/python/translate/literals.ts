import { NUMBER, UNKNOWN, allows, optionsOf, unionOf, type Type } from "../../../source/types/types.ts";
import { quote } from "../../../values/print.ts";
import { onIntegers } from "../runtime/arithmetic.ts";
import { floatText } from "../runtime/text.ts";
import type { Entry, Expression } from "../syntax/ast.ts";
import type { Context } from "./context.ts";
import { dictKind } from "./conversion.ts";
import {
  FLOAT,
  INT,
  NONE,
  hasForm,
  hasNumberKeys,
  isScalar,
  listOf,
  memberOf,
  partOf,
  setOf,
  shapeOf,
  tupleOf,
  wantsBigInt,
} from "./shapes.ts";
import { both, entries, helper, iterable, refuse, term, type Term } from "./term.ts";

export function none(wanted: Type): Term {
  const isUndefined = allows(wanted, "undefined") && !allows(wanted, "null");
  return isUndefined ? both("undefined", { kind: "undefined" }) : both("null", NONE);
}

export function integerTerm(value: bigint, wanted: Type): Term {
  if (Number.isSafeInteger(Number(value)) && !wantsBigInt(wanted)) return both(String(value), INT);
  const fits = Number.isFinite(Number(value)) && BigInt(Number(value)) === value;
  if (fits && shapeOf(wanted) === "number" && !hasForm(wanted, "int")) return both(String(value), NUMBER);
  return both(`${value}n`, { kind: "bigint" });
}

export const floatTerm = (value: number): Term =>
  both(Number.isFinite(value) ? floatText(value).replace(/\.0$/, "") : String(value), FLOAT);

const MAX_EXPONENT = 100_000n;

/** The value of arithmetic on integer literals, and whether a number could hold every step of it. */
export function constantInteger(expression: Expression | undefined): { value: bigint; safe: boolean } | undefined {
  const result = (value: bigint, safe = true): { value: bigint; safe: boolean } => ({
    value,
    safe: safe && Number.isSafeInteger(Number(value)),
  });
  if (expression?.kind === "int") return result(expression.value);
  if (expression?.kind === "unary" && expression.operator === "-") {
    const operand = constantInteger(expression.operand);
    return operand && result(-operand.value, operand.safe);
  }
  if (expression?.kind !== "binary") return undefined;
  const { operator } = expression;
  const right = constantInteger(expression.right);
  const left = right && constantInteger(expression.left);
  if (!left || !right) return undefined;
  const grows = operator === "**" || operator === "<<";
  if (grows && (right.value > MAX_EXPONENT || left.value.toString(16).length > 100)) return undefined;
  try {
    return result(onIntegers(operator, left.value, right.value), left.safe && right.safe);
  } catch {
    // Not an integer, or an error that belongs to the run.
    return undefined;
  }
}

/** The index or key that an expression spells out. */
export function literalKey(expression: Expression | undefined): string | number | undefined {
  if (expression?.kind === "string") return expression.value;
  const constant = constantInteger(expression);
  return constant && Number(constant.value);
}

/** An item or an argument, which may be starred. */
export function spreadable(context: Context, item: Expression, wanted: Type): Term {
  if (item.kind !== "starred") return context.read(item, wanted);
  const source = context.read(item.value, listOf(wanted));
  return term(`...${helper("iterate", source)}`, `...${iterable(source)}`, memberOf(source.type));
}

export const joined = (terms: Term[], side: "js" | "ts"): string => terms.map((one) => one[side]).join(", ");

export function sequence(context: Context, kind: "list" | "tuple" | "set", items: Expression[], wanted: Type): Term {
  const starred = items.some((item) => item.kind === "starred");
  const common = partOf(wanted);
  const positional = allows(wanted, "tuple") && !starred;
  const terms = items.map((item, index) => spreadable(context, item, positional ? partOf(wanted, index) : common));
  const types = terms.map(({ type }) => type);
  const [js, ts] = [`[${joined(terms, "js")}]`, `[${joined(terms, "ts")}]`];
  if (kind !== "set")
    return term(js, ts, kind === "tuple" && !starred ? { kind, items: types } : listOf(unionOf(types)));
  const distinct = [...new Set(terms.map((item) => (item.ts.includes("(") ? item : item.ts)))];
  const shown = distinct.map((item) => (typeof item === "string" ? item : item.ts)).join(", ");
  return term(helper("set", js), `new Set([${shown}])`, setOf(unionOf(types)));
}

/** Builds a dict from `pairs`, a term for an iterable of keys with values. */
export function dictFrom(context: Context, pairs: Term | undefined, wanted: Type): Term {
  const pair = pairs ? memberOf(pairs.type) : unionOf([]);
  const key = pairs || !hasNumberKeys(wanted) ? partOf(pair, 0) : INT;
  const kind = dictKind(wanted);
  if (kind === "object" && !context.expected && /array|set/.test(shapeOf(key))) {
    refuse("a plain object cannot have tuples as keys", "Let the reference take a Map.");
  }
  const empty = kind === "map" ? "new Map()" : "{}";
  return term(
    helper(context.expected ? "expectedDict" : kind === "map" ? "dict" : "record", pairs),
    pairs ? `${kind === "map" ? "new Map" : "Object.fromEntries"}(${pairs.ts})` : empty,
    { kind, fields: new Map(), key, item: partOf(pair, 1), written: true },
  );
}

export function dictLiteral(context: Context, written: Entry[], wanted: Type): Term {
  if (written.length === 0) return dictFrom(context, undefined, wanted);
  const fields = new Map<string, Type>();
  const properties: string[] = [];
  const keyType = unionOf(optionsOf(wanted).map((option) => ("key" in option && option.key) || UNKNOWN));
  const pairs = written.map((entry): Term => {
    if (!entry.key) {
      const source = context.read(entry.value, wanted);
      properties.push(`...${shapeOf(source.type) === "map" ? `Object.fromEntries(${source.ts})` : source.ts}`);
      const type = tupleOf(memberOf(source.type), partOf(source.type));
      fields.clear();
      return term(
        `...${helper("dict", source)}`,
        `...${shapeOf(source.type) === "map" ? source.ts : entries(source)}`,
        type,
      );
    }
    const name = literalKey(entry.key);
    const key = context.read(entry.key, keyType);
    const value = context.read(entry.value, partOf(wanted, name));
    if (name !== undefined) fields.set(String(name), value.type);
    properties.push(`${propertyLabel(name, key)}: ${value.ts}`);
    return term(`[${key.js}, ${value.js}]`, `[${key.ts}, ${value.ts}]`, tupleOf(key.type, value.type));
  });
  const all = term(
    `[${joined(pairs, "js")}]`,
    `[${joined(pairs, "ts")}]`,
    listOf(unionOf(pairs.map(({ type }) => type))),
  );
  const dict = dictFrom(context, all, wanted);
  const ts = dict.type.kind === "object" ? `{ ${properties.join(", ")} }` : dict.ts;
  return term(dict.js, ts, "fields" in dict.type ? { ...dict.type, fields } : dict.type);
}

function propertyLabel(name: string | number | undefined, key: Term): string {
  if (typeof name !== "string" || name === "__proto__")
    return isScalar(key.type) && /^\d+$/.test(key.ts) ? key.ts : `[${key.ts}]`;
  return /^[a-z_]\w*$/i.test(name) ? name : quote(name);
}
