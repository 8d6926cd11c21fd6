import { expect, test } from "vitest";
import { assay, grade, setUp, stepsOf } from "../../support/command.ts";
import { context, dodona, tab } from "./suites.ts";

type Row = [testcase: string, status: string];

/** Grades each testcase in a context of its own. */
async function expectStatuses(rows: Row[], code: string, others = {}) {
  const report = await grade(dodona(tab(...rows.map(([testcase]) => testcase)), others), { "answer.js": code });
  expect(report.groups[0].groups.map((item, index) => [rows[index][0], stepsOf(item)[0].status])).toEqual(rows);
}

const giving = (javascript: string, expected: string, status: string): Row => [
  `expression: { javascript: ${JSON.stringify(javascript)} }, ${expected}`,
  status,
];

test("values", () =>
  expectStatuses(
    [
      giving("3", "return: 3.0", "wrong"),
      giving("0.1 * 3 * 10", "return: 3", "wrong"),
      giving("0.1 + 0.2", "return: 0.3", "correct"),
      giving("NaN", "return: .nan", "correct"),
      giving("-0", "return: 0", "correct"),
      giving("5n", "return: 5", "correct"),
      giving("5", "return: !bigint 5", "wrong"),
      giving("true", "return: 1", "wrong"),
      giving("[undefined, null]", "return: [null, !expression x]", "wrong"),
      giving("[undefined, null]", "return: !expression '[None, None]'", "correct"),
      giving("null", "return: !expression Undefined", "wrong"),
      giving("{ b: 2, a: 1 }", "return: { a: 1, b: 2 }", "correct"),
      giving("new Map([['a', 1]])", "return: { a: 1 }", "correct"),
      giving("new Map([['a', 1]])", "return: !object { a: 1 }", "wrong"),
      giving("{ 1: 1 }", "return: { 1: 1 }", "wrong"),
      giving("new (class A { a = 1 })()", "return: { a: 1 }", "wrong"),
      giving("new Set([[1], [1], [2]])", "return: !set [[2], [1]]", "correct"),
      giving("[1]", "return: !set [1]", "wrong"),
      giving("Promise.resolve(1)", "return: 1", "correct"),
      giving("fs.readFileSync('a.txt', 'utf8')", 'return: "text"', "correct"),
      ["expression: same(None)", "correct"],
      ["expression: same(0)", "wrong"],
      ["expression: same(0), return: null", "wrong"],
      ["statement: same(0)", "correct"],
      ["statement: same(0), return: 1", "wrong"],
      ["expression: same(same)", "wrong"],
      ["expression: Box.of_size(2), return: 2", "correct"],
      ["expression: leave()", "correct"],
      ["expression: leave(), return: !expression None", "wrong"],
      ["expression: snake_case(), return: 1", "runtime error"],
      ["expression: parse_int('x'), return: 7", "correct"],
    ],
    `const same = (x) => x, snake_case = () => 1, leave = () => process.exit(0);
    function parseInt() { return 7; }
    class Box { static ofSize(size) { return size; } }`,
    { "workdir/a.txt": "text" },
  ));

test("exceptions", () => {
  const typed = (name: string) => `exception: { message: m, types: { javascript: ${name}, python: X } }`;
  return expectStatuses(
    [
      giving("submission.fail(new Error('m'))", "exception: m", "correct"),
      giving("submission.fail(new TypeError('m'))", typed("Error"), "wrong"),
      giving("submission.fail(new (class Own extends Error { name = 'N' })('m'))", typed("Own"), "correct"),
      giving("submission.fail({ name: 'N', message: 'm' })", typed("N"), "correct"),
      giving("submission.fail(new submission.Old('m'))", typed("Old"), "correct"),
      giving("submission.fail(new submission.Old('m'))", typed("N"), "wrong"),
      giving("submission.fail('m')", "exception: m", "wrong"),
      giving("submission.fail('m')", `exception: '"m"'`, "correct"),
      giving("Promise.reject(new Error('m'))", "exception: m", "correct"),
      giving("1", "exception: m", "wrong"),
      ["statement: fail(None)", "correct"],
      ["statement: fail(1)", "runtime error"],
    ],
    `function fail(thrown) { throw thrown; }
    function Old(message) { this.name = "N"; this.message = message; }
    Old.prototype = Object.create(Error.prototype, { constructor: { value: Old } });`,
  );
});

test("programs", () => {
  const running = (code: string, expected: string, status: string): Row => [
    `arguments: [${JSON.stringify(code)}], ${expected}`,
    status,
  ];
  const rounded = "{ data: 2.67, config: { tryFloatingPoint: true, applyRounding: true, roundTo: 2 } }";
  const write = "require('fs').writeFileSync('o', 'A\\n')";
  return expectStatuses(
    [
      running("console.log(5)", "stdout: '5'", "correct"),
      running("process.stdout.write('5')", "stdout: '5'", "wrong"),
      running("process.stdout.write('5')", "stdout: { data: '5', config: { ignoreWhitespace: true } }", "correct"),
      running("console.log(2.675)", `stdout: ${rounded}`, "correct"),
      running("console.log(5); console.error()", "stdout: '5'", "wrong"),
      running("setTimeout(() => console.log(5), 20)", "stdout: '5'", "correct"),
      running("console.log(5); process.exit(3)", "stdout: '5'", "correct"),
      running("process.exitCode = 3", "exit_code: 3", "correct"),
      running("throw new Error('m')", "exit_code: 1", "runtime error"),
      running("throw new Error('m')", "exception: m", "correct"),
      running("console.log(require.main === module, typeof prompt)", "stdout: false undefined", "correct"),
      running("undeclared = 1", "stdout: ''", "runtime error"),
      running("console.log(require('fs').readFileSync(0).length)", "stdin: ab, stdout: '3'", "correct"),
      running("console.log(require('fs').readFileSync(0).length)", "stdin: { path: a.txt }, stdout: '2'", "correct"),
      running("console.log(require('fs').readdirSync('.').join())", "stdout: w.txt", "correct"),
      running(
        "console.log(require('fs').readdirSync('.').join())",
        "input_files: [{ path: a.txt }], stdout: a.txt",
        "correct",
      ),
      running(write, "file: { content: a.txt, location: o }", "correct"),
      running(write, "output_files: [{ path: o, content: a }]", "wrong"),
      running(write, "output_files: { data: [{ path: o, content: a }], config: { caseInsensitive: true } }", "correct"),
      running("", "output_files: [{ path: o, content: !path a.txt }]", "runtime error"),
    ],
    "eval(process.argv[2]);",
    { "evaluation/a.txt": "A\r\n", "workdir/w.txt": "" },
  );
});

const ONE = tab("expression: one(), return: 1");

test.each([
  ["answer.ts", "function one(unused?) { const n: number = null; return n ?? 1; }", "correct"],
  ["answer.ts", 'import * as fs from "fs"; function one() { return Number(fs.existsSync(".")); }', "correct"],
  ["answer.ts", 'function one() { const n: number = "1"; return 1; }', "compilation error"],
  ["answer.ts", "export function one() { return 1; }", "compilation error"],
  ["answer.js", "export function one() { return 1; }", "compilation error"],
  ["answer.js", "function one() { return 1; } console.log(one());", "wrong"],
  ["answer.js", "function one() { return 1; } module.exports = {};", "correct"],
  ["answer.js", "exports.one = () => 1;", "runtime error"],
  ["answer.js", "globalThis.one = () => 1;", "runtime error"],
  ["answer.js", "one = function () { return 1; };", "runtime error"],
  ["answer.js", "let one; one = function () { return 1; };", "correct"],
  ["answer.ts", "export enum Count { One = 1 } function one() { return Count.One; }", "correct"],
])("%s with %j is %s", async (file, code, status) => {
  expect((await grade(dodona(ONE), { [file]: code })).status).toBe(status);
});

const HELPERS = {
  "workdir/typed.ts": "export const value: number = 1;",
  "workdir/old.js": "loose = 1; exports.value = loose;",
  "workdir/data.json": '{ "value": 1 }',
};

test.each([
  ["answer.js", 'const { value } = require("./old.js");'],
  ["answer.js", 'const { value } = require("./data.json");'],
  ["answer.ts", 'const { value } = require("./old");'],
  ["answer.ts", 'import { value } from "./typed.ts";'],
])("%s can use a module in workdir/: %s", async (file, code) => {
  const report = await grade(dodona(ONE, HELPERS), { [file]: `${code} function one() { return value; }` });
  expect(report.status).toBe("correct");
});

test("before, after and verbatim code share the variables of a context", async () => {
  const suite = `
namespace: my_stack
language: javascript
tabs:
  - tab: Tab
    contexts:
      - before: |
          const lines = fs.readFileSync(0, "utf8").split("\\n");
          let next = 0;
          globalThis.prompt = () => lines[next++];
        after: { javascript: 'console.log("done", next)', python: pass }
        testcases:
          - { stdin: "a\\nb", stdout: a }
          - statement: for (i = 0; i < 2; i++) myStack.items.push(i); var items = [await myStack.read()]
          - { expression: "[i, items, myStack.items]", return: [2, [b], [0, 1]], stdout: done 2 }
`;
  const code = "const items = []; const read = async () => prompt(); console.log(prompt());";
  expect(stepsOf(await grade(dodona(suite), { "answer.js": code })).map(({ status }) => status)).toEqual(
    Array(3).fill("correct"),
  );
});

const checked = (call: string, name = "is_multiple") =>
  `expression: ${call}, return: !oracle { oracle: specific_check, arguments: { javascript: [1 + 2] }, ` +
  `functions: { javascript: { file: check.js, name: ${name} } } }`;
const CHECKS = {
  "evaluation/check.js": `exports.isMultiple = (actual, of) => ({ result: actual.valueOf() % of === 0, messages: ["No."] });
    exports.later = async () => ({ result: true });`,
};

test("a check in JavaScript decides", () =>
  expectStatuses(
    [
      [checked("same(6)"), "correct"],
      [checked("same(7)"), "wrong"],
      [checked("same(None)"), "wrong"],
    ],
    "const same = (x) => x;",
    CHECKS,
  ));

test.each([
  [checked("Six()"), /cannot judge .* an instance/],
  [checked("Six()", "later"), /later is asynchronous/],
  [checked("Six()", "absent"), /does not export absent/],
])("a check that cannot work on a copy gives no verdict: %#", async (testcase, message) => {
  const code = "class Six { valueOf() { return 6; } }";
  const { exercise, submission } = setUp(dodona(context(testcase), CHECKS), { "answer.js": code });
  expect(await assay(["grade", exercise, submission])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});
