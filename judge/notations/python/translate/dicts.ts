import { allows, optionsOf, type Type } from "../../../source/types/types.ts";
import type { Look } from "../runtime/text.ts";
import type { Expression } from "../syntax/ast.ts";
import { hasNumberKeys, lookOf, partOf, present, shapeOf } from "./shapes.ts";
import { helper, type Term } from "./term.ts";

const MAX_DEPTH = 5;

/**
 * Whether each dict of a case is to be a Map or a plain object. A rehearsal of the case finds the first signature that
 * each one meets, so that it has that form from the start, for every list and variable that shares it.
 */
export class DictForms {
  private readonly makers = new Map<Type, Expression>();
  private readonly wishes = new Map<Expression, Type>();

  wantedOf(maker: Expression): Type | undefined {
    return this.wishes.get(maker);
  }

  note(expression: Expression, type: Type, wanted: Type): void {
    if ("written" in type && expression.kind !== "name" && !this.makers.has(type)) this.makers.set(type, expression);
    this.meet(type, wanted, 0);
  }

  private meet(type: Type, wanted: Type, depth: number): void {
    if (depth > MAX_DEPTH || allows(wanted, "unknown")) return;
    for (const option of present(type)) {
      const maker = this.makers.get(option);
      const isDecided = allows(wanted, "map") !== allows(wanted, "object");
      if (maker && isDecided && !this.wishes.has(maker)) this.wishes.set(maker, wanted);
      const keys =
        option.kind === "tuple" ? [...option.items.keys()] : "fields" in option ? [...option.fields.keys()] : [];
      if (option.kind === "tuple" || "item" in option)
        for (const key of keys.length > 0 ? keys : [undefined])
          this.meet(partOf(option, key), partOf(wanted, key), depth + 1);
    }
  }
}

const UNTYPED: Look = { numberKeys: true, item: { numberKeys: true } };

/** A plain object turns its keys into text, so the helpers are told where those stand for numbers. */
export function withNumberKeys(value: Term, untypedHasThem: boolean): Term {
  const isUntyped = (type: Type): boolean =>
    optionsOf(type).some(
      (option) =>
        option.kind === "unknown" ||
        ("fields" in option && option.fields.size === 0 && (option.key?.kind ?? "unknown") === "unknown"),
    );
  const holdsThem = (look: Look | undefined): boolean =>
    !!look && (!!look.numberKeys || [look.item, ...(look.tuple ?? [])].some(holdsThem));
  const isGuessed =
    untypedHasThem &&
    !hasNumberKeys(value.type) &&
    isUntyped(shapeOf(value.type) === "array" ? partOf(value.type) : value.type);
  const look = isGuessed ? UNTYPED : lookOf(value.type);
  return holdsThem(look) ? { ...value, js: helper("keyed", value, JSON.stringify(look)), alone: value.js } : value;
}
