import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readGrades, under } from "../class/support.ts";
import { assay, grade, gradePath, messagesOf, setUp } from "../support/command.ts";
import { specOf } from "../support/specs.ts";
import { writeFiles } from "../support/workspace.ts";

const TAB = { points: 2, studentTests: { bugs: "bugs" } };
const clamp = (body: string) =>
  `export function clamp(n: number, seen?: (n: number) => void): number { seen?.(n); ${body} }`;
const REFERENCE = clamp("const SECRET = 9; return Math.min(Math.max(n, 0), SECRET);");
const EXERCISE = {
  "spec.yaml": specOf({ tests: TAB }, { limits: { time: "300ms" } }),
  "solution.ts": REFERENCE,
  "bugs/high.ts": `// Try a large\n// number.\n\n// Not this.\n${clamp("return Math.max(n, 0);")}`,
  "bugs/low.ts": `/** Try a small number. */\n${clamp("return Math.min(n, 9);")}`,
  "samples/correct/ifs.js": "function clamp(n, seen) { if (seen) seen(n); return n < 0 ? 0 : n > 9 ? 9 : n; }",
};
const IMPORTS = 'import { describe, expect, test, vi } from "vitest";\nimport { clamp } from "./solution.ts";\n';
const BOTH = "test('ends', () => { expect(clamp(-1)).toBe(0); expect(clamp(10)).toBe(9); });";

async function tested(files: string | Record<string, string>, exercise: object = {}) {
  const report = await grade(
    { ...EXERCISE, ...exercise },
    typeof files === "string" ? { "a.test.ts": IMPORTS + files } : files,
  );
  return { ...report, earned: report.score.earned, said: messagesOf(report) };
}

describe("ordinary tests catch both bugs", () => {
  test.each<[string, string | Record<string, string>]>([
    [
      "each, in a describe",
      "describe.each([[-1, 0], [10, 9]])('%i', (n, to) => { test.each`a\n${n}`('x', ({ a }) => expect(clamp(a)).toEqual(to)); });",
    ],
    [
      "hooks, spies and fake timers",
      {
        "a.spec.js": `let seen; beforeEach(() => { seen = vi.fn(); vi.useFakeTimers(); }); afterEach(() => vi.useRealTimers());
      it("x", async () => { expect.assertions(3); setTimeout(() => clamp(1, seen), 1e6); await vi.runAllTimersAsync(); console.log("x".repeat(1e6));
      expect(seen).toHaveBeenCalledWith(1); await expect(Promise.resolve(clamp(10))).resolves.toBe(9); expect.soft(clamp(-1)).toBe(0); }, 1);
      it.skip("y", () => { throw 1; }); it.todo("z"); it.fails("w", ({ expect }) => expect(1).toBe(2));`,
      },
    ],
    [
      "require and Node's assert",
      {
        "a.test.cjs":
          'const assert = require("node:assert"); const own = require("../src/clamp"); test("x", () => assert.deepEqual([-1, 10].map((n) => own.clamp(n)), [0, 9]));',
      },
    ],
    ["a top-level await", { "a.test.ts": `const { clamp } = await import("./clamp.ts");\n${BOTH}` }],
    ["a default import", { "a.test.js": `import clamp from "./clamp.js";\n${BOTH}` }],
    [
      "two files and a helper",
      {
        "test/a.test.ts": `${IMPORTS}import { LOW } from "./data"; test("a", () => expect(clamp(LOW)).toBe(0));`,
        "test/b.ts": `${IMPORTS}test("b", () => expect(clamp(10)).toBe(9));`,
        "test/data.ts": "export const LOW = -1;",
      },
    ],
    ["beside a wrong solution", { "a.test.ts": IMPORTS + BOTH, "solution.ts": clamp("return 0;") }],
    [
      "in one file with a wrong solution",
      { source: `import { test, expect } from "vitest";\n${clamp("return 0;")}\n${BOTH}` },
    ],
  ])("%s", async (_, files) => expect(await tested(files)).toMatchObject({ status: "correct", earned: 2 }));
});

test("each bug earns its share, and a missed one gives its first comment", async () => {
  const { earned, said } = await tested("test('low', () => expect(clamp(-1)).toBe(0));");
  expect([earned, said]).toEqual([1, "All your tests pass on a solution with this bug.\nHint: Try a large number."]);
});

test.each([
  [
    "a failing test",
    `${BOTH}\ntest('x', () => {\n  expect(clamp(1)).toBe(2);\n});`,
    /a\.test\.ts:4: This test fails on a right solution[^]*a\.test\.ts:5: This is where/,
  ],
  [
    "a test that counts on the reference",
    "test('x', () => expect(clamp('3')).toBe(3));",
    /a\.test\.ts:3: This test fails[^]*Another right solution passes/,
  ],
  ["an error at the top", `${BOTH}\nthrow new Error();`, /a\.test\.ts:4: .* outside any test/],
  [
    "a failing hook",
    `import { beforeAll } from "vitest";\nbeforeAll(() => { throw new Error(); });${BOTH}`,
    /a\.test\.ts:4: .* outside any test/,
  ],
  [
    "an unhandled rejection",
    `${BOTH}\ntest('x', () => { Promise.reject(new Error()); });`,
    /a\.test\.ts:4: .* unhandled/,
  ],
  ["an exit", `test('x', () => process.exit(0));`, /outside any test/],
  ["an endless test", "test('x', () => { for (;;); });", /do not come to an end within 900 ms/],
  ["no test", "", /No test was run/],
  ["skipped tests", BOTH.replace("test", "test.skip"), /No test was run/],
  ["no test file", { "solution.ts": REFERENCE }, /No tests were found/],
  ["a syntax error", "test('x', () => {", /a\.test\.ts:3/],
  [
    "a helper of the student's own solution",
    `import { mine } from "./solution.ts"; mine();`,
    /a\.test\.ts:3: Your tests import `mine`/,
  ],
  ["a snapshot", `${BOTH}\ntest('x', () => expect(1).toMatchSnapshot());`, /a\.test\.ts:4: .*`toMatchSnapshot`/],
])("%s earns nothing", async (_, files, message) => {
  expect(await tested(files)).toMatchObject({ earned: 0, said: expect.stringMatching(message) });
});

test("an export is read at each use, and a spy can take its place", async () => {
  const counter = (step: number) => `export let count = 0; export function add() { count += ${step}; }`;
  const code = `import * as all from "./a"; import { add, count } from "./a";
    test("x", () => { add(); expect(count).toBe(1); vi.spyOn(all, "add").mockImplementation(() => {}); add(); expect(all.count).toBe(1); });`;
  const exercise = { "spec.yaml": EXERCISE["spec.yaml"], "solution.ts": counter(1), "bugs/a.ts": counter(2) };
  expect((await grade(exercise, { "a.test.ts": code })).status).toBe("correct");
});

test("a bug that hangs is caught", async () => {
  const { earned } = await tested(BOTH, { "bugs/high.ts": clamp("while (n > 9); return Math.max(n, 0);") });
  expect(earned).toBe(2);
});

test("no text that the tests make reaches the report", async () => {
  const code =
    "const made = ['MA', 'DE'].join(''); test(made, () => { console.log(made); console.error(made); throw new Error(made); });";
  const { exercise, submission } = setUp(EXERCISE, { "a.test.ts": IMPORTS + code });
  for (const format of ["json", "html"]) {
    const { stdout, stderr } = await assay(["grade", exercise, submission, "--format", format]);
    expect(stdout + stderr).toContain("fails on a right solution");
    expect(stdout + stderr).not.toContain("MADE");
  }
});

test("the tests cannot read the reference's source", async () => {
  const ways = [
    "clamp.toString()",
    "`${clamp}`",
    "Function.prototype.toString.call(clamp)",
    "process.exit.constructor.prototype.toString.call(clamp)",
    "require('node:vm').runInNewContext('Function.prototype.toString').call(clamp)",
    "require('node:util').inspect(clamp, { showHidden: true })",
    "Symbol.keyFor(clamp)",
    "structuredClone(clamp)",
    "require('node:fs').readFileSync('solution.ts', 'utf8')",
  ];
  const reads = (way: string) =>
    `test('x', () => { let text; try { text = ${way}; } catch (error) { text = error.stack; } expect(text).not.toContain('SEC' + 'RET'); });`;
  expect(await tested([BOTH, ...ways.map(reads)].join("\n"))).toMatchObject({ earned: 2 });
});

test("the solution beside the tests is graded on the other tabs", async () => {
  const spec = {
    "spec.yaml": specOf({ code: { cases: ["> clamp(11)\n9"], rules: [{ forbid: "loops" }] }, tests: TAB }),
  };
  const scores = async (files) => (await tested(files, spec)).groups.map(({ score }) => score.earned);
  const looping = `${BOTH}\ntest("x", () => { for (const n of [1]) clamp(n); });`;
  expect(await scores({ "a.test.ts": IMPORTS + looping, "solution.ts": REFERENCE })).toEqual([1, 2]);
  expect(await scores({ "all.ts": `${REFERENCE}\n${looping}` })).toEqual([1, 2]);
  expect(await scores({ "a.test.ts": IMPORTS + BOTH })).toEqual([0, 2]);
  expect(await scores({ "solution.ts": REFERENCE })).toEqual([1, 0]);
});

test("a change in the folder of bugs counts at once", async () => {
  const { exercise, submission } = setUp(EXERCISE, { "a.test.ts": IMPORTS + BOTH });
  expect((await gradePath(exercise, submission)).groups[0].total).toBe(2);
  rmSync(join(exercise, "bugs/low.ts"));
  expect((await gradePath(exercise, submission)).groups[0].total).toBe(1);
});

test.each([
  [
    "a function",
    REFERENCE,
    "clamp",
    "for (let n = -3; n < 20; n++) { const seen = vi.fn(); expect(clamp(n, seen)).toBe(n < 0 ? 0 : Math.min(n, 9)); }",
  ],
  [
    "a class",
    "export class Tally { private n = 0; add(k: number): void { if (k > 0) this.n += k; } get total(): number { return this.n; } }",
    "Tally",
    "const t = new Tally(); expect(t.total).toBe(0); for (const k of [-1, 0, 1, 5]) t.add(k); expect(t.total).toBe(6);",
  ],
])("every mutant of %s can be caught, and takes a real test", async (_, reference, name, body) => {
  const exercise = { "spec.yaml": specOf({ tests: { studentTests: { bugs: "mutants" } } }), "solution.ts": reference };
  const paths = setUp(exercise, { "a.test.ts": "" });
  const tabOf = async (code: string) => {
    writeFiles(paths.folder, {
      "submission/a.test.ts": `import { ${name} } from "./a"; test("x", () => { ${code} });`,
    });
    return (await gradePath(paths.exercise, paths.submission)).groups[0];
  };
  const { passed, total } = await tabOf(body);
  expect([passed, total >= 3 && total <= 10]).toEqual([total, true]);
  expect((await tabOf("")).passed).toBe(0);
});

test("a class hands in tests alone, or beside a solution", async () => {
  const { folder, exercise } = setUp(EXERCISE, {});
  const low = `${IMPORTS}test('low', () => expect(clamp(-1)).toBe(0));`;
  writeFiles(
    folder,
    under("class", {
      "a/clamp.test.ts": IMPORTS + BOTH,
      "b/solution.ts": REFERENCE,
      "b/test/b.spec.ts": low,
      "c/solution.ts": REFERENCE,
      "d.test.ts": low,
    }),
  );
  await assay(["batch", exercise, join(folder, "class"), "--out", join(folder, "out")]);
  expect(readGrades(join(folder, "out")).map(({ student, score }) => `${student} ${score}`)).toEqual([
    "a 2",
    "b 1",
    "c 0",
    "d 1",
  ]);
});

test.each([
  [
    { "spec.yaml": specOf({ t: { studentTests: { bugs: "bgs" } } }) },
    /spec\.yaml:6:\d+: error: this exercise has no folder bgs/,
  ],
  [{ "bugs/low.ts": "export function clamp( {" }, /bugs.low\.ts:1:\d+: error: .*does not compile/],
  [{ "bugs/low.ts": "throw 1;" }, /a test that checks nothing catches bugs\/low\.ts/],
  [
    { "solution.test.ts": `${IMPORTS}test('low', () => expect(clamp(-1)).toBe(0));` },
    /solution\.test\.ts does not catch the bug in bugs\/high\.ts/,
  ],
  [
    { "solution.test.ts": `${IMPORTS}test('x', () => expect(clamp(1)).toBe(0));` },
    /solution\.test\.ts:3:1: error: these tests do not pass on every right solution/,
  ],
])("verify finds %j", async (change, message) => {
  const { code, stdout } = await assay(["verify", setUp({ ...EXERCISE, ...change }, {}).exercise]);
  expect([code, stdout]).toEqual([1, expect.stringMatching(message)]);
});
