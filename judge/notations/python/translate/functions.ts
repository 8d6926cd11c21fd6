import { UNKNOWN, type Type } from "../../../source/types/types.ts";
import type { Unpacking } from "../runtime/containers.ts";
import type { Expression, ExpressionOf, Loop } from "../syntax/ast.ts";
import { declareLocal, enclose, type Context } from "./context.ts";
import { dictFrom } from "./literals.ts";
import { listOf, memberOf, partOf, setOf, tupleOf } from "./shapes.ts";
import { LEVEL, array, at, helper, refuse, term, truth, unbraced, type Pair, type Term } from "./term.ts";

export interface Pattern extends Pair {
  /** Absent for a single target. */
  unpacking?: Unpacking;
}

/** The left side of an assignment or a loop. `leaf` translates each single target. */
export function pattern(target: Expression, type: Type, leaf: (target: Expression, type: Type) => Pair): Pattern {
  if (target.kind !== "tuple" && target.kind !== "list") return leaf(target, type);
  const unpacking: Unpacking = [];
  const parts = target.items.map((item, index): Pair => {
    if (item.kind !== "starred") {
      const inner = pattern(
        item,
        type.kind === "tuple" || type.kind === "union" ? partOf(type, index) : memberOf(type),
        leaf,
      );
      unpacking.push(inner.unpacking ?? "_");
      return inner;
    }
    if (index < target.items.length - 1) refuse("a starred target must come last", "Use slices instead.");
    unpacking.push("*");
    const rest = leaf(item.value, listOf(memberOf(type)));
    return { js: `...${rest.js}`, ts: `...${rest.ts}` };
  });
  const text = (side: "js" | "ts"): string => `[${parts.map((part) => part[side]).join(", ")}]`;
  return { js: text("js"), ts: text("ts"), unpacking };
}

export function unpacked({ unpacking }: Pattern, js: string): string {
  return unpacking ? helper("unpack", js, JSON.stringify(unpacking)) : js;
}

/** Declares the variables of a loop. A name that stands twice, such as `_`, keeps its last place. */
export function loopPattern(context: Context, target: Expression, type: Type): Pattern {
  const names: string[] = [];
  pattern(target, type, (leaf) => {
    names.push(leaf.kind === "name" ? leaf.name : refuse("a loop can only set variables", "Use a name here."));
    return { js: "", ts: "" };
  });
  return pattern(target, type, (_, itsType) => {
    const name = names.shift() ?? "";
    const text = names.includes(name) ? "" : declareLocal(context, name, itsType);
    return { js: text, ts: text };
  });
}

export function lambda(
  context: Context,
  { parameters, body }: ExpressionOf<"lambda">,
  given: Type = UNKNOWN,
): Callback {
  const inner = enclose(context);
  const names = parameters.map((name) => declareLocal(inner, name, given)).join(", ");
  const result = inner.read(body);
  const shown = at(LEVEL.arrow, `(${names}) => ${unbraced(result.ts)}`);
  return { ...term(`((${names}) => ${result.js})`, shown, { kind: "function" }), returns: result.type };
}

export interface Callback extends Term {
  returns: Type;
}

/** A function of one item, such as a `key`. A name like `len` or `str.lower` becomes a lambda that calls it. */
export function callback(context: Context, given: Expression, item: Type): Callback {
  if (given.kind === "lambda") return lambda(context, given, item);
  const name = context.variables.has("item") ? "each_item" : "item";
  const parameter: Expression = { kind: "name", name };
  const unbound = given.kind === "attribute" && given.owner.kind === "name" && given.owner.name === "str";
  const body: Expression = unbound
    ? { kind: "call", callee: { ...given, owner: parameter }, positional: [], keywords: [] }
    : { kind: "call", callee: given, positional: [parameter], keywords: [] };
  return lambda(context, { kind: "lambda", parameters: [name], body }, item);
}

export function comprehension(context: Context, node: ExpressionOf<"comprehension">, wanted: Type): Term {
  const inner = enclose(context);
  const itemWanted = node.makes === "dict" ? tupleOf(UNKNOWN, partOf(wanted)) : partOf(wanted);
  let firstSource = "";
  const build = ([loop, ...rest]: Loop[], depth: number): Term => {
    if (!loop) {
      const item = inner.read(node.item, itemWanted);
      return { ...item, js: `yield ${item.js};` };
    }
    // As in Python, the first source is evaluated at once, outside the comprehension's scope.
    const source = (depth === 0 ? context : inner).read(loop.source);
    if (depth === 0) firstSource = source.lazy ?? source.js;
    const target = loopPattern(inner, loop.target, memberOf(source.type));
    const tests = loop.conditions.map((condition) => truth(inner.read(condition)));
    const body = build(rest, depth + 1);
    const items = helper("iterate", depth === 0 ? "$source" : source);
    const guards = tests.map(({ js }) => `if (${js}) `).join("");
    const js = `for (const $item of ${items}) { const ${target.js} = ${unpacked(target, "$item")}; ${guards}${body.js} }`;
    const filters = tests.map(({ ts }) => `.filter((${target.ts}) => ${unbraced(ts)})`).join("");
    const mapped = `.${rest.length > 0 ? "flatMap" : "map"}((${target.ts}) => ${unbraced(body.ts)})`;
    return term(
      js,
      array(source) + filters + (filters && rest.length === 0 && body.ts === target.ts ? "" : mapped),
      body.type,
    );
  };
  const { js, ts, type } = build(node.loops, 0);
  const lazy = `(function* ($source) { ${js} })(${firstSource})`;
  if (node.makes === "set") return term(helper("set", lazy), `new Set(${ts})`, setOf(type));
  if (node.makes === "dict") return dictFrom(context, term(lazy, ts, listOf(type)), wanted);
  return {
    ...term(helper("list", lazy), ts, listOf(type)),
    isNew: true,
    lazy: node.makes === "generator" ? lazy : undefined,
  };
}
