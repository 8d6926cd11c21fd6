import { expect, test } from "vitest";
import { inTab, messagesOf as problemsIn } from "../spec/plan-of.ts";
import { assay, grade, messagesOf, setUp, stepsOf } from "../support/command.ts";
import { specOf } from "../support/specs.ts";

async function ruled(rules: object[], files: Record<string, string>, tab: object = {}, flags: string[] = []) {
  const report = await grade({ "spec.yaml": specOf({ style: { rules, ...tab } }, { types: "off" }) }, files, flags);
  const marks = (report.annotations ?? []).map(({ row, type }) => `${row + 1} ${type}`);
  return { ...report, marks, passes: stepsOf(report).map((step) => step.accepted), said: messagesOf(report) };
}

const SUM =
  "function sum(xs) {\n  var total = 0;\n  for (const x of xs) total += x;\n  return total;\n}\nwhile (sum([]) == 1);\n";

test("each violation is an annotation on its line, with a reason in either language", async () => {
  const rules = [{ forbid: ["loops", "var"], in: "sum" }, { require: "recursion" }, { require: "loops", in: "sum" }];
  const [en, nl] = [await ruled(rules, { "a.js": SUM }), await ruled(rules, { "a.js": SUM }, {}, ["--lang", "nl"])];
  expect([en.passes, en.marks]).toEqual([
    [false, false, true],
    ["2 error", "3 error"],
  ]);
  expect(en.annotations[1].text).toBe(
    "This is a loop. The exercise does not allow loops in `sum`, or in the code that it uses.",
  );
  expect(nl.annotations[1].text).toMatch(/^Dit is een lus\. De oefening laat geen lussen toe in `sum`/);
  expect(nl.groups[0].groups[1].description.description).toBe("Gebruikt recursie");
});

test.each([
  ["a.js", "export function f(a) { return a; }", ["1 error"]],
  ["a.js", "/** @param {number} a */\nexport function f(a) { return a; }", []],
  ["a.js", "/** @param {any} a */\nexport function f(a) { return a; }", ["1 error"]],
  ["a.ts", "// @ts-nocheck\nexport function f(a) { return a; }", ["2 error"]],
  ["a.ts", "export const f = (a: number[]) => a.map((n) => n);\nconst text = ': any';", []],
  ["a.ts", 'import { readFile } from "node:fs";\nexport const f = () => readFile("a", (error, data) => data);', []],
])("a parameter without a type is any: %s %j", async (name, code, marks) => {
  expect((await ruled([{ forbid: "any" }], { [name]: code })).marks).toEqual(marks);
});

test("a module of types alone is checked, and a file that nothing imports is not", async () => {
  const files = {
    "solution.ts": 'import type { T } from "./types";\nexport const f = (t: T) => t;',
    "types.ts": "export type T = any;",
    "scratch.ts": "let a: any;",
  };
  expect((await ruled([{ forbid: "any" }], files)).annotations).toMatchObject([{ file: "types.ts", row: 0 }]);
});

test("a submission without the function, or without code, keeps no rule", async () => {
  expect((await ruled([{ forbid: "loops", in: "total" }], { "a.js": SUM })).said).toContain("does not define `total`");
  expect((await ruled([{ forbid: "loops" }, { lint: "recommended" }], { "a.js": "// later" })).passes).toEqual([
    false,
    false,
  ]);
});

test("no comment and no configuration of the submission switches the linter off", async () => {
  const files = {
    "a.js": `/* eslint-disable */\n// oxlint-disable-next-line\n${SUM}`,
    ".oxlintrc.json": '{ "rules": { "no-var": "off" } }',
    ".eslintignore": "*",
  };
  expect((await ruled([{ lint: "recommended" }], files)).marks).toEqual(["4 error", "8 error"]);
  expect((await ruled([{ lint: ["eqeqeq"] }], files)).marks).toEqual(["8 error"]);
  expect((await ruled([{ lint: "recommended", in: "sum" }], files)).marks).toEqual(["4 error"]);
});

test("what the exercise calls is not unused, and ordinary habits pass", async () => {
  const code = "function f(a, unused) {\n  while (true) if (a == null) return 1;\n}\nconst spare = 1;";
  const { marks } = await ruled([{ lint: "recommended" }], { "a.js": code }, { cases: ["> f()\n1"] });
  expect(marks).toEqual(["4 error"]);
});

test("without points a rule only advises", async () => {
  const report = await ruled([{ lint: "recommended" }, { require: "recursion" }], { "a.js": SUM }, { points: 0 });
  expect([report.status, report.marks]).toEqual(["correct", ["2 warning", "6 warning"]]);
  expect(report.said).toContain("asks for recursion");
});

test("a hidden tab's rule marks no line", async () => {
  const report = await ruled([{ forbid: "loops" }], { "a.js": SUM }, { hidden: true });
  expect([report.status, report.marks, report.said]).toEqual(["wrong", [], expect.not.stringContaining("loop")]);
});

test.each([
  ["{ forbid: [var, lops] }", /^4:25 a rule cannot look for "lops"\. Did you mean loops\?/],
  ["{ forbid: .srot }", /^4:19 .*Did you mean \.sort\?/],
  ["{ forbid: Math.mx }", /^4:19 .*Did you mean Math\.max\?/],
  ["{ forbid: import lodash }", /^4:19 "lodash" is no module of Node/],
  ["{ forbid: [] }", /^4:19 "forbid" is empty/],
  ["{ forbid: loops, in: Pont }", /^4:30 the reference does not define Pont\. Did you mean Point\?/],
  ["{ forbid: loops, require: var }", /^4:26 a rule cannot have both/],
  ["{ in: f }", /^4:9 a rule needs one of the keys/],
  ["{ lint: [no-vars] }", /^4:18 oxlint has no rule "no-vars"\. Did you mean no-var\?/],
  ["{ lint: no-floating-promises }", /^4:17 .*needs type information/],
])("a mistake in %s has its place", async (text, message) => {
  expect(await problemsIn(inTab(`rules:\n  - ${text}`))).toEqual([expect.stringMatching(message)]);
});

test("verify holds the reference to the rules", async () => {
  const { exercise } = setUp({ "spec.yaml": inTab("rules:\n  - { forbid: loops, in: sum }"), "solution.js": SUM }, {});
  const [{ problems }] = JSON.parse((await assay(["verify", exercise, "--format", "json"])).stdout).exercises;
  expect(problems).toMatchObject([
    { line: 4, message: "the reference fails this rule", detail: expect.stringContaining("solution.js:3") },
  ]);
});
