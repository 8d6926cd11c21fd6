import { isTagged, itemsOf, keysOf, numberOf, type Tagged, type Value } from "../values/value.ts";
import { fitted, type Rules } from "./fit.ts";
import { Matching } from "./matching.ts";
import { sameNumber } from "./numbers.ts";

/** Structural equality. The expected side says what counts: which members, which noise, and whether a dict will do. */
export function equal(expected: Value, actual: Value, rules: Rules): boolean {
  if (expected === actual && (typeof expected !== "object" || expected === null)) return true;
  if (typeof expected === "string") return isTagged(actual) && actual.t === "markup" && actual.text === expected;
  if (numberOf(expected) !== undefined) return sameNumber(expected, actual, rules);
  if (Array.isArray(expected)) return Array.isArray(actual) && sameInOrder(expected, actual, rules);
  return (
    isTagged(expected) &&
    isTagged(actual) &&
    sameTagged(...(fitted(expected, actual, rules) as [Tagged, Tagged]), rules)
  );
}

export function sameMembers(expected: Value[], actual: Value[], rules: Rules): boolean {
  if (expected.length !== actual.length) return false;
  // Trying the given order first at every level of nested Sets would take exponential time.
  const isFlat = expected.every((member) => !isTagged(member));
  return (isFlat && sameInOrder(expected, actual, rules)) || matchingOf(expected, actual, rules).isPerfect();
}

export function matchingOf(expected: Value[], actual: Value[], rules: Rules): Matching {
  return new Matching(expected, actual, (a, b) => equal(a, b, rules));
}

export function entriesOf(value: Value): Value[] {
  const items = itemsOf(value);
  return keysOf(value).map((key, index) => [key, items[index] ?? null]);
}

function sameInOrder(expected: Value[], actual: Value[], rules: Rules): boolean {
  return (
    expected.length === actual.length && expected.every((item, index) => equal(item, actual[index] ?? null, rules))
  );
}

function sameTagged(expected: Tagged, actual: Tagged, rules: Rules): boolean {
  const field = (value: Tagged, name: string): unknown => (value as Record<string, unknown>)[name];
  if (expected.t !== (actual.t === "dict" ? "map" : actual.t) || field(expected, "name") !== field(actual, "name"))
    return false;
  switch (expected.t) {
    case "cut":
      return false;
    case "set":
      return sameMembers(expected.items, itemsOf(actual), rules);
    case "typed":
      return sameInOrder(expected.items, itemsOf(actual), rules);
    case "error":
      return expected.text === field(actual, "text") && sameEntries(expected, actual, rules);
    case "map":
    case "object":
      return sameEntries(expected, actual, rules);
    default:
      return field(expected, "text") === field(actual, "text") && field(expected, "up") === field(actual, "up");
  }
}

function sameEntries(expected: Value, actual: Value, rules: Rules): boolean {
  const [keys, actualKeys, actualItems] = [keysOf(expected), keysOf(actual), itemsOf(actual)];
  if (keys.length !== actualKeys.length) return false;
  if (!keys.every((key) => typeof key === "string"))
    return matchingOf(entriesOf(expected), entriesOf(actual), rules).isPerfect();
  const found = new Map(actualKeys.map((key, index) => [key, actualItems[index]]));
  return itemsOf(expected).every((item, index) => {
    const other = found.get(keys[index] ?? null);
    return other !== undefined && equal(item, other, rules);
  });
}
