import { BOOLEAN, STRING, VOID, unionOf, type Type } from "../../../source/types/types.ts";
import { quote } from "../../../values/print.ts";
import { placedBuiltin, type Call } from "./arguments.ts";
import type { Context } from "./context.ts";
import { membership, setOperation, subset } from "./operators.ts";
import { readOrder } from "./ordering.ts";
import { INT, NONE, isScalar, listOf, memberOf, partOf, shapeOf, tupleOf, widen } from "./shapes.ts";
import {
  LEVEL,
  array,
  at,
  both,
  entries,
  helper,
  iterable,
  matcher,
  negated,
  once,
  owner,
  term,
  tight,
  type Shown,
  type Term,
} from "./term.ts";

/** `a` and `b` are the arguments. A required one is always there, and an optional one is `ABSENT` if not. */
type Show = (self: Term, a: Term, b: Term) => string | Shown;
type Method = [signature: string, returns: Type | ((self: Type, a: Term, b: Term) => Type), show: Show];

const ABSENT = both("undefined", NONE);
const dot =
  (name: string): Show =>
  (self, ...values) =>
    `${owner(self)}.${name}(${values
      .filter((value) => value !== ABSENT)
      .map(({ ts }) => ts)
      .join(", ")})`;
const matches = (pattern: string): Method => ["", BOOLEAN, (self) => `${pattern}.test(${self.ts})`];
const itself = (self: Type): Type => self;
const anyItem = (self: Type): Type => partOf(self);

function strip(trim: string, pattern: string): Method {
  const characters = (given: Term): string => `[\${${owner(given)}.replace(/[\\\\\\]^-]/g, "\\\\$&")}]+`;
  const remove: Show = (self, given) =>
    `${owner(self)}.replace(new RegExp(\`${pattern.split("_").join(characters(given))}\`, "g"), "")`;
  return [
    "chars?",
    STRING,
    (self, given) => (given === ABSENT ? `${owner(self)}.${trim}()` : remove(self, given, given)),
  ];
}

function affix(name: string): Method {
  const several: Show = (self, parts) =>
    once(self, (text) => `${owner(parts)}.some((part) => ${owner(text)}.${name}(part))`);
  return ["affix", BOOLEAN, (self, part) => (shapeOf(part.type) === "array" ? several : dot(name))(self, part, ABSENT)];
}

const STRING_METHODS: Record<string, Method> = {
  upper: ["", STRING, dot("toUpperCase")],
  lower: ["", STRING, dot("toLowerCase")],
  capitalize: ["", STRING, (self) => `${owner(self)}.toLowerCase().replace(/^./u, (first) => first.toUpperCase())`],
  title: [
    "",
    STRING,
    (self) => `${owner(self)}.toLowerCase().replace(/(?<!\\p{L})\\p{L}/gu, (first) => first.toUpperCase())`,
  ],
  strip: strip("trim", "^_|_$"),
  lstrip: strip("trimStart", "^_"),
  rstrip: strip("trimEnd", "_$"),
  split: [
    "sep?",
    listOf(STRING),
    (self, by) => `${owner(self)}.${by.type === NONE ? "split(/\\s+/).filter(Boolean)" : `split(${by.ts})`}`,
  ],
  splitlines: ["", listOf(STRING), (self) => `${owner(self)}.replace(/\\r?\\n$/, "").split(/\\r?\\n/)`],
  join: ["iterable", STRING, (self, items) => `${array(items)}.join(${self.ts})`],
  replace: [
    "old new",
    STRING,
    (self, old, text) => `${owner(self)}.replaceAll(${old.ts}, ${/^"[^$]*"$/.test(text.ts) ? "" : "() => "}${text.ts})`,
  ],
  count: ["sub", INT, (self, part) => at(LEVEL.sum, `${owner(self)}.split(${part.ts}).length - 1`)],
  find: ["sub", INT, dot("indexOf")],
  index: ["sub", INT, dot("indexOf")],
  startswith: affix("startsWith"),
  endswith: affix("endsWith"),
  isdigit: matches("/^\\d+$/"),
  isalpha: matches("/^\\p{L}+$/u"),
  isalnum: matches("/^[\\p{L}\\p{N}]+$/u"),
  isspace: matches("/^\\s+$/"),
  isupper: matches("/^\\P{Ll}*\\p{Lu}\\P{Ll}*$/u"),
  islower: matches("/^\\P{Lu}*\\p{Ll}\\P{Lu}*$/u"),
  ljust: ["width fill?", STRING, dot("padEnd")],
  rjust: ["width fill?", STRING, dot("padStart")],
  zfill: ["width", STRING, (self, width) => `${owner(self)}.padStart(${width.ts}, "0").replace(/^(0+)([-+])/, "$2$1")`],
};

const adds =
  (pick: (a: Term, b: Term) => Type) =>
  (self: Type, a: Term, b: Term): Type => {
    widen(self, pick(a, b));
    return VOID;
  };

const position = (self: Term, item: Term): string =>
  isScalar(item.type)
    ? `${owner(self)}.indexOf(${item.ts})`
    : `${owner(self)}.findIndex(${matcher(item, partOf(self.type))})`;

const LIST_METHODS: Record<string, Method> = {
  index: ["value", INT, position],
  count: ["value", INT, (self, item) => `${owner(self)}.filter(${matcher(item, partOf(self.type))}).length`],
  append: ["object", adds((item) => item.type), dot("push")],
  extend: [
    "iterable",
    adds((more) => memberOf(more.type)),
    (self, more) => `${owner(self)}.push(...${iterable(more)})`,
  ],
  insert: [
    "index object",
    adds((_, item) => item.type),
    (self, index, item) => `${owner(self)}.splice(${index.ts}, 0, ${item.ts})`,
  ],
  remove: ["value", VOID, (self, item) => once(self, (list) => `${owner(list)}.splice(${position(list, item)}, 1)`)],
  pop: [
    "index?",
    anyItem,
    (self, index) => `${owner(self)}.${index === ABSENT ? "pop()" : `splice(${index.ts}, 1)[0]`}`,
  ],
  reverse: ["", VOID, dot("reverse")],
  clear: ["", VOID, (self) => `${owner(self)}.splice(0)`],
  copy: ["", itself, (self) => `[...${self.ts}]`],
};

const drop: Show = (self, item) =>
  isScalar(item.type)
    ? `${owner(self)}.delete(${item.ts})`
    : once(self, (set) => `${owner(set)}.delete(${array(set)}.find(${matcher(item, item.type)}))`);
const combine = (operator: string): Method => ["other", itself, (self, other) => setOperation(operator, self, other)];
const add: Show = (self, item) =>
  isScalar(item.type)
    ? `${owner(self)}.add(${item.ts})`
    : at(LEVEL.and, `${negated(membership(item, self)).ts} && ${owner(self)}.add(${item.ts})`);

const SET_METHODS: Record<string, Method> = {
  add: ["element", adds((item) => item.type), add],
  discard: ["element", VOID, drop],
  remove: ["element", VOID, drop],
  update: [
    "other",
    adds((more) => memberOf(more.type)),
    (self, more) => `${array(more)}.forEach((member) => ${owner(self)}.add(member))`,
  ],
  union: combine("|"),
  intersection: combine("&"),
  difference: combine("-"),
  symmetric_difference: combine("^"),
  issubset: ["other", BOOLEAN, subset],
  issuperset: ["other", BOOLEAN, (self, other) => subset(other, self)],
  isdisjoint: [
    "other",
    BOOLEAN,
    (self, other) => at(LEVEL.compare, `${tight(setOperation("&", self, other))}.size === 0`),
  ],
  clear: ["", VOID, dot("clear")],
  copy: ["", itself, (self) => `new Set(${self.ts})`],
};

const isObject = (self: Term): boolean => shapeOf(self.type) === "object";
const lookUp: Show = (self, key, fallback) =>
  at(
    LEVEL.choice,
    `${owner(self)}${isObject(self) ? `[${key.ts}]` : `.get(${key.ts})`} ?? ${fallback === ABSENT ? "null" : tight(fallback)}`,
  );
const without = (self: Term, key: string): string =>
  isObject(self) ? `delete ${owner(self)}[${key}]` : `${owner(self)}.delete(${key})`;
const itemOr = (self: Type, _key: Term, fallback: Term): Type => unionOf([partOf(self), fallback.type]);
const update: Show = (self, more) =>
  `${entries(more)}.forEach(([key, item]) => ${isObject(self) ? `(${owner(self)}[key] = item)` : `${owner(self)}.set(key, item)`})`;

const DICT_METHODS: Record<string, Method> = {
  keys: [
    "",
    (self) => listOf(memberOf(self)),
    (self) => (isObject(self) ? iterable(self) : `[...${owner(self)}.keys()]`),
  ],
  values: [
    "",
    (self) => listOf(partOf(self)),
    (self) => (isObject(self) ? `Object.values(${self.ts})` : `[...${owner(self)}.values()]`),
  ],
  items: ["", (self) => listOf(tupleOf(memberOf(self), partOf(self))), entries],
  get: ["key default?", itemOr, lookUp],
  pop: [
    "key default?",
    itemOr,
    (self, key, fallback) =>
      `[${tight(lookUp(self, key, fallback) as Shown, LEVEL.choice)}, ${without(self, key.ts)}][0]`,
  ],
  update: ["other", adds((more) => partOf(more.type)), update],
  clear: [
    "",
    VOID,
    (self) =>
      isObject(self) ? `${iterable(self)}.forEach((key) => ${without(self, "key")})` : `${owner(self)}.clear()`,
  ],
  copy: ["", itself, (self) => (isObject(self) ? `{ ...${self.ts} }` : `new Map(${self.ts})`)],
};

const TABLES = {
  array: LIST_METHODS,
  string: STRING_METHODS,
  set: SET_METHODS,
  map: DICT_METHODS,
  object: DICT_METHODS,
};

/** A call of a method of Python's str, list, set or dict; undefined if `self` has none of this name. */
export function pythonMethod(context: Context, self: Term, name: string, call: Call): Term | undefined {
  const shape = shapeOf(self.type);
  const open = shape === "unknown" || shape === "iterable";
  if (name === "sort" && (open || shape === "array")) {
    const [keyNode, reverseNode] = placedBuiltin(name, call, "key= reverse=");
    const { key, reverse, shown } = readOrder(context, memberOf(self.type), keyNode, reverseNode);
    return term(helper("call", self, '"sort"', key, reverse), `${owner(self)}.sort(${shown})`, VOID);
  }
  const tables = Object.entries(TABLES).filter(
    ([kind, table]) => (open || kind === shape) && Object.hasOwn(table, name),
  );
  const method = tables[0]?.[1][name];
  if (!method) return undefined;
  const [signature, returns, show] = method;
  const wanted = /^(append|add|insert)$/.test(name) ? partOf(self.type) : undefined;
  const [a, b] = placedBuiltin(name, call, signature).map(
    (place, index, all) => place && context.read(place, index === all.length - 1 ? wanted : undefined),
  );
  const type = typeof returns === "function" ? returns(self.type, a ?? ABSENT, b ?? ABSENT) : returns;
  const result = term(helper("call", self, quote(name), a, b), show(self, a ?? ABSENT, b ?? ABSENT), type);
  return { ...result, isNew: /^(keys|values|items|split|splitlines)$/.test(name) };
}
