import * as fc from "fast-check";
import { expect, test } from "vitest";
import { writeCase } from "../../judge/authoring/cases/case.ts";
import { strictly } from "../../judge/compare/fit.ts";
import { equal } from "../../judge/compare/equal.ts";
import { sameText } from "../../judge/compare/text.ts";
import { planExercise } from "../../judge/items/plan.ts";
import { encode } from "../../judge/values/encode.ts";
import { tabWith } from "./verify-support.ts";

const pieces = [
  "a",
  "é",
  " ",
  "\n",
  "\t",
  "\r",
  "?",
  "> ",
  "| ",
  "# ",
  ": ",
  "// ",
  "... ",
  '"',
  "'",
  "\\",
  "`",
  "\u2028",
  "\u{e0001}",
];
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join(""));
const value = fc.anything({
  withSet: true,
  withMap: true,
  withBigInt: true,
  withSparseArray: true,
  stringUnit: fc.constantFrom(...pieces),
  maxDepth: 2,
});
const settings = { seed: 1, numRuns: 300 };

async function readBack(written: string) {
  const plan = await planExercise({ name: "x", file: "spec.yaml", spec: tabWith(written), files: {} });
  return plan.tabs[0].items[0];
}

test("a step that can be written is read back as it was", () =>
  fc.assert(
    fc.asyncProperty(value, text, fc.option(text), async (result, stdout, message) => {
      const ending = message === null ? { value: encode(result) } : { exception: { name: "RangeError", message } };
      const expected = { ...ending, stdout: stdout || undefined };
      const written = writeCase({ steps: [{ call: "f()", expected }] }, "typescript");
      fc.pre(written !== undefined);
      const found = (await readBack(written)).steps[0].expected;
      expect(found.exception).toEqual(expected.exception);
      expect(message !== null || equal(found.value, expected.value, strictly(0))).toBe(true);
      expect(sameText(found.stdout ?? "", stdout, {})).toBe(true);
    }),
    settings,
  ));

test("a program's case is read back with the same input and output", () =>
  fc.assert(
    fc.asyncProperty(text, text, text, text, async (stdin, file, word, stdout) => {
      const given = { stdin, files: { "in put.txt": file }, args: [word] };
      const found = await readBack(writeCase({ ...given, steps: [{ expected: { stdout } }] }, "typescript"));
      expect(found).toMatchObject(given);
      expect(sameText(found.steps[0].expected.stdout, stdout, {})).toBe(true);
    }),
    settings,
  ));
