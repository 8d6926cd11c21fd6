import fc from "fast-check";
import { expect, it } from "vitest";
import { definedIn } from "../../judge/source/declarations.ts";
import { arbitraryOf } from "../../judge/source/inputs/arbitraries.ts";
import { parseModule } from "../../judge/source/module.ts";
import { mutantsOf } from "../../judge/source/mutants/mutants.ts";
import { readSignatures } from "../../judge/source/types/signatures.ts";

it.each([
  "function isEven() {}",
  "export const { isEven } = tools",
  "let a = 1, is_even = () => a",
  "exports.isEven = () => 1",
  "if (true) module.exports = { isEven() {} }",
  "Object.assign(exports, { isEven: () => 1 })",
  "const { even: isEven } = require('./a')",
  "export { even as isEven } from './a'",
  "isEven = (n) => n",
  "function odd( {\nfunction isEven() {}",
])("%j defines a name", (code) => {
  expect(definedIn("a.ts", code, ["isEven"])).toEqual(["isEven"]);
});

it.each([
  "// function isEven() {}",
  "const note = `\nfunction isEven() {}`",
  "function other() { const isEven = 1 }",
  "const { isEven } = require('./a')",
  "const isEven = require('./a').isEven",
  "import { isEven } from './a'; export { isEven }",
  "interface isEven {}",
])("%j does not", (code) => {
  expect(definedIn("a.ts", code, ["isEven"])).toEqual([]);
});

it.each([
  ['"red" | "green"', ["green", "red"]],
  ["-1 | 1", [-1, 1]],
  ["Level", [0, 5, 6]],
])("the type %s generates its own values", (type, values) => {
  const files = { "a.ts": `enum Level { Low, Mid = 5, High }\nfunction f(a: ${type}) {}` };
  const [parameter] = readSignatures({ entry: "a.ts", files }).functions.get("f").parameters;
  const drawn = fc.sample(arbitraryOf(parameter.type, { numbers: [], texts: [] }), { seed: 1, numRuns: 50 });
  expect([...new Set(drawn)].sort()).toEqual(values);
});

it("a mutant keeps parentheses, and leaves types and imports alone", () => {
  const code = 'import "./a.ts"\ntype One = 1\nconst f = (a: One, b: "b") => a * -(a | b)';
  expect(mutantsOf([parseModule("a.ts", code)]).map(({ mutated }) => mutated.split("=> ")[1])).toEqual([
    "undefined",
    "a / -(a | b)",
    "a * (a | b)",
    "a * -(a & b)",
  ]);
});
