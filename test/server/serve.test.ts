import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { RIGHT } from "../class/support.ts";
import { assay } from "../support/command.ts";
import { serve } from "../support/site.ts";
import { writeFiles } from "../support/workspace.ts";
import { courseFolder, PARTLY, readCsv } from "./support.ts";

it("serves a course as it is, and gives the report of assay grade", async () => {
  const cwd = courseFolder([], { "submission.js": PARTLY });
  const { trial, staff, origin, stop } = await serve("course", ["--data", "data"], { cwd });
  expect(origin).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(await staff.text("/")).toContain('href="/staff"');
  expect(await trial.text("/")).not.toContain('href="/staff"');
  const wrong = await trial.submit("double", PARTLY);
  expect(wrong).toMatchObject({ state: "graded", status: "wrong", score: { earned: 1, possible: 3 } });
  const local = await assay(["grade", "course/double", "submission.js", "--format", "json"], { cwd });
  expect(await trial.text(`/api/submissions/${wrong.id}/report`)).toBe(local.stdout);
  expect(await trial.submit("double", RIGHT)).toMatchObject({ status: "correct", progress: { earned: 3 } });
  expect(readCsv(await staff.text("/staff/grades.csv"))).toMatchObject([
    { student: "Test student", score: "3", possible: "4" },
  ]);
  expect((await stop()).code).toBe(0);
  expect(existsSync(join(cwd, "data/.gitignore"))).toBe(true);
});

it.each([
  [["--host", "0.0.0.0", "--isolation", "node"], "needs `os` isolation"],
  [["--url", "https://assay.example.org", "--isolation", "node"], "needs `os` isolation"],
  [["--url", "https://assay.example.org/course"], "without a path"],
  [["--roster", "absent.csv"], "absent.csv: no such file"],
])("refuses %j", async (flags, message) => {
  const { code, stderr } = await assay(["serve", "course", "--port", "0", ...flags], { cwd: courseFolder() });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

it("does not start on a broken course.yaml, which might hide an exercise", async () => {
  const cwd = courseFolder();
  writeFiles(cwd, { "course/course.yaml": "series: [{ name: Exam, exercises: [dubble] }]" });
  const { code, stderr } = await assay(["serve", "course", "--port", "0"], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/course\.yaml:1:\d+: .*\n.*Did you mean "double"/)]);
});
