import * as fc from "fast-check";
import { UNDEFINED, type Value } from "../../values/value.ts";
import { optionsOf, type Type } from "../types/types.ts";
import { numbersAround, type Landmarks } from "./landmarks.ts";

const MAX_DEPTH = 3;

/** Small values of a type; undefined if there is no way to write one. */
export function arbitraryOf(type: Type, marks: Landmarks, depth = 0): fc.Arbitrary<Value> | undefined {
  const inner = (part: Type | undefined): fc.Arbitrary<Value> | undefined =>
    part && depth < MAX_DEPTH ? arbitraryOf(part, marks, depth + 1) : undefined;
  const all = (parts: Type[]): fc.Arbitrary<Value[]> | undefined => {
    const each = parts.flatMap((part) => inner(part) ?? []);
    return each.length === parts.length ? fc.tuple(...each) : undefined;
  };
  const list = (item: fc.Arbitrary<Value> | undefined): fc.Arbitrary<Value[]> =>
    item ? fc.array(item, { maxLength: 6 }) : fc.constant([]);
  const numbers = fc.oneof(fc.integer({ min: -3, max: 12 }), fc.constantFrom(...numbersAround(0, marks)));
  const options = optionsOf(type).flatMap((option): fc.Arbitrary<Value> | never[] => {
    if ("literals" in option && option.literals)
      return fc
        .constantFrom(...option.literals)
        .map((literal): Value => (option.kind === "bigint" ? { t: "bigint", text: String(literal) } : literal));
    switch (option.kind) {
      case "number":
        return numbers;
      case "bigint":
        return numbers.filter(Number.isSafeInteger).map((number) => ({ t: "bigint", text: String(number) }));
      case "boolean":
        return fc.boolean();
      case "string":
        return fc
          .array(fc.constantFrom("a", "b", "A", " ", "1", ".", ...marks.texts), { maxLength: 6 })
          .map((parts) => parts.join(""));
      case "null":
      case "undefined":
        return fc.constant(option.kind === "null" ? null : UNDEFINED);
      case "array":
      case "iterable":
        return list(inner(option.item));
      case "set":
        return list(inner(option.item)).map((items) => ({ t: "set", items }));
      case "tuple":
        return all(option.items) ?? [];
      case "map":
      case "object": {
        const { kind, fields, key, item } = option;
        if (!item)
          return all([...fields.values()])?.map((items) => ({ t: "object", keys: [...fields.keys()], items })) ?? [];
        return list(all([kind === "map" && key ? key : { kind: "string" }, item])).map((entries) => {
          const byKey = new Map(entries as [Value, Value][]);
          return { t: kind, keys: [...byKey.keys()], items: [...byKey.values()] } as Value;
        });
      }
      default:
        return [];
    }
  });
  return options.length > 0 ? fc.oneof(...options) : undefined;
}
