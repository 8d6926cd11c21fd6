import { equal, sameMembers } from "../../compare/equal.ts";
import { membersOf, type MembersByClass } from "../../values/members.ts";
import { classOf, itemsOf, keysOf, withItems, withKeys, type Value } from "../../values/value.ts";

const RULES = { relative: 1e-9 };

/**
 * A spec may build the instance that it expects in another way than the reference gets there, as `Bag.of(1, 2)` for
 * a union. A member that then gives the same things in another order says nothing, and is left out.
 */
export function agreedPart(stated: Value, own: Value | undefined, classes: MembersByClass | undefined): Value {
  if (own === undefined || !classes || itemsOf(stated).length === 0) return stated;
  const partner = (key: Value | undefined, index: number): Value | undefined =>
    itemsOf(own)[typeof key === "string" ? keysOf(own).indexOf(key) : index];
  const { optional = [] } = membersOf(classes, classOf(stated)) ?? {};
  const inner = withItems(
    stated,
    itemsOf(stated).map((item, index) => agreedPart(item, partner(keysOf(stated)[index], index), classes)),
  );
  return withKeys(inner, (key, item) => !optional.includes(String(key)) || !isReordered(item, partner(key, 0) ?? null));
}

function isReordered(a: Value, b: Value): boolean {
  const partsOf = (value: Value): Value[] =>
    typeof value === "string" ? [...value] : Array.isArray(value) ? value : [];
  return partsOf(a).length > 0 && !equal(a, b, RULES) && sameMembers(partsOf(a), partsOf(b), RULES);
}
