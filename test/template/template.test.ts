import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { assay } from "../support/command.ts";
import { root, workspace, writeFiles } from "../support/workspace.ts";
import { outcomes, SUM, templateOf, treeOf } from "./course.ts";

const SECRETIVE = {
  "description.en.md": "# Sum\n\n![A sum](media/sum.png) [The answer](solution.ts)\n",
  "media/sum.png": "picture",
  "media/unused.png": "SECRET",
  "solution.ts": `import { readFileSync } from "node:fs";
    import { SECRET_helper } from "../SECRET-shared.ts";
    /** SECRET */
    export function sum(a: number, b = SECRET_helper(0)): number { return a + b; }
    export const size = (file: string): number => readFileSync(file, "utf8").length + readFileSync("unit.txt").length;
    export function roll(sides: number): number { return Math.floor(Math.random() * sides); }`,
  "../SECRET-shared.ts": "export const SECRET_helper = (n: number) => n;",
  "support.ts": "export const SECRET_law = (a: number) => 2 * a;\nexport const SECRET_check = (n: number) => n > 0;",
  "samples/correct/one.ts": "// SECRET",
  "files/open.txt": "abc",
  "files/unit.txt": "u",
  "files/exam.txt": "SECRET",
  "files/data.txt": "SECRET",
  "spec.yaml": `# SECRET
tabs:
  - tab: sum
    cases:
      - "> sum(20, 22)\\n?"
      - "> size('open.txt')\\n?"
      - { transcript: "> size('data.txt')\\n2", files: { data.txt: x } }
      - "> roll(1e9)\\n?"
      - { transcript: "> sum(5, 5)\\n10", check: SECRET_check }
    properties:
      - { given: { a: "int(1000, 999999)" }, call: "sum(a, a)", expect: SECRET_law(a) }
      - { given: { a: "int(1000, 999999)" }, call: "sum(a, 1)" }
      - { given: { sides: "int(1e8, 1e9)" }, call: "roll(sides)" }
  - tab: SECRET
    hidden: true
    hint: SECRET
    cases: ["> size('exam.txt') + size('data.txt') // SECRET\\n?"]
`,
};

describe("what students get", () => {
  test("holds nothing secret, and says what it leaves to the full judge", async () => {
    const { files, out, stderr } = await templateOf(SECRETIVE);
    expect(JSON.stringify(files)).not.toContain("SECRET");
    expect(Object.keys(treeOf(join(out, "exercises/sum"))).sort()).toEqual([
      "description.en.md",
      "files/open.txt",
      "files/unit.txt",
      "media/sum.png",
      "submission.ts",
    ]);
    expect(stderr).toContain("left out: data.txt, exam.txt");

    const before = await outcomes(out);
    expect(before["1. sum(20, 22)"]).toMatch(/Expected: 42\n.*not implemented/);
    expect(Object.values(before)).not.toContain("passed");

    writeFiles(join(out, "exercises/sum"), {
      "submission.js": `import { sum } from "./lib/sum.js";
        const size = (file) => require("fs").readFileSync(file).length + 1;
        const roll = (sides) => Math.floor(sides * Math.random());`,
      "lib/sum.js": "export const sum = (a, b) => b + a;",
    });
    const after = Object.entries(await outcomes(out));
    expect(after.filter(([, outcome]) => outcome === "passed")).toHaveLength(4 + 3 + 3);
    expect(after.filter(([, outcome]) => outcome !== "passed")).toEqual([
      ["Only the full judge can check this: sum(5, 5)", "skipped"],
      ["Only the full judge can check this: roll(sides)", "skipped"],
    ]);
  });

  test("a submission that copies the recorded examples passes none of the inputs of grading", async () => {
    const property = '{ given: { a: "fc.noBias(fc.nat())" }, call: "sum(a, 1)", runs: 20 }';
    const { out, folder } = await templateOf({
      ...SUM,
      "spec.yaml": `tabs: [{ tab: sum, properties: [${property}] }]`,
    });
    const recorded = Object.keys(await outcomes(out)).map((name) => /\((\d+)/.exec(name)[1]);
    expect(recorded).toHaveLength(3);
    writeFiles(folder, { "avoids.js": `const sum = (a, b) => [${recorded}].includes(a) ? -1 : a + b;` });
    expect((await assay(["grade", "course/sum", "avoids.js"], { cwd: folder })).code).toBe(0);
  });

  test("a stub passes nothing even where any exception will do", async () => {
    const { out } = await templateOf({
      "spec.yaml": 'tabs: [{ tab: sum, cases: ["> sum()\\nUncaught"] }]',
      "solution.ts": "export function sum(): number { throw new Error(); }",
    });
    expect(await outcomes(out)).toEqual({ "1. sum()": expect.stringContaining("Runtime error") });
  });

  test("a syntax error is the message of every test, in the template's language", async () => {
    const { out } = await templateOf(SUM, ["--judge", root, "--lang", "nl"]);
    writeFiles(out, { "exercises/sum/submission.ts": "export function sum( {" });
    expect((await outcomes(out))["1. sum(1, 2)"]).toMatch(/^Compilatiefout[^]*1 \| export function sum/);
  });

  test("a Dodona exercise without a reference gets a stub that its conventions accept", async () => {
    const { out, files } = await templateOf({
      "config.json": '{ "programming_language": "javascript", "evaluation": { "test_suite": "suite.yaml" } }',
      "description/description.nl.md": "Tel op.",
      "evaluation/suite.yaml": '- tab: sum\n  testcases:\n    - expression: "sum(1, 2)"\n      return: 3\n',
    });
    expect(files["exercises/sum/description.nl.md"]).toBe("Tel op.");
    expect(files["exercises/sum/submission.js"]).toMatch(/^function sum\(/);
    writeFiles(out, { "exercises/sum/submission.js": "function sum(a, b) { return a + b; }" });
    expect(Object.values(await outcomes(out))).toEqual(["passed"]);
  });
});

describe("the folder", () => {
  test("a second run updates its own files, removes stale ones, and keeps the user's changes", async () => {
    const { folder, out, again } = await templateOf({ ...SUM, "files/old.txt": "old" });
    writeFiles(out, { "README.md": "Mine", "notes.txt": "Mine" });
    rmSync(join(folder, "course/sum/files"), { recursive: true });
    writeFiles(folder, { "course/sum/spec.yaml": SUM["spec.yaml"].replace("1, 2", "2, 1") });
    const { code, stderr } = await again();
    expect(code).toBe(0);
    expect(stderr).toContain("README.md: you changed this file");
    expect(treeOf(out)).toMatchObject({ "README.md": "Mine", "notes.txt": "Mine" });
    expect(existsSync(join(out, "exercises/sum/files"))).toBe(false);
    expect(readFileSync(join(out, "tests/sum.json"), "utf8")).toContain("sum(2, 1)");
  });

  test.each([
    ["files that are in the way", ["course", "taken"], "already has package.json"],
    ["a folder that holds the course", ["course", "."], "with its reference"],
    ["a registry name", ["course", "out", "--judge", "assay-judge@1"], "not a packed file"],
    ["a broken exercise", ["broken", "out"], "spec.yaml:1"],
  ])("refuses %s, and writes nothing", async (_, args, message) => {
    const files = { "course/spec.yaml": SUM["spec.yaml"], "broken/spec.yaml": "tabs: 3", "taken/package.json": "{}" };
    const folder = workspace(files);
    expect(await assay(["template", ...args], { cwd: folder })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
    expect(treeOf(folder)).toEqual(files);
  });

  test.each([
    ["git@example.org:course/assay.git", "git+ssh://git@example.org/course/assay.git"],
    ["https://example.org/assay.git#v1", "git+https://example.org/assay.git#v1"],
    ["git+file:///srv/assay", "git+file:///srv/assay"],
  ])("depends on the judge at %s", async (url, specifier) => {
    const { files } = await templateOf(SUM, ["--judge", url]);
    expect(JSON.parse(files["package.json"]).devDependencies["assay-judge"]).toBe(specifier);
  });
});
