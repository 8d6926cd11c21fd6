import { expect, test } from "vitest";
import { postage } from "./solution.ts";

test("the examples", () => {
  expect(postage(250)).toBe(230);
  expect(postage(250, true)).toBe(460);
});
