import { isTagged, itemsOf, keysOf, kindOf, numberOf, type Tagged, type Value } from "../values/value.ts";
import { Matching } from "./matching.ts";

const USUAL_TOLERANCE = 1e-9;

/** Structural equality. It is symmetric, except that only an expected dict stands for a plain object too. */
export function equal(expected: Value, actual: Value, tolerance: number): boolean {
  if (expected === actual && (typeof expected !== "object" || expected === null)) return true;
  const number = numberOf(expected);
  if (number !== undefined) return sameNumber(number, numberOf(actual), tolerance);
  if (Array.isArray(expected)) return Array.isArray(actual) && sameInOrder(expected, actual, tolerance);
  return isTagged(expected) && isTagged(actual) && sameTagged(fitted(expected, actual) as Tagged, actual, tolerance);
}

export function sameMembers(expected: Value[], actual: Value[], tolerance: number): boolean {
  if (expected.length !== actual.length) return false;
  // Trying the given order first at every level of nested Sets would take exponential time.
  const isFlat = expected.every((member) => !isTagged(member));
  return (isFlat && sameInOrder(expected, actual, tolerance)) || matchingOf(expected, actual, tolerance).isPerfect();
}

export function matchingOf(expected: Value[], actual: Value[], tolerance: number): Matching {
  return new Matching(expected, actual, (a, b) => equal(a, b, tolerance));
}

/** An expected dict as the kind that it is compared with; any other value as it is. */
export function fitted(expected: Value, actual: Value): Value {
  if (!isTagged(expected) || expected.t !== "dict") return expected;
  const { keys, items } = expected;
  const asObject = kindOf(actual) === "object" && keys.every((key) => typeof key !== "object");
  return asObject ? { t: "object", keys: keys.map(String), items } : { t: "map", keys, items };
}

export function entriesOf(value: Value): Value[] {
  const items = itemsOf(value);
  return keysOf(value).map((key, index) => [key, items[index] ?? null]);
}

function sameNumber(a: number, b: number | undefined, tolerance: number): boolean {
  if (b === undefined) return false;
  if (a === b || Object.is(a, b)) return true;
  if (!Number.isFinite(a) || !Number.isFinite(b) || (Number.isSafeInteger(a) && Number.isSafeInteger(b))) return false;
  const [gap, size] = [Math.abs(a - b), Math.max(Math.abs(a), Math.abs(b))];
  // Beside a large integer, the usual tolerance would let through far more than a rounding error.
  const besideInteger = tolerance <= USUAL_TOLERANCE && size < 2 ** 64 && (Number.isInteger(a) || Number.isInteger(b));
  return gap <= tolerance * size && (!besideInteger || gap <= Math.max(1e-6, 1e-14 * size));
}

function sameInOrder(expected: Value[], actual: Value[], tolerance: number): boolean {
  return (
    expected.length === actual.length && expected.every((item, index) => equal(item, actual[index] ?? null, tolerance))
  );
}

function sameTagged(expected: Tagged, actual: Tagged, tolerance: number): boolean {
  const field = (value: Tagged, name: string): unknown => (value as Record<string, unknown>)[name];
  if (expected.t !== (actual.t === "dict" ? "map" : actual.t) || field(expected, "name") !== field(actual, "name"))
    return false;
  switch (expected.t) {
    case "cut":
      return false;
    case "set":
      return sameMembers(expected.items, itemsOf(actual), tolerance);
    case "typed":
      return sameInOrder(expected.items, itemsOf(actual), tolerance);
    case "map":
    case "object":
      return sameEntries(expected, actual, tolerance);
    default:
      return field(expected, "text") === field(actual, "text") && field(expected, "up") === field(actual, "up");
  }
}

function sameEntries(expected: Value, actual: Value, tolerance: number): boolean {
  const [keys, actualKeys, actualItems] = [keysOf(expected), keysOf(actual), itemsOf(actual)];
  if (keys.length !== actualKeys.length) return false;
  if (!keys.every((key) => typeof key === "string"))
    return matchingOf(entriesOf(expected), entriesOf(actual), tolerance).isPerfect();
  const found = new Map(actualKeys.map((key, index) => [key, actualItems[index]]));
  return itemsOf(expected).every((item, index) => {
    const other = found.get(keys[index] ?? null);
    return other !== undefined && equal(item, other, tolerance);
  });
}
