import { stripVTControlCharacters } from "node:util";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { diffLines } from "../../judge/report/diff.ts";
import { channel, failing, item, mixed, passing, rendered, result, skipped, step, tab } from "../support/results.ts";

const text = (given, options) => rendered(given, "text", options);
const comparing = (expected, actual) => text(result([tab("a", [failing("f()", expected, actual)])]));

test("shows tabs, failures, remarks and the score", async () => {
  await expect(await text(mixed())).toMatchFileSnapshot("mixed.txt");
});

test("colour adds nothing but colour", async () => {
  const coloured = await text(mixed(), { colour: true });
  expect(coloured).toContain("\x1b[31m");
  expect(stripVTControlCharacters(coloured)).toBe(await text(mixed()));
});

test("does not say that all passed when only a hidden tab fails", async () => {
  const report = await text(result([tab("a", [passing()]), tab("exam", [failing()], { hidden: true })]));
  expect(report).toContain("Wrong answer: 1 of 2 passed, 1 hidden tab did not pass\nScore: 1/2");
  expect(report).not.toMatch(/correct|not shown/i);
});

test("spreads the first failures over the tabs, and counts the rest", async () => {
  const report = await text(result(["a", "b", "c"].map((name) => tab(name, Array(9).fill(failing())))));
  expect(report.match(/\w(?= › )/g)).toEqual(["a", "a", "b", "b", "c"]);
  expect(report).toContain("Not shown: 22 more failures.");
});

test("says once what fails every tab", async () => {
  const thrown = (call) =>
    item([step(call, [], { status: "runtime error", messages: [{ text: "It throws on loading." }] })]);
  const report = await text(result(["a", "b"].map((name) => tab(name, [thrown(`${name}(1)`), thrown(`${name}(2)`)]))));
  expect(report.match(/throws on loading/g)).toHaveLength(1);
  expect(report).toContain("3 more fail in the same way");
});

test("tells of a compilation error once", async () => {
  const report = await text(
    result([tab("a", [skipped("It does not compile."), skipped("It does not compile.")])], {
      status: "compilation error",
      messages: [{ text: "solution.ts:1:3: Unexpected token", code: "1 | f(;\n  |   ^" }],
      annotations: [{ file: "solution.ts", line: 1, column: 3, type: "error", text: "Unexpected token" }],
    }),
  );
  expect(report.match(/does not compile|Unexpected token/g)).toHaveLength(2);
  expect(report).toContain("Compilation error: 0 of 2 passed");
});

test("the calls of a case still work when they are pasted", async () => {
  const steps = [step("const xs = [1]"), step("[...xs].length", [channel("2", "1")])];
  const [calls] = /const xs[^]*length/.exec(await text(result([tab("a", [item(steps)])])));
  expect(runInNewContext(calls)).toBe(1);
});

test("finds the difference in a long line, in a long text and at the end", async () => {
  const far = (filler, middle) => filler.repeat(3000) + middle + filler.repeat(3000);
  expect(await comparing(far("a", "1"), far("a", "2"))).toMatch(/a1a.*\n.*a2a.*\n +\^/);
  expect(await comparing(far("a\n", "1\n"), far("a\n", "2\n"))).toContain("- 1\n  + 2\n");
  expect(await comparing("a\nb", "a\nb \t")).toContain("+ b·→");
  expect(await comparing("a\n", "a\n\n")).toMatch(/^ {2}\+ $/m);
});

test("a score is never rounded up to full marks", async () => {
  const report = await text(result([tab("a", [failing()], { score: { earned: 0.999, possible: 1 } })]));
  expect(report).toContain("Score: 0.99/1");
});

test("a diff accounts for every line of both texts, also when it gives up", () => {
  const lines = fc.array(fc.constantFrom("a", "b", "c", "d"), { maxLength: 400, size: "max" });
  const property = fc.property(lines, lines, (expected, actual) => {
    const hunks = diffLines(expected.join("\n"), actual.join("\n"));
    for (const [side, whole] of Object.entries({ expected, actual })) {
      const shown = hunks.flatMap((hunk) => hunk[side] ?? hunk.lines ?? Array(hunk.count).fill(undefined));
      expect(shown.map((line, index) => line ?? whole[index])).toEqual(whole);
    }
  });
  fc.assert(property, { seed: 1 });
});
