import { describe, expect, it } from "vitest";
import { grade, messagesOf, stepsOf } from "../support/command.ts";
import { attempt, specOf, tabStatuses } from "../support/specs.ts";

describe("code that does not compile", () => {
  it.each([
    ["code.js", "function f() {\n  return (1 +;\n}", 2, 14],
    ["code.ts", "type A = 1;\n\nfunction f(): A {\n  return (1 +;\n}", 4, 14],
    ["code.ts", "interface A {}\n\nlet a: A = 1;\n  let a = 2;", 4, 7],
    ["code.js", "import fs from 'fs'\nconst s = 'open\n", 2, 11],
  ])("points at the place in %s", async (name, code, line, column) => {
    const report = await attempt(["> f()\n1"], { [name]: code });
    expect(report).toMatchObject({ status: "compilation error", statuses: ["skipped"], score: { earned: 0 } });
    expect(report.annotations).toMatchObject([{ row: line - 1, column: column - 1, type: "error" }]);
    expect(report.said).toContain(`${name}:${line}:${column}`);
    expect(report.said).toContain(`${line} | ${code.split("\n")[line - 1]}\n  | ${" ".repeat(column - 1)}^`);
  });

  it("names an import that is not available", async () => {
    expect((await attempt(["> f()\n1"], "import _ from 'lodash'")).said).toMatch(/`lodash` cannot be imported/);
    expect((await attempt(["> f()\n1"], "import './helper.js'")).said).toMatch(/hand in their folder/);
  });

  it("treats type errors as the spec says", async () => {
    const code = { "code.ts": "const n: string = 1;\nfunction f() { return n }" };
    const [warn, error, off] = await Promise.all(
      ["warn", "error", "off"].map((types) => attempt(["> f()\n1"], code, { types })),
    );
    expect(warn).toMatchObject({ status: "correct", annotations: [{ row: 0, column: 6, type: "warning" }] });
    expect(error).toMatchObject({ status: "compilation error", annotations: [{ row: 0, type: "error" }] });
    expect(off).toMatchObject({ status: "correct", annotations: [] });
  });
});

it.each([
  "readFileSync('none')",
  "readFileSync('none', 'utf8')",
  "readFileSync('.', 'latin1')",
  "readFileSync()",
  "readdirSync()",
  "statSync()",
  "writeFileSync('no/such', Buffer.of(1))",
  "appendFileSync('no/such', 'x')",
  "appendFileSync(undefined, 'x')",
])("finds the student's lines under Node's own for fs.%s", async (call) => {
  const code = `const fs = require("fs");\nconst h = () => fs.${call};\nconst g = () => h();\nconst f = () => g();`;
  const { said } = await attempt(["> f()\n1"], code);
  expect(said.match(/^at .*/gm)).toEqual(["at h (code.js:2:20)", "at g (code.js:3:17)", "at f (code.js:4:17)"]);
});

it("shows a stack of the student's own lines only", async () => {
  const report = await attempt(["> f()\n1"], {
    "code.ts": "type T = any;\n\nfunction inner(x: T) {\n  return x.a.b;\n}\nexport const f = () => [{}].map(inner);",
  });
  expect(report.status).toBe("runtime error");
  expect(report.said.match(/^at .*/gm)).toEqual(["at inner (code.ts:4:14)", "at f (code.ts:6:29)"]);
  expect(JSON.stringify(report)).not.toMatch(/assay|node:|\/tmp/);
});

it("says when the file throws while it is loaded", async () => {
  const report = await attempt(["> f()\n1\n> f()\n1"], "function f() { return 1 }\nnull.x");
  expect(report.statuses).toEqual(["runtime error", "skipped"]);
  expect(report.said).toMatch(/being loaded[^]*code.js:2:6/);
});

it("blames a demo that needs input only for the functions that it kept from being defined", async () => {
  const report = await attempt(
    ["> f()\n1", "> g()\n1"],
    "function f() { return 1 }\nprompt().trim()\nconst g = () => 1",
  );
  expect(report.statuses).toEqual(["correct", "runtime error"]);
  expect(report.said).toContain("code.js:2:9");
});

it("does not accept a file that exits while it is loaded", async () => {
  expect((await attempt(["> f()\n1"], "function f() { return 1 }\nprocess.exit(0)")).status).toBe("runtime error");
});

it("names a missing function and the nearest one, and grades the other tabs", async () => {
  const spec = specOf({
    a: ["> largest([1])\nUncaught ReferenceError"],
    b: ["> smallest([1])\n1"],
    c: ["> total([1])\n1"],
  });
  const report = await grade({ "spec.yaml": spec }, { "code.js": "const largets = () => 1, smallest = () => 1" });
  expect(tabStatuses(report)).toEqual(["wrong", "correct", "wrong"]);
  expect(messagesOf(report.groups[0])).toMatch(/`largest`.*`largets`/);
  expect(messagesOf(report.groups[2])).toBe("Your submission does not define `total`.");
});

describe("a wrong result gets its diagnosis", () => {
  const big = "Array.from({ length: 500 }, (_, n) => ({ n, tags: new Map([['a', n]]) }))";
  const DIAGNOSES = [
    ["[1, 2]", "void console.log([1, 2])", /print the right answer.*`return`/],
    ["3", "void console.log(4)", /return nothing|missing `return`/],
    ["new Set([1])", "[1]", /should be a Set, but is an array/],
    ["1", "'1'", /should be a number, but is a string/],
    ["new Map([['a', 1]])", "({ a: 1 })", /should be a Map, but is a plain object/],
    ["null", "undefined", /should be `null`, but is `undefined`/],
    ["({ x: 1 })", "new (class Point { x = 1 })()", /should be a plain object, but is an instance of `Point`/],
    ["[1, 2, 3]", "[3, 1, 2]", /right items, but in another order/],
    ["new Set([[1, 2]])", "new Set([[1, 2], [1, 2]])", /holds `\[1, 2\]` more than once/],
    [
      big,
      `${big}.map((e) => (e.n === 321 && e.tags.set('a', 0), e))`,
      /`\[321\]\.tags\.get\("a"\)`: expected `321`, but got `0`/,
    ],
    ["[new Set([1, 2])]", "[new Set([2, 3])]", /`\[0\]` lacks `1`. In the result, `\[0\]` should not hold `3`/],
    ["({ a: 1 })", "({ b: 1 })", /no entry for `"a"`/],
    ["[1, 2]", "[1]", /lacks `2` at index 1/],
    ["'a b'", "'a  b '", /only difference is in spaces/],
    ["'Ab'", "'ab'", /upper and lower case/],
    ["'a b'", "'a\\u00a0b\\u200b'", /invisible[^]*a\\u00a0b\\u200b/],
    ["'é'", "'e\\u0301'", /look the same[^]*e\\u0301/],
    ["[1]", "[1].map(async (n) => n)", /`await`/],
    ["[1, undefined]", "[1, ,]", /is a hole/],
    ["[[1]]", "((list) => (list.push(list), list))([])", /a reference to a value that contains it/],
    ["1", "1n", /is a BigInt/],
    ["'a'", "Symbol('a')", /is a symbol/],
    ["1", "() => 1", /is a function/],
    ["[1]", "[1].values()", /is an iterator/],
    ["({ a: 1 })", "({ get a() { throw new Error('no') } })", /`.a` throws an exception when it is read/],
    ["[0]", "new Array(1e6).fill(0)", /and 999994 more at index 1/],
    ["[0]", "new Array(2 ** 32 - 1)", /too large/],
    ["[0]", "Array.from({ length: 1e4 }).reduce((inner) => [inner], [])", /too large or too deeply nested/],
    ["[0]", "Array.from({ length: 60 }).reduce((inner) => [inner, inner], [])", /too large/],
    ["'a'", "'a'.repeat(1e8)", /too large/],
  ] as const;

  it("in English, and another in Dutch", async () => {
    const cases = DIAGNOSES.map(([expected], index) => `> f${index}()\n${expected}`);
    const code = DIAGNOSES.map(([, actual], index) => `const f${index} = () => ${actual}`).join("\n");
    const [english, dutch] = await Promise.all(
      ["en", "nl"].map((lang) => attempt(cases, code, { limits: { time: "5s" } }, ["--lang", lang])),
    );
    DIAGNOSES.forEach(([, actual, diagnosis], index) => {
      expect(english.steps[index].status, actual).toBe("wrong");
      expect.soft(messagesOf(english.steps[index]), actual).toMatch(diagnosis);
      expect(english.steps[index].tests[0].generated.length).toBeLessThan(30_000);
      expect(messagesOf(dutch.steps[index]), actual).not.toMatch(/^$|should|your|You|The /);
    });
  });

  it("and none when there is nothing to be sure of", async () => {
    expect((await attempt(["> f()\n3", "> g()\n'abc'"], "const f = () => 4, g = () => 'xyz'")).said).toBe("");
  });

  it.each([
    ["| a b", "console.log('a b ', '')", undefined],
    ["| a b", "console.log('A b')", /upper and lower case/],
    ["| a\n| b", "console.log('b\\na')", /right lines, but in another order/],
    ["| a\n| b\n| c", "console.log('a\\nb')", /on line 3/],
    ["| a", "'a'", /has to be printed/],
    ["Uncaught Error: a", "new Error('a')", /`throw` instead of `return`/],
  ])("for %j from %s", async (expected, actual, diagnosis) => {
    const report = await attempt([`> f()\n${expected}`], `const f = () => ${actual}`);
    expect(report.status).toBe(diagnosis ? "wrong" : "correct");
    expect(report.said).toMatch(diagnosis ?? /^$/);
  });
});

describe("an earlier call is to blame", () => {
  const SORTS = "const largest = (list) => list.sort((a, b) => a - b).at(-1), first = (list) => list[0]";
  const transcript = "> const numbers = [4, 9, 3]\n> first(numbers)\n4\n> largest(numbers)\n9\n> first(numbers)\n4";

  it("names the call that changed its argument", async () => {
    const report = await attempt([transcript], SORTS);
    expect(report.status).toBe("wrong");
    expect(report.said).toMatch(/^`largest\(numbers\)` changed its argument `numbers`/);
  });

  it("fails that call itself when it must be pure", async () => {
    const report = await attempt([{ transcript, pure: true }], SORTS);
    expect(report.steps[2].tests.at(-1)).toMatchObject({
      accepted: false,
      expected: "[4, 9, 3]",
      generated: "[3, 4, 9]",
    });
    expect(report.statuses).toEqual(["correct", "correct", "wrong", "skipped"]);
  });

  const REMEMBERS =
    "let best = -Infinity; function largest(list) { for (const n of list) best = Math.max(best, n); return best }";

  it("shows the calls of a case that reveal kept state", async () => {
    const report = await attempt(["> largest([1])\n1\n> largest([9])\n9\n> largest([2])\n2"], REMEMBERS);
    expect(report.said).toMatch(/keeps state between calls.*\nlargest\(\[9\]\)\nlargest\(\[2\]\)$/);
  });

  it("shows two calls of a property that reveal kept state", async () => {
    const spec = specOf({ main: { properties: [{ given: { n: "int(0, 99)" }, call: "largest([n])", expect: "n" }] } });
    const said = messagesOf(await grade({ "spec.yaml": spec }, { "code.js": REMEMBERS }));
    const [, earlier, later] = /keeps state between calls.*\nlargest\(\[(\d+)\]\)\nlargest\(\[(\d+)\]\)$/m.exec(said);
    expect(Number(earlier)).toBeGreaterThan(Number(later));
  });

  it("does not blame the state of an object", async () => {
    const code = "class Stack { size = 0; push() { this.size++ } pop() {} }";
    expect((await attempt(["> const s = new Stack()\n> s.push(1)\n> s.pop()\n> s.size\n0"], code)).said).toBe("");
  });
});

it.each(["Promise.reject(new Error('lost'))", "new Promise((_, reject) => setTimeout(reject, 20, new Error('lost')))"])(
  "fails only the case that leaves %s behind",
  async (promise) => {
    const report = await attempt(
      ["> f(true)\n1", "> f(false)\n1"],
      `function f(fails) { if (fails) ${promise}; return 1 }`,
    );
    expect(report.statuses).toEqual(["runtime error", "correct"]);
    expect(report.said).toMatch(/`await`/);
  },
);

it("catches answers copied from the examples with a small counterexample", async () => {
  const spec = specOf({
    main: {
      cases: ["> sum([1, 2])\n3"],
      properties: [{ given: { numbers: "list(int(1, 999), 1, 20)" }, call: "sum(numbers)", hint: "Add them." }],
    },
  });
  const report = await grade(
    { "spec.yaml": spec, "solution.ts": "export const sum = (list: number[]) => list.reduce((a, b) => a + b)" },
    { "code.js": "const sum = () => 3" },
  );
  const [example, property] = stepsOf(report);
  expect(example.status).toBe("correct");
  expect(property).toMatchObject({
    status: "wrong",
    description: { description: "sum([1])" },
    tests: [{ expected: "1", generated: "3" }],
  });
  expect(messagesOf(report)).toContain("Hint: Add them.");
});
