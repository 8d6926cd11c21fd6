import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { askedOf } from "../../judge/grade/asked.ts";
import { loadPlan } from "../../judge/grade/load.ts";
import { chooseFiles } from "../../judge/source/choice.ts";
import { findSubmission } from "../../judge/template/find-submission.ts";
import { environment } from "../support/command.ts";
import { workspace } from "../support/workspace.ts";

process.env.ASSAY_CACHE = environment.ASSAY_CACHE;

const STUB = 'export function sum(a: number) { throw new Error("not implemented"); }';
const MINE = "export const sum = (a) => a;";
const EXERCISE = {
  "sum/spec.yaml": 'tabs: [{ tab: sum, cases: ["> sum(1)\\n1"] }]',
  "sum/files/a.js": "",
  "sum/files/a.json": "1",
};

/** The files that grading starts from. */
async function found(root: string): Promise<string[]> {
  const plan = await loadPlan(join(workspace(EXERCISE), "sum"));
  return chooseFiles(findSubmission(root, plan).submission.files, askedOf(plan)).entries;
}

test.each([
  ["any name, nested", { "My Work/v2/Answer (1).JS": MINE, "notes.md": "" }, ["My Work/v2/Answer (1).JS"]],
  ["a second extension", { "a/sum.ts.txt": MINE, "__MACOSX/a/._sum.ts.txt": "" }, ["sum.ts.txt"]],
  ["no extension", { sum: MINE }, ["sum"]],
  [
    "a whole template in a folder of the exercise's name",
    {
      "sum/exercises/other/submission.ts": "other",
      "sum/exercises/sum/submission.ts": 'import "./part.ts"',
      "sum/exercises/sum/part.ts": MINE,
      "sum/exercises/sum/scratch.ts": "1",
      "sum/tests/grade.js": "",
    },
    ["submission.ts"],
  ],
  ["JavaScript beside the stub", { "submission.ts": STUB, "submission.js": MINE }, ["submission.js"]],
  ["another name beside the stub", { "submission.ts": STUB, "mine.ts": MINE, "files/a.js": "" }, ["mine.ts"]],
  ["only the stub", { "submission.ts": STUB, "files/a.js": "" }, ["submission.ts"]],
  ["a file outside the stub's folder", { "exercises/sum/submission.ts": STUB, "src/a.js": MINE }, ["src/a.js"]],
  ["large data", { "sum/submission.ts": MINE, "sum/files/a.json": "1".repeat(2e6) }, ["submission.ts"]],
  ["nothing", { "report.pdf": "" }, []],
])("finds the student's code: %s", async (_, files, names) => {
  expect(await found(workspace(files))).toEqual(names);
});

test("follows no link and no import out of the upload", async () => {
  const folder = workspace({ "sum/solution.ts": "reference", "upload/submission.js": 'import "../sum/solution.ts"' });
  symlinkSync(join(folder, "sum/solution.ts"), join(folder, "upload/submission.ts"));
  symlinkSync(join(folder, "sum"), join(folder, "upload/sum"));
  expect(await found(join(folder, "upload"))).toEqual(["submission.js"]);
});
