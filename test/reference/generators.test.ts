import { describe, expect, test } from "vitest";
import * as library from "../../reference/index.ts";

const { bool, code, collection, distinct, fc, float, int, lines, list, mapOf } = library;
const { oneOf, record, setOf, shuffled, text, tuple, word } = library;

const sample = (arbitrary, numRuns = 500) => fc.sample(arbitrary, { seed: 1, numRuns });
const seen = (arbitrary) => [...new Set(sample(arbitrary))].sort((a, b) => (a < b ? -1 : 1));
const lengthsOf = (arbitrary) => seen(arbitrary.map((value) => value.size ?? value.length));

/** The smallest value that fast-check finds for which `fails` holds. */
function smallest(arbitrary, fails, seed = 1) {
  return fc.check(
    fc.property(arbitrary, (value) => !fails(value)),
    { seed, numRuns: 1000 },
  ).counterexample[0];
}

describe("values", () => {
  test("numbers reach both bounds and go no further", () => {
    expect(seen(int(-1, 2))).toEqual([-1, 0, 1, 2]);
    expect(seen(float(0.07, 0.1))).toEqual([0.07, 0.08, 0.09, 0.1]);
    expect(seen(float(0.04, 0.36, 1))).toEqual([0.1, 0.2, 0.3]);
    expect(seen(bool())).toEqual([false, true]);
  });

  test("strings keep to their lengths and characters", () => {
    expect(lengthsOf(word(2, 4))).toEqual([2, 3, 4]);
    expect(sample(word()).join("")).toMatch(/^[a-z]+$/);
    expect(sample(text()).join("")).toMatch(/^[ -~]+$/);
    expect(seen(text(1, 1, "0😀"))).toEqual(["0", "😀"]);
  });

  test("oneOf mixes values and generators", () => {
    expect(seen(oneOf(9, int(1, 2)))).toEqual([1, 2, 9]);
  });

  test("oneOf takes each value about as often", () => {
    const values = sample(oneOf("a", "b", "c", "d"), 4000);
    for (const choice of "abcd") {
      expect(library.proportion(0.25, 4000)(values.filter((value) => value === choice).length / 4000)).toBe(true);
    }
  });

  test("oneOf shrinks to the first value that fails, past those that pass", () => {
    const choices = oneOf(...Array(50).keys());
    for (const seed of [1, 2, 3]) expect(smallest(choices, (n) => n === 3 || n > 40, seed)).toBe(3);
    expect(smallest(oneOf(NaN, 1, NaN, 1), () => true)).toBe(NaN);
  });

  test("code carries its source under the judge's symbol", () => {
    expect(sample(oneOf(code("x => x * 2")), 1)).toEqual([{ [Symbol.for("assay.code")]: "x => x * 2" }]);
  });
});

describe("containers", () => {
  test.each([
    ["list", list(int(0, 9), 1, 3)],
    ["distinct", distinct(int(0, 9), 1, 3)],
    ["setOf", setOf(int(0, 9), 1, 3)],
    ["mapOf", mapOf(int(0, 9), word(), 1, 3)],
  ])("%s has every size in its range", (_, arbitrary) => {
    expect(lengthsOf(arbitrary)).toEqual([1, 2, 3]);
  });

  test("a large maximum is used", () => {
    expect(lengthsOf(list(0, 0, 1000)).at(-1)).toBeGreaterThan(900);
  });

  test("items are told apart by their contents, in whatever order a Set holds them", () => {
    expect(lengthsOf(setOf(tuple(bool(), bool()))).at(-1)).toBe(4);
    expect(lengthsOf(distinct(setOf(bool()))).at(-1)).toBe(4);
    expect(lengthsOf(distinct(record({ a: bool() }))).at(-1)).toBe(2);
    expect(lengthsOf(distinct(oneOf(1, "1", [1], code("a"), code("b")))).at(-1)).toBe(5);
  });

  test("tuples and records take plain values too, and a record is an ordinary object", () => {
    expect(sample(tuple("x", int(1, 1), null), 1)).toEqual([["x", 1, null]]);
    for (const value of sample(record({ kind: "coin", weight: int(2, 2) }), 50)) {
      expect(value).toStrictEqual({ kind: "coin", weight: 2 });
    }
  });

  test("collection gives arrays as they are, and Sets without equal members", () => {
    const printed = seen(collection([[1], [2], [1]]).map(fc.stringify));
    expect(printed).toEqual(["[[1],[2],[1]]", "new Set([[1],[2]])"]);
    expect(smallest(collection(list(int(0, 9))), () => true)).toEqual([]);
  });

  test("shuffled gives every order, and shrinks to the order given", () => {
    expect(seen(shuffled([1, 2, 3, 4]).map(String))).toHaveLength(24);
    expect(smallest(shuffled([1, 2, 3, 4]), () => true)).toEqual([1, 2, 3, 4]);
    expect(smallest(shuffled(list(int(0, 99))), (items) => items.some((item) => item > 50))).toEqual([51]);
  });

  test("lines ends every line, and shrinks line by line", () => {
    expect(sample(lines([1, ["a", 2]], ","), 1)).toEqual(["1\na,2\n"]);
    expect(sample(lines([]), 1)).toEqual([""]);
    expect(smallest(lines(list(int(0, 99))), (input) => /\d\d/.test(input))).toBe("10\n");
  });
});

test.each([
  [() => int(5, 1), "int needs a minimum and a maximum, in that order, but got 5 and 1"],
  [() => int(5), "got 5 and undefined"],
  [() => int(0, 1.5), "int needs whole numbers"],
  [() => float(0.001, 0.002), "float cannot give numbers from 0.001 to 0.002 with 2 decimals"],
  [() => list(bool(), -1, 2), "list needs lengths that are whole numbers from 0"],
  [() => oneOf(), "at least one choice"],
  [() => text(1, 2, ""), "at least one character"],
  [() => sample(lines(word())), "lines needs an array"],
  [() => sample(shuffled(setOf(bool()))), "shuffled needs an array"],
  [() => sample(collection(int(0, 9))), "collection needs an array"],
  [() => sample(setOf(bool(), 3)), "setOf cannot find 3 different items"],
])("wrong arguments are named: %#", (call, message) => {
  expect(call).toThrow(message);
});
