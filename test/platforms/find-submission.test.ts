import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { digest } from "../../judge/base/cache.ts";
import { findSubmission } from "../../judge/template/find-submission.ts";
import { workspace } from "../support/workspace.ts";

const found = (root: string) => findSubmission(root, "sum", digest("stub")).submission.files;

test.each([
  ["any name, nested", { "My Work/v2/Answer (1).JS": "mine", "notes.md": "" }, ["My Work/v2/Answer (1).JS"]],
  ["a second extension", { "a/sum.ts.txt": "mine", "__MACOSX/a/._sum.ts.txt": "" }, ["sum.ts.txt"]],
  ["no extension", { sum: "mine" }, ["sum"]],
  [
    "a whole template in a folder of the exercise's name",
    {
      "sum/exercises/other/submission.ts": "other",
      "sum/exercises/sum/submission.ts": 'import "./part.ts"',
      "sum/exercises/sum/part.ts": "mine",
      "sum/exercises/sum/scratch.ts": "",
      "sum/tests/grade.js": "",
    },
    ["submission.ts", "part.ts"],
  ],
  ["JavaScript beside the stub", { "submission.ts": "stub", "submission.js": "mine" }, ["submission.js"]],
  ["another name beside the stub", { "submission.ts": "stub", "mine.ts": "mine", "files/a.js": "" }, ["mine.ts"]],
  ["only the stub", { "submission.ts": "stub", "files/a.js": "" }, ["submission.ts"]],
  ["large data", { "sum/submission.ts": "mine", "sum/files/a.json": "1".repeat(2e6) }, ["submission.ts"]],
  ["nothing", { "report.pdf": "" }, []],
])("finds the student's code: %s", (_, files, names) => {
  expect(Object.keys(found(workspace(files)))).toEqual(names);
});

test("follows no link and no import out of the upload", () => {
  const folder = workspace({ "sum/solution.ts": "reference", "upload/submission.js": 'import "../sum/solution.ts"' });
  symlinkSync(join(folder, "sum/solution.ts"), join(folder, "upload/submission.ts"));
  symlinkSync(join(folder, "sum"), join(folder, "upload/sum"));
  expect(Object.keys(found(join(folder, "upload")))).toEqual(["submission.js"]);
});
