import * as fc from "fast-check";
import { expect, it } from "vitest";
import { equal, sameMembers } from "../../judge/compare/equal.ts";
import { strictly } from "../../judge/compare/fit.ts";
import { Matching } from "../../judge/compare/matching.ts";
import { encode } from "../../judge/values/encode.ts";
import { cyclic, data, SEEDED } from "../support/values.ts";

class Money {
  #cents;
  constructor(cents) {
    this.#cents = cents;
  }
  get cents() {
    return this.#cents;
  }
}

const same = (a: unknown, b: unknown, tolerance = 1e-9) => equal(encode(a), encode(b), strictly(tolerance));

it("is reflexive", () => {
  fc.assert(
    fc.property(fc.oneof(data, cyclic), (value) => same(value, value)),
    SEEDED,
  );
});

it("is symmetric", () => {
  // From few leaves, so that many pairs are equal or nearly so.
  const similar = fc.anything({
    values: [fc.constantFrom(1, 1.05, 1.1, 1.2)],
    key: fc.constant("k"),
    maxDepth: 2,
    maxKeys: 2,
    withSet: true,
    withMap: true,
  });
  const verdicts = new Set();
  fc.assert(
    fc.property(fc.oneof(fc.tuple(similar, similar), fc.tuple(data, data)), ([a, b]) => {
      verdicts.add(same(a, b, 0.06));
      return same(a, b, 0.06) === same(b, a, 0.06);
    }),
    { ...SEEDED, numRuns: 2000 },
  );
  expect(verdicts.size).toBe(2);
});

it("ignores the order of Sets and Maps at any depth", () => {
  const nest = (items: unknown[]) => [
    { set: new Set(items.map((item) => [item])) },
    new Map(items.map((item) => [[item], item])),
  ];
  fc.assert(
    fc.property(fc.array(data, { maxLength: 5 }), (items) => same(nest(items), nest(items.toReversed()))),
    SEEDED,
  );
});

it("pairs members within the tolerance whenever that can be done", () => {
  const numbers = fc.array(
    fc.integer({ min: 10, max: 16 }).map((n) => n + 0.5),
    { minLength: 4, maxLength: 4 },
  );
  fc.assert(
    fc.property(numbers, numbers, (a, b) => {
      // On a line, pairing in sorted order is the best that can be done.
      expect(sameMembers(a, b, strictly(0.1))).toBe(same(a.toSorted(), b.toSorted(), 0.1));
    }),
    { ...SEEDED, numRuns: 2000 },
  );
});

it.each([
  [0.3, 0.1 + 0.2, true],
  [3, 0.1 * 3 * 10, true],
  [new Map([["a", new Set([0.3])]]), new Map([["a", new Set([0.1 + 0.2])]]), true],
  [0, -0, true],
  [NaN, NaN, true],
  [{ a: 1, b: 2 }, Object.assign(Object.create(null), { b: 2, a: 1 }), true],
  [1e15, 1e15 + 1, false],
  [1e10, 1e10 + 0.5, false],
  [2 ** 61, 2 ** 61 + 1e9, false],
  [6.02e23, 6.02e23 * (1 + 1e-12), true],
  [new Money(1), new Money(1), true],
  [new Money(1), new Money(2), false],
  [1, 1.00001, false],
  [Infinity, 1e308, false],
  [null, undefined, false],
  ["1", 1, false],
  [1n, 1, false],
  [[1], new Set([1]), false],
  [{ a: undefined }, {}, false],
  [new Map([[1, 1]]), new Map([["1", 1]]), false],
  [
    new Set([[1, 2]]),
    new Set([
      [1, 2],
      [1, 2],
    ]),
    false,
  ],
  [new Set([[1], [2]]), new Set([[1], [1]]), false],
  [new Date(0), new Date(1), false],
])("compares %o with %o", (a, b, expected) => {
  expect([same(a, b), same(b, a)]).toEqual([expected, expected]);
});

it.each([
  ["points", (n: number, noise: number) => [(n % 97) * 0.1 * noise, Math.floor(n / 97) * 0.3 * noise]],
  [
    "named records",
    (n: number, noise: number) =>
      encode(noise === 1 ? { id: `p${n % 7}`, x: n * 0.1 } : { x: n * 0.1 * noise, id: `p${n % 7}` }),
  ],
  ["deep polygons", (n: number, noise: number) => encode({ geometry: { rings: [[[[{ at: [n * 0.1 * noise] }]]]] } })],
  ["dated readings", (n: number, noise: number) => encode({ on: new Date(n * 1000), level: 0.3 * noise })],
  ["a few values, many times", (n: number, noise: number) => (0.5 + (n % 5)) * noise],
])("pairs noisy %s with a few comparisons each", (_, make) => {
  const size = 5000;
  const expected = Array.from({ length: size }, (_, n) => make(n, 1));
  const actual = Array.from({ length: size }, (_, n) => make((n * 7919) % size, 1 + ((n % 3) - 1.5) * 1e-15));
  for (const [members, isRight] of [
    [actual, true],
    [actual.with(0, actual[1]), false],
  ] as const) {
    let comparisons = 0;
    const matching = new Matching(expected, members, (a, b) => (comparisons++, equal(a, b, strictly(1e-9))));
    expect(matching.isPerfect()).toBe(isRight);
    expect(comparisons).toBeLessThan(6 * size);
  }
});
