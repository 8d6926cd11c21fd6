import { describe, expect, test } from "vitest";
import { asCase, asProperty, inTab, messagesOf, problemsOf } from "./plan-of.ts";

const CASES = 'cases: ["> f()"]';

describe("one mistake gives one message, with its place and its cause", () => {
  test.each<[string, string, RegExp]>([
    ["an empty file", "", /^1:1 this file is empty/],
    ["only comments", "# to do\n---\n", /^1:1 this file is empty/],
    ["a code fence", "```yaml\ntabs: []\n```\n", /^1:1 .*code fence/],
    ["a no-break space", "format: 1\ntitle:\u00a0A\ntabs: []", /^2:7 .*no-break space/],
    ["no space after a colon", inTab(`points:2\n\n${CASES}`), /^3:5 .*a colon and a space/],
    ["two documents", "tabs: []\n---\ntabs: []\n", /^3:1 a second YAML document/],
    ["a tab in the indentation", "tabs:\n\t- tab: t\n", /^2:1 .*a tab in indentation/],
    ["a tab in a transcript's indentation", asCase("|\n> f()") + "\t1\n", /^6:1 .*a tab in indentation/],
    [
      "a colon in a generator",
      asProperty("given:\n  a: fc.array(x, { minLength: 1 })\ncall: f(a)"),
      /^5:37 .*`: `.*quotes/,
    ],
    ["a colon in a call", asProperty("call: f(a ? 1 : 2)"), /^4:23 .*`: `/],
    ["a colon in a hint", inTab(`hint: Note: count first\n${CASES}`), /^3:15 .*`: `/],
    ["a comma in braces", asProperty("given: { n: int(0, 9) }\ncall: f(n)"), /^4:21 .*first comma/],
    ["a comma in a file's text", asCase("{ exit: 0, files: { a.txt: hello, world } }"), /^4:36 .*first comma/],
    ["a comment in a call", asProperty('call: f("a #b")'), /^4:15 .*start of a comment/],
    ["a negation", asProperty("call: f(1)\nexpect: !done"), /^5:\d+ YAML reads !done as a tag/],
    ["brackets in a list", asProperty("call: f(1)\nexpect: [a[0], b]"), /^5:17 YAML reads the \[/],
    ["a method on a list", asProperty("call: f(1)\nexpect: [1, 2].length"), /^5:17 YAML reads the \[/],
    ["a template", asProperty("call: f(1)\nexpect: `a`"), /^5:17 YAML reads the `/],
    ["curly quotes around a value", asCase("stdout: “9\\n”"), /^4:17 .*curly quotes/],
    ["curly quotes around a colon", asProperty("call: “f({ a: 1 })”"), /^4:15 .*curly quotes/],
    ["curly quotes in a call", asProperty("call: f(‘a’)"), /^4:15 .*curly quotes/],
    ["an open quote", asCase('stdin: "3\nstdout: 4'), /^4:16 this quote is never closed/],
    ["an unknown escape", asCase('stdout: "\\d"'), /^4:\d+ .*escape.*backslash/],
    ["a transcript without a bar", asCase("> f(1)\n2"), /^4:9 .*`\|` block/],
    ["a long form without a bar", asCase("transcript:\n  >>> f(1)\n  2"), /^5:11 .*`\|` block/],
    ["a folded transcript", asCase(">\n> f(1)\n2"), /^5:9 YAML joins the lines/],
    ["a bare question mark", asCase("stdout: ?"), /^4:17 .*Write "\?"/],
    ["a bare question mark in braces", asCase("{ stdout: ? }"), /^4:\d+ .*Write "\?"/],
    ["a duplicate key", inTab(`${CASES}\n${CASES}`), /^4:5 duplicate key "cases".*line 3/],
    ["an unknown alias", inTab("cases: *all"), /^3:12 no anchor &all/],
    ["an alias to itself", "tabs: &t [*t]", /^1:11 no anchor &t/],
    ["a merge of a scalar", inTab(`<<: 3\n${CASES}`), /^3:5 `<<` takes a mapping/],
    ["a misspelled key", inTab('case: ["> f()"]'), /^3:5 unknown key "case".*Did you mean "cases"/],
    ["a misspelled required key", "tab: []", /^1:1 unknown key "tab".*Did you mean "tabs"/],
    ["another judge's key", asCase("{ exit_code: 1 }"), /Did you mean "exit"/],
    ["a key of Object", inTab(`constructor: 1\n${CASES}`), /^3:5 unknown key "constructor"/],
    ["a total below the root", inTab(`limits: { total: 5s }\n${CASES}`), /^3:15 .*top of the spec/],
    ["a limit outside limits", inTab(`time: 5s\n${CASES}`), /under `limits`/],
    ["a time without a unit", inTab(`limits: { time: 2 }\n${CASES}`), /^3:21 .*with its unit/],
    ["a time of zero", inTab(`limits: { time: 0s }\n${CASES}`), /with its unit/],
    ["a time that no timer holds", inTab(`limits: { time: 99999min }\n${CASES}`), /at most 24 hours/],
    ["a quoted number", inTab(`points: "2"\n${CASES}`), /^3:13 .*Remove the quotes/],
    ["endless points", inTab(`points: .inf\n${CASES}`), /must be a number/],
    ["yes for true", inTab(`hidden: yes\n${CASES}`), /true or false/],
    ["a misspelled notation", `notation: pyton\n${asCase('">>> f(True)\\nNone"')}`, /^1:11 .*Did you mean "python"/],
    ["an unknown language", `title: { fr: Pile }\n${inTab(CASES)}`, /unknown key "fr".*en, nl/],
    ["a list for a text", asCase("stdout: [1, 2]"), /"stdout" must be text, but it is a list.*quotes/],
    ["cases without dashes", inTab("cases: |\n  > f()"), /must be a list of cases.*`- `/],
    ["a newer format", "format: 2\nsections: []", /^1:9 this spec has format 2.*Update/],
    ["a TESTed suite", "- tab: a\n  testcases: []", /TESTed suite.*assay new/],
    ["prose", "just some words", /^1:1 a spec must be a mapping/],
    ["no tabs", "title: a", /^1:1 a spec needs the key "tabs"/],
    ["an empty list of tabs", "tabs: []", /^1:1 this spec has no cases/],
    ["an empty tab", inTab("cases: []"), /^2:5 this tab has no cases/],
    ["a tab without a name", `tabs:\n  - ${CASES}`, /^2:5 .*needs the key "tab"/],
    ["a program that expects nothing", asCase("stdin: 3"), /^4:9 this case expects nothing/],
    ["stdout beside a transcript", asCase('transcript: "> f()"\nstdout: a'), /^5:9 "stdout" is for a program/],
    ["an exit code out of range", asCase("exit: 256"), /0 to 255/],
    ["a file in a file", asCase("{ exit: 0, files: { a: x, a/b: y } }"), /"a" is a file/],
    ["a file listed twice", asCase("{ exit: 0, files: { a: x, ./a: y } }"), /listed twice/],
    ["a property with nothing to run", asProperty('given: { n: "int(0, 9)" }'), /^4:9 .*nothing to run/],
    ["a keyword for a name", asProperty("given: { class: g }\ncall: f(1)"), /^4:18 .*not a name/],
    ["a name given twice", asProperty("given:\n  a: g\n  a, b: h\ncall: f(a)"), /^6:11 a is given twice/],
    ["an empty generator", asProperty("given:\n  a:\ncall: f(a)"), /^5:\d+ "a" must be a TypeScript expression/],
    ["a broken generator", asProperty("given:\n  a: int(0,\ncall: f(a)"), /^5:14 "a" is not valid TypeScript/],
    ["a law on a declaration", asProperty("call: const a = f(1)\nexpect: 1"), /must end with an expression/],
  ])("%s", async (_, spec, message) => {
    expect(await messagesOf(spec)).toEqual([expect.stringMatching(message)]);
  });

  test.each(["../x", "a/../../x", "/tmp/x", "C:/x", "a\\b", "a/", ".", "a/.", ""])("the path %j", async (path) => {
    const spec = asCase(`{ exit: 0, writes: { ${JSON.stringify(path)}: x } }`);
    expect(await messagesOf(spec)).toEqual([expect.stringMatching(/inside the working directory/)]);
  });

  test.each([
    asCase('"> f()\\n?"'),
    asCase('"> const a = f()\\n> f(a)\\na"'),
    asCase('stdout: "?"'),
    asCase('writes: { a: "?" }'),
    asCase('{ transcript: "> f()", check: isSorted }'),
    asProperty("call: f(1)"),
    asProperty("{ call: f(1), expect: 1, writes: [a] }"),
  ])("what needs a missing reference: %#", async (spec) => {
    expect(await messagesOf(spec)).toEqual([]);
    expect(await messagesOf(spec, null)).toEqual([expect.stringMatching(/^4:\d+ .*no solution\.ts/)]);
  });
});

test("mistakes of every stage come together, in the order of the file", async () => {
  const spec = inTab("cases:\n  - |\n    > f(\n    > f()\n    word\n  - { exit: -1 }\npoint: 2\nhint: a\nhint: b");
  const problems = await problemsOf(spec);
  expect(problems.map(({ file, line }) => `${file}:${line}`)).toEqual([5, 7, 8, 9, 11].map((n) => `spec.yaml:${n}`));
});

test("a mistake under an anchor is reported once", async () => {
  expect(await messagesOf(inTab("cases: [&bad { exit: x }, *bad, *bad]"))).toHaveLength(1);
});

test("reporting stops after a hundred problems", async () => {
  const problems = await problemsOf(inTab(`cases:\n${"  - { exit: x }\n".repeat(500)}`));
  expect(problems).toHaveLength(101);
  expect(problems.at(-1)?.message).toBe("stopped after 100 problems");
});
