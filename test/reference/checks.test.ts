import { expect, test } from "vitest";
import { between, fc, matches, proportion, within } from "../../reference/index.ts";

const accepted = (check, values, expected?) => values.filter((value) => check(value, expected) === true);

test("between includes its bounds, and takes only numbers", () => {
  expect(accepted(between(1, 2), [0.99, 1, 2, 2.01, NaN, "1", [1], 1n, true])).toEqual([1, 2]);
});

test("within includes its margin, whatever floating point makes of it", () => {
  expect(accepted(within(0.1), [0.89, 0.9, 1.1, 1.11, "1", NaN], 1)).toEqual([0.9, 1.1]);
  expect(accepted(within(0.1), [1e308, Infinity, -Infinity], Infinity)).toEqual([Infinity]);
});

test("matches remembers nothing between calls", () => {
  expect(accepted(matches(/a/g), ["a", "a", "b", ["a"]])).toEqual(["a", "a"]);
});

/** The exact chance that the check rejects an honest estimate. */
function falseAlarm(chance, samples) {
  const check = proportion(chance, samples);
  let logChance = samples * Math.log1p(-chance);
  let total = 0;
  for (let hits = 0; hits <= samples; hits++) {
    if (check(hits / samples, undefined) !== true) total += Math.exp(logChance);
    logChance += Math.log(((samples - hits) / (hits + 1)) * (chance / (1 - chance)));
  }
  return total;
}

test.each([
  [0.5, 1],
  [0.5, 40],
  [0.5, 10_000],
  [0.0154, 50_000],
  [0.0001, 100],
  [0.999, 2000],
])("proportion(%d, %d) rejects an honest estimate less than once in a billion", (chance, samples) => {
  expect(falseAlarm(chance, samples)).toBeLessThan(1e-9);
});

test("proportion rejects what sampling cannot explain", () => {
  expect(accepted(proportion(0.0154, 50_000), [0, 0.0097, 0.0115, 0.0154, 0.0195, 1.54])).toEqual([0.0154]);
  expect(accepted(proportion(0, 10), [-0.1, 0, 0.1])).toEqual([0]);
  expect(accepted(proportion(1, 10), [0.9, 1, 1.1])).toEqual([1]);
});

test("proportion allows for the rounding in a sum of shares", () => {
  const sum = Array(9)
    .fill(1 / 9)
    .reduce((a, b) => a + b);
  expect(sum).toBeGreaterThan(1);
  expect(proportion(0.9, 9)(sum, undefined)).toBe(true);
});

test("every check rejects any other kind of value with a reason in both languages", () => {
  const odd = fc.oneof(fc.object({ withNullPrototype: true }), fc.bigInt(), fc.constantFrom(Symbol(), null, undefined));
  const checks = fc.constantFrom(between(0, 1), within(1), matches(/./), proportion(0.5, 10));
  fc.assert(
    fc.property(checks, odd, (check, actual) => {
      expect(check(actual, 0.5)).toEqual({ en: expect.any(String), nl: expect.any(String) });
    }),
    { seed: 1 },
  );
});

test.each([
  [() => between(2, 1), "between needs a minimum and a maximum"],
  [() => within(-1), "within needs a margin"],
  [() => within(1)(1, "1"), "within needs an expected value that is a number"],
  [() => matches("a"), "matches needs a regular expression"],
  [() => proportion(50, 100), "proportion needs a chance from 0 to 1"],
  [() => proportion(0.5, 0), "proportion needs a number of samples"],
])("wrong arguments are named: %#", (call, message) => {
  expect(call).toThrow(message);
});
