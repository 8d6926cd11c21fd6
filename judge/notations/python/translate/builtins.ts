import { BOOLEAN, NUMBER, STRING, UNKNOWN, VOID, unionOf, type Type } from "../../../source/types/types.ts";
import type { Expression } from "../syntax/ast.ts";
import { placedBuiltin, type Call } from "./arguments.ts";
import type { Context } from "./context.ts";
import { callback } from "./functions.ts";
import { dictFrom, dictLiteral, floatTerm, joined, sequence } from "./literals.ts";
import { binary } from "./operators.ts";
import { extreme, sorted } from "./ordering.ts";
import { FLOAT, INT, hasForm, isDictShape, listOf, memberOf, partOf, setOf, shapeOf, tupleOf } from "./shapes.ts";
import { formatted, textOf } from "./strings.ts";
import {
  LEVEL,
  array,
  at,
  atom,
  both,
  copy,
  entries,
  fresh,
  helper,
  infix,
  iterable,
  once,
  owner,
  refuse,
  size,
  term,
  tight,
  truth,
  type Shown,
  type Term,
} from "./term.ts";

export type Builtin = (context: Context, call: Call, wanted: Type) => Term;

const NOTHING = both("undefined", VOID);
export const labelOf = ({ callee }: Call): string => ("name" in callee ? callee.name : "this function");

/** A function whose arguments are ordinary values, and whose first is required. */
export function plain(signature: string, build: (first: Term, ...rest: (Term | undefined)[]) => Term): Builtin {
  return (context, call) => {
    const [first, ...rest] = placedBuiltin(labelOf(call), call, signature).map((place) => place && context.read(place));
    return build(first ?? NOTHING, ...rest);
  };
}

/** Python makes an iterator of it, which is used up as it is read. */
const iterator = (items: Term): Term => ({ ...items, lazy: helper("iter", items) });

export function asIterator(value: Term): Term {
  const shown = shapeOf(value.type) === "iterable" ? value : `${array(value)}.values()`;
  return term(value.lazy ?? helper("iter", value), shown, { kind: "iterable", item: memberOf(value.type) });
}

function collection(kind: "list" | "set"): Builtin {
  const of = kind === "list" ? listOf : setOf;
  return (context, call, wanted) => {
    const [source] = placedBuiltin(labelOf(call), call, "iterable?");
    if (!source) return both(kind === "list" ? "[]" : "new Set()", of(unionOf([])));
    if (source.kind === kind || (kind === "set" && source.kind === "list"))
      return sequence(context, kind, source.items, wanted);
    const items = context.read(source, listOf(partOf(wanted)));
    return term(
      helper(kind, items),
      kind === "list" ? copy(items) : `new Set(${iterable(items)})`,
      of(memberOf(items.type)),
    );
  };
}

const dict: Builtin = (context, call, wanted) => {
  if (call.positional.length === 0) {
    const written = call.keywords.map(({ name, value }) => ({ key: { kind: "string", value: name } as const, value }));
    return dictLiteral(context, written, wanted);
  }
  const source = context.read(placedBuiltin("dict", call, "iterable")[0] ?? call, wanted);
  if (!isDictShape(shapeOf(source.type))) return dictFrom(context, source, wanted);
  return dictFrom(
    context,
    term(source.js, entries(source), listOf(tupleOf(memberOf(source.type), partOf(source.type)))),
    wanted,
  );
};

const range = plain("start stop? step?", (first, second, step) => {
  const [start, stop] = second ? [first, second] : [undefined, first];
  const span = start ? infix(stop, "-", start, LEVEL.sum) : stop;
  const length = step ? `Math.ceil(${infix(span, "/", step, LEVEL.product).ts})` : span.ts;
  const index = fresh("index", start, step);
  const offset = step ? infix(atom(index), "*", step, LEVEL.product) : atom(index);
  const each = start ? infix(start, "+", offset, LEVEL.sum) : offset;
  const numbers = term(
    helper("range", first, second, step),
    `Array.from({ length: ${length} }, (_, ${index}) => ${each.ts})`,
    listOf(INT),
  );
  return { ...numbers, isNew: true };
});

const zip = plain("first second third?", (first, ...others) => {
  const sources = [first, ...others.filter((other) => other !== undefined)];
  const shown = `((...lists) => Array.from({ length: Math.min(...lists.map((list) => list.length)) }, (_, index) => lists.map((list) => list[index])))`;
  const js = helper("zip", ...sources.map((source) => source.lazy ?? source));
  return iterator(
    term(
      js,
      `${shown}(${sources.map(array).join(", ")})`,
      listOf(tupleOf(...sources.map(({ type }) => memberOf(type)))),
    ),
  );
});

function higherOrder(name: "map" | "filter"): Builtin {
  return (context, call) => {
    const [given = call, source = call] = placedBuiltin(name, call, "function iterable");
    const items = context.read(source);
    const item = memberOf(items.type);
    const change = callback(context, given.kind === "none" ? { kind: "name", name: "bool" } : given, item);
    return iterator(
      term(
        helper(name, change, items),
        `${array(items)}.${name}(${change.ts})`,
        listOf(name === "map" ? change.returns : item),
      ),
    );
  };
}

function quantifier(name: "all" | "any"): Builtin {
  return plain("iterable", (items) => {
    const test = truth(both("item", memberOf(items.type))).ts;
    const shown = `${array(items)}.${name === "all" ? "every" : "some"}(${test === "item" ? "Boolean" : `(item) => ${test}`})`;
    return term(helper(name, items.lazy ?? items), shown, BOOLEAN);
  });
}

const TYPE_TESTS: Record<string, (value: Term) => Shown> = {
  int: (value) =>
    shapeOf(value.type) === "bigint" ? typeTest(value, "bigint") : atom(`Number.isInteger(${value.ts})`),
  float: (value) => typeTest(value, "number"),
  str: (value) => typeTest(value, "string"),
  bool: (value) => typeTest(value, "boolean"),
  list: (value) => atom(`Array.isArray(${value.ts})`),
  tuple: (value) => atom(`Array.isArray(${value.ts})`),
  set: (value) => instanceTest(value, "Set"),
  frozenset: (value) => instanceTest(value, "Set"),
  dict: (value) => instanceTest(value, shapeOf(value.type) === "object" ? "Object" : "Map"),
};

const typeTest = (value: Term, name: string): Shown => at(LEVEL.compare, `typeof ${tight(value)} === "${name}"`);
const instanceTest = (value: Term, name: string): Shown => at(LEVEL.compare, `${tight(value)} instanceof ${name}`);

const isinstance: Builtin = (context, call) => {
  const [subject = call, given = call] = placedBuiltin("isinstance", call, "object type");
  const value = context.read(subject);
  const tests = (given.kind === "tuple" ? given.items : [given]).map((kind: Expression) => {
    const show = kind.kind === "name" && Object.hasOwn(TYPE_TESTS, kind.name) && TYPE_TESTS[kind.name];
    if (show) return { js: `"${kind.name}"`, show };
    const { js, ts } = context.read(kind);
    return { js, show: (one: Term) => instanceTest(one, ts) };
  });
  const show = (one: Term): Shown =>
    at(tests.length === 1 ? LEVEL.compare : LEVEL.or, tests.map((test) => test.show(one).ts).join(" || "));
  return term(
    helper("isinstance", value, ...tests.map(({ js }) => js)),
    tests.length > 1 ? once(value, show) : show(value),
    BOOLEAN,
  );
};

const print: Builtin = (context, call) => {
  context.findings.prints = true;
  const [separator, end] = placedBuiltin("print", { ...call, positional: [] }, "sep= end= flush=").map((place) =>
    place && place.kind !== "none" ? context.read(place) : undefined,
  );
  const parts = call.positional.map((item): Term => {
    if (item.kind !== "starred") return textOf(context.read(item), "str");
    const source = context.read(item.value);
    const each = textOf(both("item", memberOf(source.type)), "str");
    return term(
      `...${helper("map", `(item) => ${each.js}`, source)}`,
      `...${array(source)}.map((item) => ${each.ts})`,
      STRING,
    );
  });
  const js = helper("print", `[${joined(parts, "js")}]`, separator, end);
  const [only] = parts.length === 1 && !parts[0]?.ts.startsWith("...") ? parts : [];
  const line = only ?? atom(`[${joined(parts, "ts")}].join(${separator?.ts ?? '" "'})`);
  if (!end) return term(js, `console.log(${separator ? line.ts : joined(parts, "ts")})`, VOID);
  return term(js, `process.stdout.write(${(end.ts === '""' ? line : infix(line, "+", end, LEVEL.sum)).ts})`, VOID);
};

function refuseInstance(name: string, value: Term): Term {
  if (shapeOf(value.type) !== "instance") return value;
  return refuse(`JavaScript cannot apply ${name} to an instance of a class`, "Call a method instead.");
}

export const BUILTINS: Record<string, Builtin> = {
  dict,
  isinstance,
  print,
  range,
  sorted,
  zip,
  list: collection("list"),
  tuple: collection("list"),
  set: collection("set"),
  frozenset: collection("set"),
  map: higherOrder("map"),
  filter: higherOrder("filter"),
  all: quantifier("all"),
  any: quantifier("any"),
  min: (context, call) => extreme("min", context, call),
  max: (context, call) => extreme("max", context, call),
  iter: plain("iterable", asIterator),
  str: plain("object", (value) => textOf(value, "str")),
  repr: plain("object", (value) => textOf(value, "repr")),
  pow: plain("base exp", (base, exponent = base) => binary("**", base, exponent)),
  ord: plain("c", (text) => term(helper("ord", text), `${owner(text)}.codePointAt(0)`, INT)),
  chr: plain("i", (code) => term(helper("chr", code), `String.fromCodePoint(${code.ts})`, STRING)),
  bool: plain("x", (value) => term(helper("truthy", value), `Boolean(${truth(value).ts})`, BOOLEAN)),
  abs: plain("x", (value) => {
    const big = (one: Term): Shown => at(LEVEL.choice, `${tight(one)} < 0n ? -${tight(one)} : ${one.ts}`);
    const shown = shapeOf(value.type) === "bigint" ? once(value, big) : `Math.abs(${value.ts})`;
    return term(helper("abs", refuseInstance("abs", value)), shown, value.type);
  }),
  len: (context, call, wanted) =>
    plain("object", (value) => {
      const members = value.type.kind === "instance" ? context.signatures.classes.get(value.type.name) : undefined;
      if (!members) return term(helper("len", value), size(value), INT);
      const name = ["size", "length"].find((one) => members.methods.has(one) || members.fields.has(one));
      if (!name) return refuse("this class has no length in JavaScript", "Give it a `size` or a `length`.");
      return term(helper("len", value), `${owner(value)}.${name}${members.methods.has(name) ? "()" : ""}`, INT);
    })(context, call, wanted),
  format: (context, call) => {
    const [value = call, spec = { kind: "string", value: "" }] = placedBuiltin("format", call, "value spec?");
    return spec.kind === "string"
      ? formatted(context.read(value), spec.value)
      : refuse("a format must be fixed", "Write it as a string.");
  },
  int: plain("x base?", (value, base) => {
    const parsed = base ? `parseInt(${value.ts}, ${base.ts})` : `Number(${value.ts})`;
    const shown = /number|unknown/.test(shapeOf(value.type)) && !base ? `Math.trunc(${value.ts})` : parsed;
    return term(helper("int", refuseInstance("int", value), base), shown, INT);
  }),
  float: plain("x", (value) => {
    const [, sign, word] = /^"([-+]?)(inf|infinity|nan)"$/i.exec(value.ts) ?? [];
    if (word) return floatTerm(/nan/i.test(word) ? NaN : Number(`${sign}Infinity`));
    return term(helper("float", refuseInstance("float", value)), `Number(${value.ts})`, FLOAT);
  }),
  round: plain("number ndigits?", (value, digits) => {
    const js = helper("round", refuseInstance("round", value), digits);
    if (!digits) return term(js, `Math.round(${value.ts})`, INT);
    const unit = `10 ** -${tight(digits)}`;
    const coarse = at(LEVEL.product, `Math.round(${tight(value, LEVEL.product)} / ${unit}) * ${unit}`);
    const shown = digits.ts.startsWith("-") ? coarse : `Number(${owner(value)}.toFixed(${digits.ts}))`;
    return term(js, shown, hasForm(value.type, "int") || hasForm(value.type, "float") ? value.type : NUMBER);
  }),
  sum: plain("iterable start?", (items, start) => {
    const item = memberOf(items.type);
    const big = shapeOf(item) === "bigint";
    if (/array|instance/.test(shapeOf(item))) refuse("sum can only add numbers", "Use a comprehension or a method.");
    const { type } = binary("+", start ?? both("0", INT), both("item", item));
    const js = helper("sum", items, start, hasForm(type, "int") ? "true" : undefined);
    const first = big ? (start ? `BigInt(${start.ts})` : "0n") : (start?.ts ?? "0");
    return term(js, `${array(items)}.reduce((total, item) => total + item, ${first})`, type);
  }),
  reversed: plain("sequence", (items) =>
    iterator(term(helper("reversed", items), `${copy(items)}.reverse()`, listOf(memberOf(items.type)))),
  ),
  enumerate: plain("iterable start?", (items, start) => {
    const [item, index] = [fresh("item", start), fresh("index", start)];
    const shown = start
      ? `${array(items)}.map((${item}, ${index}) => [${index} + ${tight(start, LEVEL.product)}, ${item}])`
      : `[...${array(items)}.entries()]`;
    return iterator(term(helper("enumerate", items, start), shown, listOf(tupleOf(INT, memberOf(items.type)))));
  }),
  next: plain("iterator default?", (given, fallback) => {
    const source = given.lazy ? asIterator(given) : given;
    const step = `${owner(source)}.next().value`;
    const item = shapeOf(source.type) === "iterable" ? partOf(source.type) : UNKNOWN;
    if (!fallback) return term(helper("next", source), step, item);
    return term(
      helper("next", source, fallback),
      at(LEVEL.choice, `${step} ?? ${tight(fallback)}`),
      unionOf([item, fallback.type]),
    );
  }),
};
