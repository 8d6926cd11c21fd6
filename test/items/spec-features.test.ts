import { describe, expect, it } from "vitest";
import { assay, grade, messagesOf, setUp, stepsOf } from "../support/command.ts";
import { attempt, specOf, tabStatuses } from "../support/specs.ts";

const against = (item: object, reference: string, code: string, more: object = {}) =>
  grade({ "spec.yaml": specOf({ main: item }), "solution.ts": reference, ...more }, { "code.js": code });

describe("?", () => {
  const reference = `export class Point { constructor(public x: number) {} }
    export function f(n: number) { if (n < 0) throw new TypeError("negative"); console.log("got", n); return new Point(n) }`;
  const cases = ["> f(1)\n?\n> f(-1)\n?", "> const n = 2\n> f(n)\nnew Point(n)"];

  it("takes the value, the output and the exception from the reference", async () => {
    const right = `class Point { constructor(x) { this.x = x } }; function f(n) { if (n < 0) throw new TypeError("negative"); console.log("got " + n); return new Point(n) }`;
    expect((await against({ cases }, reference, right)).status).toBe("correct");
    const steps = stepsOf(await against({ cases }, reference, "const f = (n) => n"));
    expect(steps.flatMap(({ tests }) => tests.map(({ expected }) => expected))).toEqual([
      "Point { x: 1 }",
      "got 1",
      "Uncaught TypeError: negative",
      "Point { x: 2 }",
    ]);
  });

  it("works for a program", async () => {
    const item = { cases: [{ stdin: "a", stdout: "?", exit: "?", writes: { out: "?" } }] };
    const program = (code: number) =>
      `const text = prompt(); console.log(text + "!"); require("fs").writeFileSync("out", text + "?"); process.exit(${code})`;
    expect((await against(item, program(4), program(4))).status).toBe("correct");
    expect(stepsOf(await against(item, program(4), program(0)))[0].tests.map(({ accepted }) => accepted)).toEqual([
      false,
      true,
      true,
    ]);
  });
});

it.each([
  [{ tolerance: 0.01 }, "3.14", "Math.PI"],
  [{ anyOrder: true }, "[1, 2, 2]", "[2, 1, 2]"],
  [{ check: "between(1, 6)" }, "1", "4"],
])("applies the option %j", async (option, expected, actual) => {
  const transcript = `> f()\n${expected}`;
  expect((await attempt([{ transcript, ...option }, transcript], `const f = () => ${actual}`)).statuses).toEqual([
    "correct",
    "wrong",
  ]);
});

describe("a property", () => {
  it("holds a submission to the reference's exceptions", async () => {
    const item = { properties: [{ given: { n: "int(-50, 50)" }, call: "root(n)" }] };
    const [step] = stepsOf(
      await against(
        item,
        `export function root(n: number) { if (n < 0) throw new RangeError("negative"); return Math.sqrt(n) }`,
        "const root = Math.sqrt",
      ),
    );
    expect(step).toMatchObject({
      status: "wrong",
      description: { description: "root(-1)" },
      tests: [{ expected: "Uncaught RangeError: negative", generated: "NaN" }],
    });
  });

  it("gives each side its own copy of an input", async () => {
    const item = {
      properties: [
        { given: { items: "list(int(0, 9), 1, 5)" }, call: "last(items)" },
        { given: { items: "list(int(0, 9), 1, 5)" }, call: "last(items)", expect: "items.pop()" },
      ],
    };
    expect(
      (
        await against(
          item,
          "export const last = (items: number[]) => items.pop()",
          "const last = (items) => items.pop()",
        )
      ).status,
    ).toBe("correct");
  });

  it("generates files and input, and shows them", async () => {
    const item = {
      properties: [
        {
          given: { words: "list(word(), 0, 9)" },
          files: { "in.txt": 'words.join(" ")' },
          stdin: "int(0, 9)",
          call: 'count("in.txt")',
        },
      ],
    };
    const count = (most: number) =>
      `const count = (name) => Number(prompt()) + Math.min(${most}, require("fs").readFileSync(name, "utf8").split(" ").length)`;
    expect((await against(item, count(99), count(9))).status).toBe("correct");
    expect(messagesOf(await against(item, count(99), count(2)))).toMatch(/stdin.*\n0\n.*in\.txt.*\n\w \w \w\n/);
  });

  it("uses support code, dependent generators, callbacks and a check with a reason", async () => {
    const given = { n: "int(2, 99)", "low, high": "around(n)", map: 'oneOf(code("x => x"), code("x => +x"))' };
    const item = { properties: [{ given, call: "pick(low, high, map)", check: "inside(low, high)" }] };
    const support = `import { int, tuple } from "assay-judge/reference";
      export const around = (n: number) => tuple(int(0, n - 1), int(n + 1, 200));
      export const inside = (low: number, high: number) => (actual: number) => (actual > low && actual < high) || { en: "Not in between.", nl: "Niet ertussen." };`;
    const run = (code: string) =>
      against(item, "export const pick = (low: number) => low + 1", code, { "support.ts": support });
    expect((await run("const pick = (low, high, map) => map(high - 1)")).status).toBe("correct");
    const report = await run("const pick = (low) => low");
    expect(messagesOf(report)).toContain("Not in between.");
    expect(stepsOf(report)[0].description.description).toMatch(/^pick\(0, 3, x => x\)$/);
  });

  it("keeps what support code prints out of the report", async () => {
    const spec = specOf({ main: { properties: [{ given: { n: "int(1, 9)" }, call: "f(n)", expect: "n" }] } });
    const paths = setUp(
      { "spec.yaml": spec, "support.ts": 'console.log("noise")' },
      { "code.js": "const f = (n) => n" },
    );
    const { stdout, stderr } = await assay(["grade", paths.exercise, paths.submission, "--format", "json"]);
    expect([JSON.parse(stdout).status, stderr]).toEqual(["correct", "noise\n"]);
  });

  it("fails a result that a check cannot even read", async () => {
    const item = {
      properties: [{ given: { n: "int(1, 9)" }, call: "range(n)", check: "(actual) => actual.length === n" }],
    };
    expect(
      (await against(item, "export const range = (n: number) => Array(n).fill(0)", "function range() {}")).status,
    ).toBe("wrong");
  });
});

it("scores tabs whole or in proportion, and shows only the count of a hidden one", async () => {
  const cases = ["> f(1)\n1", "> f(2)\n2", "> f(3)\n4"];
  const spec = specOf({
    whole: { points: 5, cases },
    parts: { points: 3, scoring: "proportional", cases },
    exam: { hidden: true, cases: cases.slice(0, 2) },
  });
  const report = await grade({ "spec.yaml": spec }, { "code.js": "const f = (n) => n" });
  expect(report.groups.map(({ score }) => score.earned)).toEqual([0, 2, 1]);
  expect(report.score).toEqual({ earned: 3, possible: 9 });
  expect(report.groups[2]).toMatchObject({ description: "exam", passed: 2, total: 2 });
  expect(stepsOf(report.groups[2])).toEqual([]);
  expect(tabStatuses(report).slice(0, 2)).toEqual(["wrong", "wrong"]);
});
