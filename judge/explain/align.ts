import { canonical } from "../compare/canonical.ts";
import { fitted, strictly } from "../compare/fit.ts";
import { contains, isTagged, itemsOf, keysOf, kindOf, withItems, type Value } from "../values/value.ts";

const MAX_ALIGNED = 2000;

/** The actual value with its unordered parts in the order of the expected one, so that a diff shows no false change. */
export function aligned(actual: Value, expected: Value | undefined): Value {
  if (expected === undefined || itemsOf(actual).length > MAX_ALIGNED) return actual;
  const wanted = itemsOf(expected);
  if (Array.isArray(actual)) return actual.map((item, index) => aligned(item, wanted[index]));
  if (!isTagged(actual) || !("items" in actual) || actual.t === "typed" || actual.t === "error") return actual;
  const labelsOf = (value: Value): string[] => (actual.t === "set" ? itemsOf(value) : keysOf(value)).map(canonical);
  const places = new Map(labelsOf(expected).map((label, index) => [label, index]));
  const order = labelsOf(actual)
    .map((label, index) => ({ index, place: places.get(label) ?? wanted.length }))
    .sort((a, b) => a.place - b.place);
  const items = order.map(({ index, place }) => aligned(actual.items[index] ?? null, wanted[place]));
  return (
    "keys" in actual
      ? { ...actual, items, keys: order.map(({ index }) => actual.keys[index] ?? null) }
      : { ...actual, items }
  ) as Value;
}

/** A Python dict stands for a Map or a plain object, so it is shown as the one that the submission gives. */
export function withDictsAs(expected: Value, actual: Value | undefined): Value {
  if (actual === undefined || !contains(expected, (part) => kindOf(part) === "dict")) return expected;
  const [own] = kindOf(expected) === "dict" ? fitted(expected, actual, strictly(0)) : [expected];
  const others = itemsOf(actual);
  return withItems(
    own,
    itemsOf(own).map((item, index) => withDictsAs(item, others[index] ?? others[0])),
  );
}
