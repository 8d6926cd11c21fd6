import type { FunctionSignature, Members } from "../../../source/types/signatures.ts";
import { UNKNOWN, type Type } from "../../../source/types/types.ts";
import { quote } from "../../../values/print.ts";
import { spellingIn } from "../names.ts";
import type { Expression, ExpressionOf } from "../syntax/ast.ts";
import type { Context } from "./context.ts";
import { literalKey } from "./literals.ts";
import { isScalar, listOf, memberOf, partOf, present, shapeOf, widen } from "./shapes.ts";
import { array, entries, helper, matcher, once, owner, refuse, term, type Pair, type Term } from "./term.ts";

export interface Member {
  /** As the reference spells it. */
  name: string;
  type: Type;
  method?: FunctionSignature;
}

/** What the reference declares about `value.name`. When the value's class is unknown, any class may tell. */
export function findMember({ signatures }: Context, value: Term, written: string): Member | undefined {
  const candidates = present(value.type).flatMap((option): Members[] => {
    if (option.kind === "instance") return [signatures.classes.get(option.name) ?? []].flat();
    if (option.kind === "object") return [{ methods: new Map(), fields: new Map(option.fields) }];
    if (option.kind === "function") return [signatures.classes.get(value.js)?.statics ?? []].flat();
    return option.kind === "unknown" ? [...signatures.classes.values()] : [];
  });
  for (const { methods, fields } of candidates) {
    const name = spellingIn([...methods.keys(), ...fields.keys()], written);
    if (name !== undefined) return { name, type: fields.get(name) ?? { kind: "function" }, method: methods.get(name) };
  }
  return undefined;
}

/** Something that can be read and assigned. */
export interface Place {
  value: Term;
  /** How it is shown before `=`, if it can stand there. */
  target?: string;
  store(value: Term): Pair;
  remove(): Pair;
}

export function attribute(context: Context, node: ExpressionOf<"attribute">): Place {
  if (/^__\w+__$/.test(node.name)) refuse(`JavaScript has nothing like ${node.name}`, "Test what a function returns.");
  const object = context.read(node.owner);
  if (/string|number|array|set|map/.test(shapeOf(object.type))) {
    refuse(`cannot translate .${node.name} without a call`, "Call it, inside a lambda if need be.");
  }
  const { name, type } = findMember(context, object, node.name) ?? { name: node.name, type: UNKNOWN };
  const ts = `${owner(object)}.${name}`;
  return {
    value: term(helper("attribute", object, quote(name)), ts, type),
    target: ts,
    store: (value) => ({ js: helper("setAttribute", object, quote(name), value), ts: `${ts} = ${value.ts}` }),
    remove: () => refuse("cannot translate `del` on an attribute", "Assign None to it."),
  };
}

export function item(context: Context, node: ExpressionOf<"index">): Place {
  const container = context.read(node.owner);
  const shape = shapeOf(container.type);
  const key = context.read(node.index, shape === "map" ? memberOf(container.type) : undefined);
  const literal = literalKey(node.index);
  const whole = owner(container);
  const methods = container.type.kind === "instance" && context.signatures.classes.get(container.type.name)?.methods;
  const method = methods ? ["get", "at"].find((name) => methods.has(name)) : shape === "map" ? "get" : undefined;
  const fromEnd = shape !== "object" && key.ts.startsWith("-");
  const byValue = shape === "map" && !isScalar(key.type) && shapeOf(key.type) !== "unknown";
  const found = (): string => `${array(container)}.find(${matcher(key, memberOf(container.type))})`;
  const shownKey = byValue ? `${found()} ?? ${key.ts}` : key.ts;
  const index = fromEnd ? `${whole}.length + ${key.ts}`.replace(/\+ -(\d+)$/, "- $1") : key.ts;
  const read = byValue
    ? once(container, (map) => `${owner(map)}.get(${entries(map)}.map(([key]) => key).find(${matcher(key, key.type)}))`)
    : method || fromEnd || (literal === undefined && /array|string/.test(shape))
      ? `${whole}.${method ?? "at"}(${key.ts})`
      : `${whole}[${key.ts}]`;
  const type = (methods && method && methods.get(method)?.returns) || partOf(container.type, literal);
  return {
    value: term(helper(context.raises ? "item" : "lookUp", container, key), read, type),
    target: method ? undefined : `${whole}[${index}]`,
    store(value) {
      widen(container.type, value.type, key.type);
      const ts = method ? `${whole}.set(${shownKey}, ${value.ts})` : `${whole}[${index}] = ${value.ts}`;
      return { js: helper("setItem", container, key, value), ts };
    },
    remove() {
      const plain = shape === "object" ? `delete ${whole}[${key.ts}]` : `${whole}.splice(${key.ts}, 1)`;
      return { js: helper("deleteItem", container, key), ts: method ? `${whole}.delete(${shownKey})` : plain };
    },
  };
}

export function slice(context: Context, node: ExpressionOf<"slice">): Term {
  const sequence = context.read(node.owner);
  const given = (bound: Expression | undefined): Term | undefined =>
    bound && bound.kind !== "none" ? context.read(bound) : undefined;
  const [start, stop, step] = [given(node.start), given(node.stop), given(node.step)];
  const isText = shapeOf(sequence.type) === "string";
  const { type: whole } = sequence;
  const [from, to] = [literalKey(node.start), literalKey(node.stop)];
  const fixed = whole.kind === "tuple" && !step && (!start || from !== undefined) && (!stop || to !== undefined);
  const loose = shapeOf(whole) === "array" ? listOf(partOf(whole)) : whole;
  const type = fixed ? { ...whole, items: whole.items.slice(Number(from ?? 0), Number(to ?? Infinity)) } : loose;
  const js = helper("slice", sequence, start, stop, step);
  const between = (a: string | undefined, b: string | undefined): string =>
    `.slice(${b === undefined ? (a ?? "") : `${a ?? 0}, ${b}`})`;
  if (!step) return term(js, owner(sequence) + between(start?.ts, stop?.ts), type);

  const stride = literalKey(node.step);
  if (typeof stride !== "number")
    return refuse("the step of a slice must be a fixed integer", "Write the number itself.");
  // After reversing, index i is at -1 - i, whichever end it counted from.
  const place = (bound: Term | undefined, known: unknown): string | undefined =>
    bound && (stride > 0 ? bound.ts : typeof known === "number" ? String(-1 - known) : `-1 - ${owner(bound)}`);
  let ts = stride < 0 ? `[...${sequence.ts}].reverse()` : array(sequence);
  if (start || stop || stride === 1) ts += between(place(start, from), place(stop, to));
  if (Math.abs(stride) !== 1) ts += `.filter((_, index) => index % ${Math.abs(stride)} === 0)`;
  return term(js, isText ? `${ts}.join("")` : ts, type);
}
