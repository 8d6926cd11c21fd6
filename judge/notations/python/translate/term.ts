import type { Type } from "../../../source/types/types.ts";
import { NotationError } from "../../notation.ts";
import { hasNumberKeys, isScalar, shapeOf } from "./shapes.ts";

/** How tightly JavaScript binds, from loose to tight. */
export const LEVEL = { arrow: 0, choice: 1, or: 2, and: 3, bits: 4, compare: 5, sum: 6, product: 7, unary: 8, atom: 9 };

/** The two translations of one piece of Python. */
export interface Pair {
  /** What runs. As an expression, it never needs parentheses to be an argument. */
  js: string;
  /** What students see. */
  ts: string;
}

export interface Shown {
  ts: string;
  level: number;
}

export interface Term extends Pair, Shown {
  type: Type;
  /** Python makes an iterator here, and `js` and `ts` an array. This is the JavaScript of the iterator. */
  lazy?: string;
  /** Takes the place of `js` as the result of a step, so that the judge sees which call gives it. */
  alone?: string;
  /** `ts` builds a new array, so it needs no copy. */
  isNew?: boolean;
}

export function refuse(message: string, remedy: string): never {
  throw new NotationError(message, { remedy });
}

export function term(js: string, shown: string | Shown, type: Type): Term {
  const { ts, level } = typeof shown === "string" ? { ts: shown, level: LEVEL.atom } : shown;
  return { js, ts, level, type };
}

export const both = (text: string, type: Type): Term =>
  term(text, { ts: text, level: text.startsWith("-") ? LEVEL.unary : LEVEL.atom }, type);

/** A call of a run-time helper. */
export function helper(name: string, ...values: (Pair | string | undefined)[]): string {
  const given = values.slice(0, values.findLastIndex((value) => value !== undefined) + 1);
  return `$py.${name}(${given.map((value) => (typeof value === "object" ? value.js : String(value))).join(", ")})`;
}

/** The shown text, in parentheses if it binds more loosely than `level`. */
export function tight({ ts, level }: Shown, wanted: number = LEVEL.atom): string {
  return level < wanted ? `(${ts})` : ts;
}

/** The text to put a dot or a bracket after. */
export const owner = (shown: Shown): string => (/^\d+$/.test(shown.ts) ? `(${shown.ts})` : tight(shown));

/** A brace would open a block at the start of a statement or of an arrow's body. */
export const unbraced = (ts: string): string => (ts.startsWith("{") ? `(${ts})` : ts);

export const at = (level: number, ts: string): Shown => ({ ts, level });
export const atom = (ts: string): Shown => at(LEVEL.atom, ts);
export const negated = (shown: Shown): Shown => at(LEVEL.unary, `!${tight(shown, LEVEL.unary)}`);

export function infix(left: Shown, operator: string, right: Shown, level: number): Shown {
  // Only operators that read well in a row share a level without parentheses.
  const chains = level !== LEVEL.bits && level !== LEVEL.compare;
  return at(level, `${tight(left, level + Number(!chains))} ${operator} ${tight(right, level + 1)}`);
}

export function choice(test: Shown, yes: Shown, no: Shown): Shown {
  return at(LEVEL.choice, `${tight(test, LEVEL.or)} ? ${tight(yes, LEVEL.or)} : ${tight(no, LEVEL.choice)}`);
}

/** A name for a parameter that hides nothing in the given code. */
export function fresh(name: string, ...around: (Shown | undefined)[]): string {
  const taken = around.some((shown) => shown?.ts.split(/[^\w$]+/).includes(name));
  return taken ? fresh(`${name}_`, ...around) : name;
}

/** Lets `use` repeat a term in what is shown, without repeating a call. */
export function once(value: Term, use: (value: Term) => Shown | string): Shown {
  const shown = (result: Shown | string): Shown => (typeof result === "string" ? atom(result) : result);
  const direct = shown(use(value));
  if (!value.ts.includes("(")) return direct;
  const name = fresh("value", direct);
  return atom(`((${name}) => ${unbraced(shown(use({ ...value, ...atom(name) })).ts)})(${value.ts})`);
}

/** Shows the items that Python would iterate over. */
export function iterable(value: Term): string {
  const shape = shapeOf(value.type);
  if (shape === "object") return `Object.keys(${value.ts})${hasNumberKeys(value.type) ? ".map(Number)" : ""}`;
  return shape === "map" ? `${owner(value)}.keys()` : value.ts;
}

/** Shows those items as an array, which may be the value itself. */
export function array(value: Term): string {
  const shape = shapeOf(value.type);
  return shape === "array" ? owner(value) : shape === "object" ? iterable(value) : `[...${iterable(value)}]`;
}

/** Shows those items as an array of their own. */
export function copy(value: Term): string {
  return value.isNew || value.lazy || shapeOf(value.type) === "object" ? array(value) : `[...${iterable(value)}]`;
}

export function entries(value: Term): string {
  if (shapeOf(value.type) !== "object") return `[...${value.ts}]`;
  return `Object.entries(${value.ts})${hasNumberKeys(value.type) ? ".map(([key, item]) => [Number(key), item])" : ""}`;
}

export function size(value: Term): string {
  const shape = shapeOf(value.type);
  if (shape === "set" || shape === "map") return `${owner(value)}.size`;
  if (shape === "object") return `Object.keys(${value.ts}).length`;
  return `${shape === "iterable" ? array(value) : owner(value)}.length`;
}

/** Python's truth: an empty container is false. */
export function truth(value: Term): Term {
  const shape = shapeOf(value.type);
  if (value.type.kind === "boolean" && value.js.startsWith("$py.compare(")) return value;
  const shown = /array|set|map|object/.test(shape) ? at(LEVEL.compare, `${size(value)} > 0`) : value;
  return term(helper("truthy", value), shown, { kind: "boolean" });
}

export function same(a: Term, b: Term): Shown {
  if (isScalar(a.type) || isScalar(b.type)) {
    const loose = /^(null|undefined)$/.test(b.ts) || (shapeOf(a.type) === "bigint") !== (shapeOf(b.type) === "bigint");
    return infix(a, loose ? "==" : "===", b, LEVEL.compare);
  }
  return atom(`process.getBuiltinModule("util").isDeepStrictEqual(${a.ts}, ${b.ts})`);
}

/** Shows `(item) => item equals wanted`. */
export function matcher(wanted: Term, type: Type): string {
  const item = fresh("item", wanted);
  return `(${item}) => ${same(both(item, type), wanted).ts}`;
}
