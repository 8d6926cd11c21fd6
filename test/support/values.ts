import * as fc from "fast-check";

export const SEEDED = { seed: 20261225, numRuns: 300 };

class Point {
  constructor(
    public x: unknown,
    public y: unknown,
  ) {}
}

const key = fc.oneof(
  fc.constantFrom("a", "b", "__proto__", "constructor", "t", "0", "a b"),
  fc.string({ unit: "binary", maxLength: 4 }),
);

/** Anything that has source: no functions and no cycles. */
export const data = fc.letrec((tie) => ({
  leaf: fc.oneof(
    fc.constantFrom(
      null,
      undefined,
      true,
      false,
      0,
      -0,
      1,
      1 + 1e-12,
      NaN,
      Infinity,
      -Infinity,
      "",
      "1",
      /a\/b/gi,
      new RangeError("no"),
    ),
    fc.integer(),
    fc.double(),
    fc.bigInt(),
    fc.string({ unit: "binary", maxLength: 6 }),
    fc.constantFrom("\ud800", "\u2028", "\u200b\u00a0", "`${x}`"),
    fc.date(),
    fc.uint8Array({ maxLength: 3 }),
    fc.float64Array({ maxLength: 3 }),
  ),
  items: fc.array(tie("value"), { maxLength: 3 }),
  value: fc.oneof(
    { maxDepth: 4 },
    tie("leaf"),
    tie("items"),
    fc.sparseArray(tie("value"), { maxLength: 4 }),
    tie("items").map((items) => new Set(items)),
    fc.array(fc.tuple(tie("value"), tie("value")), { maxLength: 3 }).map((entries) => new Map(entries)),
    fc.array(fc.tuple(key, tie("value")), { maxLength: 3 }).map((entries) => Object.fromEntries(entries)),
    fc.tuple(tie("value"), tie("value")).map(([x, y]) => new Point(x, y)),
  ),
})).value;

/** Data in which some containers also hold themselves. */
export const cyclic = data.map((value) => {
  const outer = { value, list: [] };
  outer.list.push(outer, new Set([outer.list]), new Map([[outer, value]]));
  return outer;
});
