import { expect, test } from "vitest";
import { postage } from "./solution.ts";

test("a letter without weight", () => {
  expect(() => postage(0)).toThrow("no such letter");
});
