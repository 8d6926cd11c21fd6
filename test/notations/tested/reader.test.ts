import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OWN_CONVENTIONS } from "../../../judge/model/conventions.ts";
import { DIFFERENCES } from "../../../judge/notations/tested/conventions.ts";
import { toSource } from "../../../judge/values/print.ts";
import { root } from "../../support/workspace.ts";
import { context, planOf, stepsIn, tab } from "./suites.ts";

test("the docs show the table of differences, which covers every convention", () => {
  const page = readFileSync(join(root, "docs/tested.md"), "utf8");
  const rows = DIFFERENCES.map(({ topic, spec, suite }) => `| ${topic} | ${spec} | ${suite} |\n`);
  expect(page).toContain(`| --- | --- | --- |\n${rows.join("")}\n`);
  expect(DIFFERENCES.flatMap(({ without }) => without ?? []).sort()).toEqual(Object.keys(OWN_CONVENTIONS).sort());
});

test.each([
  ["parse_positive('4', -1, 2.0, None, True)", 'parsePositive("4", -1, 2, null, true)'],
  ["Equal_checker(1).is_ISBN().the_size", "new EqualChecker(1).isISBN().theSize"],
  ["submission.Stack(MAX_SIZE, submission.n_1_x)", "new Stack(MAX_SIZE, n1X)"],
  [
    "f((1, 2), {3}, {'a_b': [4]}, set(), Undefined)",
    'f([1, 2], new Set([3]), new Map([["a_b", [4]]]), new Set(), undefined)',
  ],
  ["f(object({'a': 1, 'b c': 2}), int64(3), char('x'))", 'f({ a: 1, "b c": 2 }, 3n, "x")'],
  ["f(1, c=3, b=2)", "f(1, 3, 2)"],
  ["text(1, 2)", "text(1, 2)"],
  ["Set({1})", "new Set(new globalThis.Set([1]))"],
  ["f('#') # why", 'f("#") // why'],
])("shows %s as %s", (python, shown) => {
  expect(stepsIn(tab(`expression: ${JSON.stringify(python)}`))[0].shown).toBe(shown);
});

test("a variable gives way to the submission's name and to a reserved word", () => {
  const steps = stepsIn(
    context(
      "statement: 'total = 1'",
      "statement: 'total: integer = total(total)'",
      "statement: 'new = [total]'",
      "expression: { javascript: 'submission.total({ total })' }",
    ),
  );
  expect(steps.map(({ shown }) => shown)).toEqual([
    "let total_ = 1",
    "total_ = total(total_)",
    "const new_ = [total_]",
    "total({ total: total_ })",
  ]);
});

test.each([
  ["[yes, Off, y, ~, 'no']", '[true, false, "y", null, "no"]'],
  ["[010, 08, 0x1F, 0b11, 1_000, 1:30, 0o7]", '[8, "08", 31, 3, 1000, 90, "0o7"]'],
  ["[1e3, 1.5e+1, 1.5e1, -.inf, .5, 2024-01-01]", '["1e3", 15, "1.5e1", -Infinity, 0.5, "2024-01-01"]'],
  ["[!integer '010', !text 5, !bigint 7, !undefined '', !!str no]", '[10, "5", 7n, undefined, "no"]'],
  ["[!set [1, 1], !!set { a }, !object { a: 1, a: 2, 'a': 3 }]", '[new Set([1]), new Set(["a"]), { a: 3 }]'],
  ["!oracle { value: !expression '(1, -2.5)' }", "[1, -2.5]"],
])("reads the value %s", (yaml, source) => {
  expect(toSource(stepsIn(tab(`expression: f(), return: ${yaml}`))[0].expected.value!)).toBe(source);
});

test("takes what PyYAML takes: repeated keys, and quotes and brackets at any indentation", () => {
  const suite = [
    "- tab: 2024",
    "  testcases:",
    "    - stdin: |",
    '        "open',
    "      stdout: first",
    '      stdout: "one',
    "",
    'two"# remark',
    "    - expression: f()",
    "      return: [1, 'a]',",
    "  2",
    "]",
    "    - stdout: { data: 1.50 }",
    "      stdin: 1.50",
  ];
  const [{ name, items: cases }] = planOf(suite.join("\n")).tabs;
  expect(name).toBe("2024");
  expect(
    cases.map(({ line, stdin, steps: [{ expected }] }) => [line, stdin, expected.value ?? expected.stdout]),
  ).toEqual([
    [3, '"open\n', "one\ntwo\n"],
    [9, "", [1, "a]", 2]],
    [13, "1.50\n", "1.5\n"],
  ]);
});

test("a single tab needs no dash", () => {
  expect(stepsIn("tab: Tab\ntestcases: [{ stdout: a }]")[0].expected.stdout).toBe("a\n");
});

test("text options are inherited key by key, and only by their own channel", () => {
  const [first, second] = stepsIn(`
config: { stdout: { ignoreWhitespace: true, tryFloatingPoint: true, roundTo: 1 }, file: { mode: line } }
units:
  - unit: Tab
    config: { stdout: { caseInsensitive: yes } }
    cases:
      - config: { stdout: { applyRounding: true } }
        script:
          - stdout: { data: a, config: { ignoreWhitespace: false, normalizeTrailingNewlines: false } }
            stderr: b
            output_files: [{ path: out.txt, content: c }]
          - statement: f()
`);
  expect(first.expected).toEqual({
    stdout: "a",
    stderr: "b\n",
    files: { "out.txt": "c\n" },
    exact: { stdout: { ignoreCase: true, asNumber: true, roundTo: 1 }, stderr: {}, files: { byLine: "with ends" } },
  });
  expect(second.expected).toEqual({ stdout: "", stderr: "", exact: { stdout: {}, stderr: {} } });
});

test.each([
  [context("expression: f(), returns: 1"), /:4:\d+: unknown key "returns".*\n.*"return"/],
  [context("expression: 'f(1 + 2)'"), /:4:\d+: a suite cannot use the operator \+/],
  [context("expression: 'f(“a”)'"), /:4:\d+: invalid Python.*\n.*curly/],
  [context("expression: f(), return: !expression g()"), /:4:\d+: an expected value cannot hold/],
  [context("expression: f(), return: !sett [1]"), /:4:\d+: unknown tag !sett/],
  [context("expression: f(), return: !integer x"), /:4:\d+: this value does not fit/],
  [context("expression: f(), stdin: x"), /:4:\d+: .*cannot hold code/],
  [context("return: 1"), /:4:\d+: "return" needs an expression/],
  [context("statement: f()", "stdout: x"), /:5:\d+: only the first testcase/],
  [context("expression: { python: f() }"), /:4:\d+: this code is given for python, but not for JavaScript/],
  [context("expression: f(), exception: { message: m, types: { java: E } }"), /:4:\d+: the type .* given for java/],
  [`language: python\ntabs:\n${context("expression: f()")}`, /:6:\d+: this code is in python/],
  [context("stdout: { data: x, oracle: custom_check, file: c.py }"), /:4:\d+: this check, c\.py, is written in Python/],
  [context("output_files: { data: [], oracle: custom_check, file: c.py }"), /:4:\d+: .*written in Python/],
  [context("stdin: { path: in.txt }"), /:4:\d+: the data file .*in\.txt does not exist/],
  [context("input_files: [{ path: ../x, content: y }]"), /:4:\d+: .*inside the working directory/],
  [context("expression: { javascript: 'Object.keys(submission)' }"), /:4:\d+: "submission" can only be used/],
  [context("expression: { javascript: '(f => submission.f(f))(1)' }"), /:4:\d+: a local name here hides/],
  ["- tab: Tab\n  testcases: []", /:2:\d+: "testcases" is empty/],
  ["- tab: Tab\n  stdin: x\n  testcases: [{ stdout: y }]", /:2:\d+: "stdin" belongs to a testcase/],
  [context("return: 1", "expression: 'f('"), /:4:[^]*:5:/],
])("refuses %j", (suite, message) => {
  expect(() => planOf(suite)).toThrow(message);
});
