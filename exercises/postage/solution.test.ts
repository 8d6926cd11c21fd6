import { describe, expect, test } from "vitest";
import { postage } from "./solution.ts";

describe("postage", () => {
  test.each([
    [1, 150],
    [100, 150],
    [101, 190],
    [2000, 910],
  ])("%i grams cost %i cents", (grams, cents) => expect(postage(grams)).toBe(cents));

  test("express costs twice as much", () => expect(postage(250, true)).toBe(460));

  test.each([0, 2001])("%i grams are refused", (grams) => expect(() => postage(grams)).toThrow(RangeError));
});
