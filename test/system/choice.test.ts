import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { localiseAll } from "../../judge/base/language.ts";
import { loadCourse } from "../../judge/class/gradebook/exercises.ts";
import { choose } from "../../judge/class/intake/choose.ts";
import { OwnExercise } from "../../judge/template/student/exercise.ts";
import { readGrades, under } from "../class/support.ts";
import { assay, environment, gradePath, messagesOf } from "../support/command.ts";
import { root, workspace, writeFiles } from "../support/workspace.ts";
import { SUM, templateOf, treeOf } from "../template/course.ts";

process.env.ASSAY_CACHE = environment.ASSAY_CACHE;

type Files = Record<string, string>;
/** What a student writes over the starter's folder, the status, and which file was graded in place of which. */
type Row = [files: Files, status: "correct" | "wrong" | "runtime error" | "missing", said?: [string, string]];

const STUB = 'export function sum(a: number, b: number): number {\n  throw new Error("not implemented");\n}\n';
const RIGHT = "export function sum(a, b) { return a + b; }";
const WRONG = "export function sum(a, b) { return a * b; }";
const TYPED = "export function sum(a: number, b: number): number { return a * b; }";
const BOTH: [string, string] = ["submission.ts", "submission.js"];

const FUNCTION: Record<string, Row> = {
  untouched: [{}, "missing"],
  resaved: [{ "submission.ts": `\uFEFF// mine\r\n${STUB.replaceAll("\n", "\r\n")}` }, "missing"],
  compiled: [{ "submission.js": STUB.replaceAll(": number", "") }, "missing"],
  blank: [{ "submission.js": "// later" }, "missing"],
  helper: [{ "helper.js": "export const twice = (n) => 2 * n;" }, "missing"],
  demo: [{ "main.js": 'import { sum } from "./submission.ts"; sum(1, 2);' }, "missing"],
  javascript: [{ "submission.js": RIGHT }, "correct"],
  solution: [{ "solution.js": RIGHT }, "correct"],
  named: [{ "sum.js": RIGHT }, "correct"],
  nested: [{ "src/a.mjs": RIGHT }, "correct"],
  common: [
    { "submission.cjs": "exports.sum = require('./b.cjs');", "b.cjs": "module.exports = (a, b) => a + b;" },
    "correct",
  ],
  tried: [
    { "submission.ts": `${STUB}sum(1, 2);`, "submission.js": RIGHT },
    "correct",
    ["submission.js", "submission.ts"],
  ],
  emptied: [{ "submission.ts": "export {};", "submission.js": RIGHT }, "correct"],
  both: [{ "submission.ts": TYPED, "submission.js": RIGHT }, "wrong", BOTH],
  module: [{ "submission.ts": TYPED, "submission.mjs": RIGHT }, "wrong", ["submission.ts", "submission.mjs"]],
  other: [{ "submission.ts": TYPED, "solution.js": RIGHT }, "correct", ["solution.js", "submission.ts"]],
  built: [{ "submission.ts": TYPED, "submission.js": WRONG, "dist/submission.js": RIGHT }, "wrong"],
  mapped: [{ "submission.ts": TYPED, "submission.js": `${RIGHT}\n//# sourceMappingURL=a.map` }, "wrong"],
};

const PRINTS = {
  "spec.yaml": 'tabs: [{ tab: sum, cases: [{ stdin: "1", stdout: "3" }] }]',
  "solution.ts": "console.log(3);",
};
const PROGRAM: Record<string, Row> = {
  untouched: [{}, "missing"],
  javascript: [{ "submission.js": "console.log(3);" }, "correct"],
  begun: [
    { "submission.ts": 'import "./a.js"; throw new Error("not implemented");', "a.js": "console.log(3);" },
    "runtime error",
  ],
  mine: [{ "mine.js": "console.log(3);" }, "correct"],
  cleared: [{ "submission.ts": "// Write your program here.", "submission.js": "console.log(3);" }, "correct"],
  both: [{ "submission.ts": "console.log(4);", "submission.js": "console.log(3);" }, "wrong", BOTH],
  named: [{ "submission.ts": "console.log(4);", "sum.js": "console.log(3);" }, "correct", ["sum.js", "submission.ts"]],
};

test.each([
  ["a function", SUM, FUNCTION],
  ["a program", PRINTS, PROGRAM],
])("batch, grade and the starter's tests take the same file for %s", async (_, exercise, rows) => {
  const { folder, files: starter } = await templateOf(exercise);
  const [spec, out] = [join(folder, "course/sum"), join(folder, "results")];
  for (const [name, [files]] of Object.entries(rows)) {
    writeFiles(join(folder, "class", name), { ...starter, ...under("exercises/sum", files) });
    const flat = Object.entries({ "submission.ts": starter["exercises/sum/submission.ts"], ...files });
    if (flat.some(([file]) => file.includes("/"))) continue;
    writeFiles(
      join(folder, "canvas"),
      Object.fromEntries(flat.map(([file, text], at) => [`${name}_7${name.length}_90${at}_${file}`, text])),
    );
  }
  for (const download of ["canvas", "class"]) {
    expect((await assay(["batch", spec, join(folder, download), "--out", out + download])).code).toBe(0);
    for (const { student, status, note, report } of readGrades(out + download)) {
      const [, expected, said] = rows[student];
      const remark = said ? `graded ${said[0]}; ${said[1]} also has code for this exercise` : "";
      expect([student, status, note]).toEqual([
        student,
        expected,
        expected === "missing" ? "only the untouched stub" : remark,
      ]);
      if (said) expect(readFileSync(join(out + download, report), "utf8")).toContain("Not graded");
    }
  }
  expect(readGrades(`${out}class`)).toHaveLength(Object.keys(rows).length);
  for (const [name, [, status, said]] of Object.entries(rows)) {
    const repository = join(folder, "class", name);
    const own = new OwnExercise(repository, "sum");
    const [result, report] = await Promise.all([own.grade(), gradePath(spec, join(repository, "exercises/sum"))]);
    const expected = status === "missing" ? "runtime error" : status;
    expect([name, result.status, report.status, own.isStarted]).toEqual([
      name,
      expected,
      expected,
      status !== "missing",
    ]);
    for (const text of [messagesOf(report), result.messages.map((message) => message.text).join()])
      expect(/Graded: `(.*?)`.*: `(.*?)`/.exec(text)?.slice(1), name).toEqual(said);
  }
});

test("a starter repository with one exercise done has the others missing", async () => {
  const starter = treeOf(join(root, "student-template"));
  const median = readFileSync(join(root, "exercises/median/solution.ts"), "utf8");
  const tests = 'import { postage } from "./submission.ts"; test("a", () => expect(postage(1)).toBe(postage(1)));';
  const folder = workspace({
    ...under("class/a", { ...starter, "exercises/median/mine.ts": median }),
    ...under("class/b", { ...starter, "exercises/postage/submission.test.ts": tests }),
    ...under("class/c", { ...starter, "src/work.js": "export const mergeSort = (numbers) => numbers;" }),
  });
  await assay(["batch", "exercises", join(folder, "class"), "--out", join(folder, "out")]);
  const done = readGrades(join(folder, "out")).map((row) =>
    Object.entries(row).filter(([column, value]) => column.endsWith(": status") && value !== "missing"),
  );
  expect(done).toEqual([
    [["median: status", "correct"]],
    [["postage: status", "wrong"]],
    [["merge-sort: status", "wrong"]],
  ]);
  expect((await gradePath("exercises/median", join(folder, "class/a"))).status).toBe("correct");
  expect((await gradePath("exercises/shopping-list", join(folder, "class/a"))).status).toBe("runtime error");
});

test("a caller can tell the untouched stub from no code, in either language", async () => {
  const course = await loadCourse(workspace(SUM));
  const chosen = (name: string, text: string) =>
    choose(
      { source: "", entries: [{ path: [name], read: async () => Buffer.from(text) }] },
      course.exercises[0],
      course,
    );
  const [stub, none] = [await chosen("submission.ts", STUB), await chosen("a.pdf", "%PDF")];
  expect([stub, none].map((choice) => "isStub" in choice)).toEqual([true, false]);
  expect(localiseAll([...stub.notes, ...none.notes], "nl")).toEqual([
    "alleen de ongewijzigde startcode",
    "geen code voor deze oefening in a.pdf",
  ]);
});
