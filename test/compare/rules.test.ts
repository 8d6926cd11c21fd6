import * as fc from "fast-check";
import { expect, test } from "vitest";
import { equal } from "../../judge/compare/equal.ts";
import { sameException } from "../../judge/compare/exception.ts";
import { Magnitudes } from "../../judge/items/answering/magnitudes.ts";
import { EDGES, Steerable } from "../../judge/items/property/edges.ts";
import { describeThrown } from "../../judge/run/thrown.ts";
import { encode } from "../../judge/values/encode.ts";
import { data, SEEDED } from "../support/values.ts";

const USUAL = { relative: 1e-9 };
const holds = (property) => fc.assert(property, { ...SEEDED, numRuns: 300 });

/** Whether `actual` passes for the first of a function's answers. */
const passes = (answers: number[], actual: number) => equal(new Magnitudes(answers).marked(answers[0]), actual, USUAL);

test("a sum passes in any order, also where it cancels out", () => {
  const sum = (terms: number[]) => terms.reduce((a, b) => a + b, 0);
  const tenths = fc.array(fc.integer({ min: -99, max: 99 }), { maxLength: 8 });
  holds(
    fc.property(tenths, fc.boolean(), (list, cancels) => {
      const terms = [...list, ...(cancels ? [-sum(list)] : [])].map((n) => n / 10);
      return passes([sum(terms), 1.5], sum(terms.toReversed()));
    }),
  );
});

test("at any scale, zero and the double of an answer are wrong, and its rounding is right", () => {
  const digits = fc.integer({ min: 1001, max: 9999 });
  holds(
    fc.property(
      fc.array(digits, { minLength: 1, maxLength: 5 }),
      fc.integer({ min: -40, max: 20 }),
      (all, exponent) => {
        const answers = all.map((n) => n * 10 ** exponent);
        const isWhole = answers.every(Number.isInteger);
        const verdicts = [0, 2, isWhole ? 1 : 1 + 4 * Number.EPSILON].map((factor) =>
          passes(answers, answers[0] * factor),
        );
        expect(verdicts).toEqual([false, false, true]);
      },
    ),
  );
});

test("a whole number gets the tolerance only beside fractions", () => {
  holds(fc.property(fc.integer({ min: 1e10, max: 1e15 }), (n) => passes([n, 0.5], n + 1) && !passes([n, 5], n + 1)));
});

test("either tolerance is enough", () => {
  const part = fc.integer({ min: 1, max: 200 }).map((n) => n / 1000);
  holds(
    fc.property(part, part, part, (absolute, relative, gap) => {
      const expected = 2.5 + gap;
      fc.pre(Math.abs(gap - absolute) > 1e-9 && Math.abs(gap - relative * expected) > 1e-9);
      return equal(expected, 2.5, { absolute, relative }) === (gap < absolute || gap < relative * expected);
    }),
  );
});

test("of an instance, exactly the public members count, as fields or as getters", () => {
  const members = { Thing: { fields: ["shown"], optional: [], derived: [] } };
  const Thing = (fields) => Object.assign(new (class Thing {})(), fields);
  const withGetter = (value) =>
    new (class Thing {
      get shown() {
        return value;
      }
    })();
  const same = (a, b) => equal(encode(a, { members }), encode(b, { members }), { ...USUAL, members });
  holds(
    fc.property(data, data, data, (shown, own, other) => {
      const reference = Thing({ shown: [shown], _secret: own });
      expect(same(reference, Thing({ shown: [shown], _secret: other, extra: other }))).toBe(true);
      expect(same(reference, withGetter([shown]))).toBe(true);
      expect(same(reference, Thing({ shown: [shown, 1], _secret: own }))).toBe(false);
    }),
  );
});

test("an error passes for each class above it, and for none below", () => {
  class Low extends RangeError {}
  class Lower extends Low {}
  const line = [Error, RangeError, Low, Lower];
  const level = fc.nat(line.length - 1);
  holds(
    fc.property(
      level,
      level,
      fc.constantFrom(undefined, "strict", "class"),
      fc.boolean(),
      (wanted, thrown, mode, isSameText) => {
        const error = describeThrown(new line[thrown](isSameText ? "no" : "other"), "/");
        const isRight = thrown >= wanted && (isSameText || mode === "class");
        return sameException({ name: line[wanted].name, message: "no" }, error, mode, USUAL) === isRight;
      },
    ),
  );
});

test("on every seed, the edges are zero, the bounds and the empty collection", () => {
  holds(
    fc.property(
      fc.integer(),
      fc.integer({ min: -999, max: -1 }),
      fc.integer({ min: 1, max: 999 }),
      (seed, min, max) => {
        const arbitrary = fc.tuple(
          fc.integer({ min, max }),
          fc.array(fc.nat(), { maxLength: 3 }).map((list) => list.length),
        );
        const found = EDGES.map((edge) => fc.sample(new Steerable(arbitrary, () => edge), { seed, numRuns: 1 })[0]);
        expect(found).toEqual([
          [0, 0],
          [min, 0],
          [max, 3],
        ]);
      },
    ),
  );
});
