import { describe, expect, test } from "vitest";
import { assay, grade, messagesOf, setUp, stepsOf } from "../support/command.ts";
import { specOf } from "../support/specs.ts";

const SUMS = ["> sum([3, 10, 2])\n15", "> sum([4])\n4", "> sum([])\n0"];
const SUBTRACTS = `type List = number[];

export function sum(numbers: List): number {
  let total = 0;
  for (const n of numbers) total -= n;
  return total;
}`;

const graded = (cases: unknown[], files: Record<string, string>, root = {}, flags: string[] = []) =>
  grade({ "spec.yaml": specOf({ main: cases }, root) }, files, flags);
const causesOf = (report) => stepsOf(report).flatMap(({ cause }) => cause ?? []);

describe("a confirmed repair", () => {
  test("marks its place in the TypeScript, on each step that it mends and once as an annotation", async () => {
    const report = await graded(SUMS, { "sum.ts": SUBTRACTS });
    const cause = { file: "sum.ts", row: 4, column: 33, text: expect.stringContaining("one small change") };
    expect(stepsOf(report).map((step) => step.cause)).toEqual([cause, cause, undefined]);
    expect(report.annotations).toEqual([{ ...cause, type: "error" }]);
    expect(report).toMatchObject({ status: "wrong", score: { earned: 0 } });
  });

  test.each([
    ["call", "student", undefined],
    ["line", "student", false],
    ["fix", "student", true],
    ["call", "staff", true],
  ])("under reveal: %s, for %s", async (reveal, audience, hasFix) => {
    const report = await graded(SUMS, { "sum.ts": SUBTRACTS }, { reveal }, ["--audience", audience]);
    expect(causesOf(report).map(({ fix }) => fix !== undefined)[0]).toBe(hasFix);
    expect(JSON.stringify(report).includes("total += n")).toBe(hasFix === true);
    expect(report.annotations.length > 0).toBe(hasFix !== undefined);
  });

  test("is found in an imported module, and for two faults", async () => {
    const report = await graded(["> double(3)\n6", "> double(0)\n0", "> least(1, 2)\n1", "> least(5, 3)\n3"], {
      "main.js": "export { least } from './lib.js';\nexport const double = (n) => n / 2;",
      "lib.js": "\n\nexport const least = (a, b) => Math.max(a, b);",
    });
    expect(report.annotations.map(({ file, row }) => `${file}:${row}`).sort()).toEqual(["lib.js:2", "main.js:1"]);
  });

  test("is shown in the terminal after the smallest failure, with the last values", async () => {
    const { exercise, submission } = setUp({ "spec.yaml": specOf({ main: SUMS }) }, { "sum.ts": SUBTRACTS });
    const { stdout } = await assay(["grade", exercise, submission]);
    expect(stdout).toMatch(
      /sum\(\[4\]\): Wrong answer \(1 more points to the same line\)[^]*sum.ts:5: [^]*n += 4\n +total += 0\n/,
    );
  });
});

test("without evidence there is no cause", async () => {
  const report = await graded(SUMS.slice(0, 2), { "sum.js": "function sum() {\n  return 'later';\n}" });
  expect(report.annotations).toEqual([]);
});

test("a known mistake on a line that the call did not run is not blamed", async () => {
  const code = "function other(x) { if (x = 1) return len(x); }\nconst sum = () => 'later';";
  expect((await graded(SUMS.slice(0, 2), { "sum.js": code })).annotations).toEqual([]);
});

test("a hidden tab gives no cause, and has no say in one", async () => {
  const report = (hidden: string[]) =>
    grade(
      { "spec.yaml": specOf({ open: ["> sum([])\n0"], exam: { hidden: true, cases: hidden } }) },
      { "sum.ts": SUBTRACTS },
    );
  expect((await report(SUMS)).annotations).toEqual([]);
  const [agrees, objects] = await Promise.all(
    [SUMS, ["> sum([1])\n-1"]].map((cases) =>
      grade({ "spec.yaml": specOf({ open: SUMS, exam: { hidden: true, cases } }) }, { "sum.ts": SUBTRACTS }),
    ),
  );
  expect(objects.groups[0]).toEqual(agrees.groups[0]);
});

test.each([
  ["an exception", "function sum(a) {\n  const b = a.sizes;\n  return b.all.added;\n}", 2, "exception comes from"],
  ["a stub", "function sum(a) {\n  throw new Error('to do');\n}", 1, "exception comes from"],
  ["recursion", "function sum(a) {\n  return a[0] + sum(a.slice(1));\n}", 1, "base case"],
  [
    "an endless loop",
    "function sum(a) {\n  for (const x of a) {}\n  for (;;)\n    for (const x of 'ab') a.x = x;\n}",
    2,
    "loop keeps running",
  ],
  [
    "what the linter finds",
    "function sum(a) {\n  const kind = a.length === a.length;\n  return String(kind);\n}",
    1,
    "linter objects",
  ],
  [
    "what the type checker finds",
    "function sum(a) {\n  const done = ready ? 'x' : 'y';\n  return done;\n}\nfunction ready() { return 1; }",
    1,
    "type checker objects",
  ],
])("without a repair, %s has its line", async (_, code, row, text) => {
  const report = await graded(SUMS.slice(0, 2), { "sum.js": code }, { limits: { time: "200ms" } });
  expect(causesOf(report)[0]).toMatchObject({ row, text: expect.stringContaining(text) });
});

test.each([
  [
    "a.js",
    "function f(a) {\n  if (a) {\n    return 1;\n  return 2;\n}\n\nfunction g() {\n}\n",
    1,
    "`{` is never closed",
  ],
  ["a.ts", "function f(a: number) {\n  const b = Math.max(a, 1;\n  return b;\n}\n", 1, "`(` is never closed"],
  ["a.js", "function f(a) {\n  if (a > (1 + 2) {\n    return '(';\n  }\n}\n", 1, "`(` is never closed"],
  ["a.js", "function f(a) {\n  return [a, 1;\n}\n", 1, "`[` is never closed"],
  ["a.js", "function f(a) {\n  return a;\n\nfunction g() {\n  return `}`;\n}\n", 0, "`{` is never closed"],
  ["a.js", "function f(a) {\n  return a;\n  }\n}\n", 2, "`}` closes nothing"],
  ["a.js", "function f(a) {\n  if (a > 1 and a < 3) return 1;\n}\n", 1, "`and` is Python"],
  ["a.js", "function f(a) {\n  if (a) {\n  } elif (a > 1) {\n  }\n}\n", 2, "`elif` is Python"],
])("a syntax error is traced back: %s %j", async (file, code, row, text) => {
  const report = await graded(["> f(1)\n1"], { [file]: code });
  expect(report.annotations[0]).toMatchObject({ row, text: expect.stringContaining(text) });
  expect(causesOf(report)).toMatchObject([{ row }]);
});

test.each([
  ["class C {\n  function f() {}\n}", 1, "without `function`"],
  ["function sum(a) {\n  return await a[0];\n}", 1, "needs an `async` function"],
])("a misplaced word in %j has its line", async (code, row, text) => {
  expect(causesOf(await graded(SUMS, { "sum.js": code }))[0]).toMatchObject({
    row,
    text: expect.stringContaining(text),
  });
});

test.each([
  [
    "only what was typed",
    "function sum(a: number[]): number { return a.reduce((s: number, n: number) => s - n, 0); }",
    "Change `s - n` to `s + n`.",
  ],
  [
    "an export without a stray semicolon",
    "export const sum = (a) => a.reduce((s, n) => s - n, 0);",
    "Change `const sum =",
  ],
  [
    "backticks",
    "function sum(a) {\n  return Number(`${a.reduce((s, n) => s - n, 0)}`);\n}",
    "Change `` return Number(`${a.reduce((s, n) => s - n, 0)}`); `` to",
  ],
])("a fix quotes %s", async (_, code, fix) => {
  expect(causesOf(await graded(SUMS, { "sum.ts": code }, { reveal: "fix" }))[0].fix).toContain(fix);
});

test.each([
  [
    "a division that is rounded",
    ["> f(7)\n3", "> f(5)\n2", "> f(8)\n4"],
    "const f = (n) => Math.round(n / 2);",
    "does not round",
  ],
  [
    "a debug print",
    ["> f(1)\n1", "> f(2)\n2"],
    "function f(n) {\n  console.log(n);\n  return String(n);\n}",
    "prints the result",
  ],
  ["a number that fits one step", ["> f(3)\n4"], "const f = (n) => Math.min(n * n, 3);", "off by one"],
])("%s is not given a wrong name", async (_, cases, code, name) => {
  const texts = causesOf(await graded(cases, { "f.js": code })).map(({ text }) => text);
  expect(texts.join()).not.toContain(name);
});

test("functions that are not written yet leave room for one that is wrong", async () => {
  const tabs = Object.fromEntries([..."abcdefg"].map((name) => [name, [`> ${name}()\n1`]]));
  const { exercise, submission } = setUp({ "spec.yaml": specOf(tabs) }, { "a.js": "const g = () => 2;" });
  expect((await assay(["grade", exercise, submission])).stdout).toContain("✗ g › g()");
});

test.each([
  ["1s", 0],
  ["30s", 1],
])("the search gets no more time than a total of %s", async (total, found) => {
  const code = "const f = (age) => (Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 150), age > 18);";
  const report = await graded(["> f(18)\ntrue", "> f(17)\nfalse"], { "f.js": code }, { limits: { total } });
  expect(report.status).toBe("wrong");
  expect(causesOf(report)).toHaveLength(found);
});

describe("a hint", () => {
  const cases = ["> f(2)\n4", { transcript: "> f(-2)\n4", hint: "Mind the sign." }];

  test.each([
    ["const f = (n) => (n > 0 ? 4 : 'no')", true],
    ["const f = () => 'no'", false],
    ["const g = () => 4", false],
  ])("only shows when the plainer cases pass: %s", async (code, isShown) => {
    expect(messagesOf(await graded(cases, { "f.js": code })).includes("Mind the sign")).toBe(isShown);
  });

  test("gives way to a known mistake", async () => {
    const report = await graded([{ transcript: "> f(3)\n9", hint: "Mind the sign." }], {
      "f.js": "const f = (n) => n ^ 2",
    });
    expect(messagesOf(report)).not.toContain("Mind the sign");
    expect(causesOf(report)[0].text).toContain("not a power");
  });
});
