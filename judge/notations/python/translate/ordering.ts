import { UNKNOWN, unionOf, type Type } from "../../../source/types/types.ts";
import type { Expression } from "../syntax/ast.ts";
import { placedBuiltin, type Call } from "./arguments.ts";
import type { Context } from "./context.ts";
import { callback, type Callback } from "./functions.ts";
import { comparator } from "./operators.ts";
import { listOf, memberOf, shapeOf } from "./shapes.ts";
import {
  LEVEL,
  array,
  at,
  choice,
  copy,
  atom,
  helper,
  iterable,
  once,
  refuse,
  term,
  tight,
  type Term,
} from "./term.ts";

export interface Order {
  key?: Callback;
  reverse?: Term;
  /** The argument of `sort` that gives this order. */
  shown: string;
}

export function readOrder(context: Context, item: Type, keyNode?: Expression, reverseNode?: Expression): Order {
  const key = keyNode && keyNode.kind !== "none" ? callback(context, keyNode, item) : undefined;
  const reverse = reverseNode && context.read(reverseNode);
  const ranked = key?.returns ?? item;
  if (shapeOf(ranked) === "instance") refuse("JavaScript cannot order instances of a class", "Pass a `key`.");
  const plain = comparator(ranked);
  if (!key && (!reverse || reverse.ts === "false")) return { reverse, shown: shapeOf(item) === "string" ? "" : plain };
  const rank = (name: string): string => (key ? `${tight(key)}(${name})` : name);
  const compare = (a: string, b: string): string =>
    shapeOf(ranked) === "number" ? `${rank(a)} - ${rank(b)}` : `(${plain})(${rank(a)}, ${rank(b)})`;
  const [a, b] = /\b[ab]\b/.test(`${key?.ts} ${reverse?.ts}`) ? ["first_", "second_"] : ["a", "b"];
  const [up, down] = [compare(a, b), compare(b, a)];
  const body =
    reverse?.ts === "true" ? down : !reverse || reverse.ts === "false" ? up : choice(reverse, atom(down), atom(up)).ts;
  return { key, reverse, shown: `(${a}, ${b}) => ${body}` };
}

export function sorted(context: Context, call: Call): Term {
  const [source, keyNode, reverseNode] = placedBuiltin("sorted", call, "iterable key= reverse=");
  const items = context.read(source ?? call);
  const { key, reverse, shown } = readOrder(context, memberOf(items.type), keyNode, reverseNode);
  return term(helper("sorted", items, key, reverse), `${copy(items)}.sort(${shown})`, listOf(memberOf(items.type)));
}

export function extreme(name: "min" | "max", context: Context, call: Call): Term {
  const several = call.positional.length > 1;
  const positional: Expression[] = several ? [{ kind: "list", items: call.positional }] : call.positional;
  const [source, keyNode, fallbackNode] = placedBuiltin(name, { ...call, positional }, "iterable key= default=");
  const items = context.read(source ?? call);
  const item = memberOf(items.type);
  const fallback = fallbackNode && context.read(fallbackNode, UNKNOWN);
  const { key, shown } = readOrder(context, item, keyNode, { kind: "bool", value: name === "max" });
  const best = (all: Term): string => {
    if (key || shapeOf(item) !== "number") return `${copy(all)}.sort(${shown})[0]`;
    return `Math.${name}(${several && all === items ? items.ts.slice(1, -1) : `...${iterable(all)}`})`;
  };
  const guarded = (all: Term, otherwise: Term): ReturnType<typeof choice> =>
    choice(at(LEVEL.compare, `${array(all)}.length > 0`), atom(best(all)), otherwise);
  const ts = fallback ? once(items, (all) => guarded(all, fallback)) : best(items);
  return term(helper(name, items, key, fallback), ts, fallback ? unionOf([item, fallback.type]) : item);
}
