import { expect, test } from "vitest";
import { differingPart, diffLines } from "../../judge/report/diff.ts";
import { attempt } from "../support/specs.ts";

test("a property that is missing is not called a missing return", async () => {
  const { said } = await attempt(["> f()\n1"], "const f = () => ({}).size");
  expect(said).toBe(
    "The result should be a number, but is `undefined`. Look for a missing `return`, or for a property or an index that does not exist.",
  );
});

test("an unhandled rejection does not read like the expected exception", async () => {
  const { steps } = await attempt(["> f()\nUncaught Error: no"], "function f() { Promise.reject(new Error('no')) }");
  expect(steps[0].tests).toMatchObject([
    { expected: "Uncaught Error: no", generated: "Unhandled rejection: Error: no" },
  ]);
});

test.each([
  ["const f = () => Math.max(...Array(500000).fill(1))", /spread[^]*code.js:1/],
  ["const f = (n = 3) => (n ? f(n - 1) : Math.max(...Array(500000).fill(1)))", /spread/],
  ["const f = () => 1 + Math.max(...[f()])", /recursion that never/],
])("a full stack is blamed on what filled it: %s", async (code, message) => {
  expect((await attempt(["> f()\n1"], code)).said).toMatch(message);
});

test("among several streams, a remark names its own", async () => {
  const { said } = await attempt([{ stdout: "a\n", stderr: "b\n" }], "console.error('B')");
  expect(said).toMatch(/^Standard output: You printed nothing.\nStandard error: The only difference is in upper/);
});

test.each([
  ["true", "false", ["", "true", ""]],
  ["[1, 2.25, 3]", "[1, 2.75, 3]", ["[1, ", "2.25", ", 3]"]],
  ["{ x: -12 }", "{ x: 12 }", ["{ x: ", "-12", " }"]],
])("a diff marks whole tokens of %s against %s", (line, other, parts) => {
  expect(differingPart(line, other)).toEqual(parts);
});

test.each([
  [20_000, 15_000],
  [300, 100],
])("in a list of %i, the missing item %i is named and is all that the diff marks", async (length, missing) => {
  const list = `Array.from({ length: ${length} }, (_, i) => i)`;
  const { said, steps } = await attempt([`> f()\n${list}`], `const f = () => ${list}.filter((i) => i !== ${missing})`);
  expect(said).toBe(`The result lacks \`${missing}\` at index ${missing}.`);
  const [{ expected, generated }] = steps[0].tests;
  expect(diffLines(expected, generated).filter(({ kind }) => kind === "changed")).toMatchObject([
    { expected: [expect.stringContaining(`${missing},`)] },
  ]);
});
