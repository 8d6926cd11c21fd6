import { expect, test } from "vitest";
import { assay } from "../support/command.ts";

test("the shipped exercises have no problem, warning or note", { timeout: 300_000 }, async () => {
  const { code, stdout } = await assay(["verify", "exercises", "--format", "json"]);
  const { exercises } = JSON.parse(stdout);
  expect(exercises.flatMap(({ problems, warnings, notes }) => [...problems, ...warnings, ...notes])).toEqual([]);
  expect(exercises.map(({ counts }) => counts.samples)).not.toContain(0);
  expect(code).toBe(0);
});
