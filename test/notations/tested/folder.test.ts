import { join } from "node:path";
import { expect, test } from "vitest";
import { findExercises } from "../../../judge/authoring/course.ts";
import { isSuite } from "../../../judge/notations/formats.ts";
import { readSuite } from "../../../judge/notations/tested/folder.ts";
import { assay, gradePath } from "../../support/command.ts";
import { workspace, writeFiles } from "../../support/workspace.ts";
import { dodona, tab } from "./suites.ts";

const ONE = tab("expression: one(), return: 1");
const json = JSON.stringify;

test("settings come from the nearest file that has them, for the folder and for a suite in it", () => {
  const course = workspace({
    "dirconfig.json": json({ programming_language: "python", evaluation: { test_suite: "a.yaml", time_limit: 5 } }),
    "week/dirconfig.json": json({ programming_language: "typescript" }),
    "week/one/config.json": `\uFEFF${json({ description: { names: { nl: "Een" } }, evaluation: { plan_name: "b.yaml" } })}`,
    "week/one/evaluation/b.yaml": ONE,
    "week/one/workdir/data/x.txt": "x",
    "week/one/solution/attempt.js": "",
    "week/one/solution/solution.ts": "",
  });
  const suite = readSuite(join(course, "week/one"), "javascript");
  expect(suite).toMatchObject({
    name: "one",
    language: "typescript",
    settings: { title: { nl: "Een" }, seconds: 5 },
    workdir: { "data/x.txt": "x" },
    reference: { entry: "../solution/solution.ts" },
  });
  expect(readSuite(join(course, "week/one/evaluation/b.yaml"))).toEqual(suite);
});

test("a course holds the Dodona exercises that TESTed judges", () => {
  const course = workspace({
    "dirconfig.json": json({ evaluation: { handler: "TESTed", test_suite: "suite.yaml" } }),
    "a/config.json": "{}",
    "a/evaluation/suite.yaml": ONE,
    "b/spec.yaml": "",
    "other-judge/config.json": json({ evaluation: { handler: "assay" } }),
    "other-judge/evaluation/plan.json": "{}",
    "reading/config.json": json({ type: "content" }),
  });
  expect(findExercises(course)).toEqual([join(course, "a"), join(course, "b")]);
});

test.each([
  [ONE, true],
  ["tabs:\n- {tab: a, testcases: [{stdout: b}]}", true],
  ["- unit: a\n  cases:\n    - script: [{stdout: b}]", true],
  ["tabs:\n  - tab: a\n    cases:\n      - stdout: |\n          testcases: 3", false],
  ["format: 1\ntabs:\n  - tab: a\n    testcases: []", false],
])("tells by its content whether %j is a suite", (text, expected) => {
  for (const name of ["spec.yaml", "suite.yaml"])
    expect(isSuite(join(workspace({ [name]: text }), name))).toBe(expected);
});

test.each([
  [{ "config.json": "{}", "evaluation/plan.json": '{ "tabs": [] }' }, ".", /plan\.json:1: .*old JSON format/],
  [{ "one.tson": '{\n  "tabs": [] }' }, "one.tson", /one\.tson:1: .*old JSON format/],
  [
    { ...dodona(ONE), "config.json": '{\n"evaluation": { "test_suite": "x.yaml" } }' },
    ".",
    /config\.json:2: .*x\.yaml/,
  ],
  [{ ...dodona(ONE), "config.json": '{\n"a": 1,\n}' }, ".", /config\.json:3: invalid JSON/],
  [dodona(""), "evaluation/tests.yaml", /tests\.yaml:1:1: this file is empty/],
])("refuses %j", async (files, path, message) => {
  const folder = workspace({ ...files, "answer.js": "" });
  const { code, stderr } = await assay(["grade", path, "answer.js"], { cwd: folder });
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test("the cached plan follows data files, settings and the submission's language", async () => {
  const suite = tab(
    "expression: { javascript: \"console.log('js')\", typescript: \"console.log('ts' as string)\" }, stdout: !path out.txt",
  );
  const folder = workspace({ ...dodona(suite), "evaluation/out.txt": "js\n", "a.js": "", "a.ts": "" });
  const passes = async (file: string) => (await gradePath(folder, join(folder, file))).accepted;
  expect([await passes("a.js"), await passes("a.ts")]).toEqual([true, false]);
  writeFiles(folder, { "evaluation/out.txt": "ts\n" });
  expect([await passes("a.js"), await passes("a.ts")]).toEqual([false, true]);
  writeFiles(folder, { "dirconfig.json": json({ programming_language: "typescript" }) });
  expect(await passes("a.js")).toBe(true);
});

test("verify runs the model solution, which never changes a grade", async () => {
  const folder = workspace({
    ...dodona(ONE),
    "solution/solution.js": "const one = () => 1;",
    "a.js": "const one = () => 1;",
  });
  expect((await assay(["verify", folder])).code).toBe(0);
  for (const broken of ["const one = () => 2;", "const ("]) {
    writeFiles(folder, { "solution/solution.js": broken });
    expect((await assay(["verify", folder])).code).toBe(1);
    expect((await gradePath(folder, join(folder, "a.js"))).accepted).toBe(true);
  }
});

test("what `assay export dodona` writes is not taken for a TESTed exercise", async () => {
  const course = workspace({
    "dirconfig.json": json({ evaluation: { handler: "tested" } }),
    "one/evaluation/suite.yaml": ONE,
    "one/solution/solution.js": "const one = () => 1;",
  });
  expect((await assay(["export", "dodona", "one", "out"], { cwd: course })).code).toBe(0);
  expect(findExercises(course)).toEqual([join(course, "one")]);
});
