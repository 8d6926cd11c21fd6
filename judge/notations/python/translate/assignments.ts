import { UNKNOWN, allows, type Type } from "../../../source/types/types.ts";
import { spellingIn } from "../names.ts";
import type { Expression, Statement } from "../syntax/ast.ts";
import { attribute, item, type Place } from "./access.ts";
import { asIterator } from "./builtins.ts";
import { partsOf, safeName, type Context } from "./context.ts";
import { pattern, unpacked } from "./functions.ts";
import { binary } from "./operators.ts";
import { isScalar, partOf, shapeOf, widen } from "./shapes.ts";
import { both, iterable, owner, refuse, type Pair, type Term } from "./term.ts";

export interface Block {
  context: Context;
  /** New variables that must be declared before the prompt's statements. */
  hoisted: string[];
  /** Whether this is inside a loop or a branch. */
  nested: boolean;
}

export function placeOf(context: Context, target: Expression): Place {
  if (target.kind === "attribute") return attribute(context, target);
  if (target.kind === "index") return item(context, target);
  return refuse("cannot change this in JavaScript", "Use a variable, an item or an attribute.");
}

function bind({ variables, signatures }: Context, written: string, type: Type): { name: string; isNew: boolean } {
  const before = variables.get(written);
  const name = safeName(written, signatures);
  variables.set(written, { name, type, origin: before?.origin === "local" ? "local" : "prompt" });
  return { name, isNew: !before || before.origin === "ended" };
}

/** How the reference will probably want a dict in this variable. A wrong guess is put right at the call. */
function likelyType({ signatures }: Context, variable: string, value: Expression): Type {
  const keys = partsOf(value).flatMap((part) => (part.kind === "dict" ? [part.entries.map(({ key }) => key)] : []));
  // An object would turn other keys into strings, and reorder them.
  if (keys.length === 0 || !keys.flat().every((key) => key?.kind === "string" && !/^\d+$/.test(key.value)))
    return UNKNOWN;
  if (keys.some((some) => some.length === 0)) return UNKNOWN;
  const classes = [...signatures.classes.values()];
  const callables = [
    ...signatures.functions.values(),
    ...classes,
    ...classes.flatMap(({ methods }) => [...methods.values()]),
  ];
  const parameters = callables.flatMap((callable) => callable.parameters ?? []);
  const takesDict = (type: Type): boolean => allows(type, "map") || allows(type, "object");
  const fitting = parameters.filter(({ type }) => takesDict(value.kind === "dict" ? type : partOf(type)));
  const named = fitting.filter(({ name }) => spellingIn([name], variable));
  const candidates = named.length > 0 ? named : fitting;
  return new Set(candidates.map(({ typeText }) => typeText)).size === 1 ? (candidates[0]?.type ?? UNKNOWN) : UNKNOWN;
}

export function assign(block: Block, { targets, value }: Statement & { kind: "assign" }): Pair[] {
  const { context } = block;
  const [target, ...others] = targets;
  if (!target) return [];
  if (others.length > 0) {
    if (target.kind !== "name") refuse("a chained assignment must start with a variable", "Assign them one by one.");
    const steps = targets.map((one, index) => ({ targets: [one], value: index === 0 ? value : target }));
    return steps.flatMap((step) => assign(block, { kind: "assign", ...step }));
  }
  if (target.kind === "attribute" || target.kind === "index") {
    const place = placeOf(context, target);
    return [place.store(context.read(value, place.value.type))];
  }
  const given = context.read(value, target.kind === "name" ? likelyType(context, target.name, value) : UNKNOWN);
  const source = given.lazy ? asIterator(given) : given;
  const [fresh, all]: [string[], Expression[]] = [[], []];
  const left = pattern(target, source.type, (leaf, type) => {
    all.push(leaf);
    if (leaf.kind !== "name") return patternPlace(placeOf(context, leaf), type);
    const { name, isNew } = bind(context, leaf.name, type);
    if (isNew) fresh.push(name);
    return both(name, type);
  });
  const declares = !block.nested && fresh.length === all.length;
  if (!declares) block.hoisted.push(...fresh);
  // Any variable may be assigned again by a later prompt, so none is a constant.
  const keyword = declares ? "let " : "";
  const shown = left.unpacking ? iterable(source) : source.ts;
  // Python has no promise to keep in a variable, and without a type this call may give one.
  const settled =
    value.kind === "call" && !context.enclosed && allows(source.type, "unknown") ? `(await ${source.js})` : source.js;
  return [{ js: `${keyword}${left.js} = ${unpacked(left, settled)}`, ts: `${keyword}${left.ts} = ${shown}` }];
}

function patternPlace(place: Place, type: Type): Pair {
  const stored = place.store(both("$value", type));
  const setter = (statement: string): string => `{ set value($value) { ${statement}; } }.value`;
  return { js: setter(stored.js), ts: place.target ?? setter(stored.ts) };
}

export function update({ context }: Block, { target, operator, value }: Statement & { kind: "update" }): Pair {
  if (partsOf(target).some(({ kind }) => kind === "call")) {
    refuse(`cannot translate ${operator}= on the result of a call`, "Put the result in a variable first.");
  }
  if (target.kind === "name" && !context.variables.has(target.name)) {
    refuse(`${target.name} is not a variable of this case`, "Assign it first.");
  }
  const place = target.kind === "name" ? undefined : placeOf(context, target);
  const [current, change] = [place?.value ?? context.read(target), context.read(value)];
  const isTuple = current.type.kind === "tuple";
  const result = binary(operator, current, change, isTuple ? "binary" : "update");
  const inPlace = isTuple ? undefined : changedInPlace(operator, current, change, result);
  if (inPlace) widen(current.type, partOf(change.type));
  else if (target.kind === "name") bind(context, target.name, result.type);
  const stored = place?.store(result) ?? { js: `${current.js} = ${result.js}`, ts: `${current.ts} = ${result.ts}` };
  const short = isScalar(current.type) && stored.ts === `${current.ts} = ${current.ts} ${operator} ${change.ts}`;
  return { js: stored.js, ts: inPlace ?? (short ? `${current.ts} ${operator}= ${change.ts}` : stored.ts) };
}

/** Other variables that hold the same container must see the change. */
function changedInPlace(operator: string, current: Term, change: Term, result: Term): string | undefined {
  const [shape, whole] = [shapeOf(current.type), owner(current)];
  if (shape === "array")
    return operator === "+" ? `${whole}.push(...${iterable(change)})` : `${whole}.splice(0, Infinity, ...${result.ts})`;
  if (shape === "set")
    return `{ const $all = ${result.ts}; ${whole}.clear(); for (const $one of $all) ${whole}.add($one); }`;
  return undefined;
}
