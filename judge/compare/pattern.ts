import type { Pattern } from "../model/plan.ts";
import { isTagged, itemsOf, keysOf, kindOf, numberOf, type Value } from "../values/value.ts";
import { canonical } from "./canonical.ts";
import { equal } from "./equal.ts";
import { strictly } from "./fit.ts";

export function matches(pattern: Pattern, actual: Value, tolerance: number): boolean {
  const kind = kindOf(actual);
  const fits = (part: Pattern, value: Value | undefined): boolean =>
    value !== undefined && matches(part, value, tolerance);
  switch (pattern.is) {
    case "exactly":
      return equal(pattern.value, actual, strictly(0));
    case "nothing":
      return kind === "null" || kind === "undefined";
    case "integer": {
      const number = numberOf(actual);
      if (number !== undefined) return Number.isInteger(number) && digitsOf(number) === pattern.digits;
      return isTagged(actual) && actual.t === "bigint" && actual.text === pattern.digits;
    }
    case "real":
      return (
        kind === "number" && !Number.isInteger(numberOf(actual)) && equal(pattern.value, actual, strictly(tolerance))
      );
    case "list":
      return (
        Array.isArray(actual) &&
        actual.length === pattern.items.length &&
        pattern.items.every((item, index) => fits(item, actual[index]))
      );
    case "set": {
      const members = [...new Map(itemsOf(actual).map((member) => [canonical(member), member])).values()];
      const distinct = [...new Map(pattern.items.map((item) => [JSON.stringify(item), item])).values()];
      return (
        kind === "set" && pairsUp(distinct.length, members.length, (a, b) => fits(distinct[a] as Pattern, members[b]))
      );
    }
    case "entries": {
      const isPlain = isTagged(actual) && actual.t === "object" && actual.name === undefined;
      if (!((kind === "map" && pattern.as !== "object") || (isPlain && pattern.as !== "map"))) return false;
      const [keys, items] = [keysOf(actual), itemsOf(actual)];
      return pairsUp(
        pattern.keys.length,
        keys.length,
        (a, b) => fits(pattern.keys[a] as Pattern, keys[b]) && fits(pattern.items[a] as Pattern, items[b]),
      );
    }
  }
}

/** As JSON writes the number, which is all that is known of one past 2^53. */
function digitsOf(integer: number): string {
  return Math.abs(integer) < 1e21 ? String(integer) : String(BigInt(integer));
}

function pairsUp(expected: number, actual: number, fit: (expected: number, actual: number) => boolean): boolean {
  if (expected !== actual) return false;
  const free = new Set(Array(actual).keys());
  return [...free].every((index) => {
    for (const candidate of free) if (fit(index, candidate)) return free.delete(candidate);
    return false;
  });
}
