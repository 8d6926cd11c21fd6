import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readGrades } from "../class/support.ts";
import { dodonaCommands } from "../platforms/exercise.ts";
import { assay, start } from "../support/command.ts";
import { root, workspace, writeFiles } from "../support/workspace.ts";
import { outcomes } from "../template/course.ts";

/** What release 0.1.0 (commit 69747a8) wrote, and the course that it was given. Never write it again. */
function released() {
  const folder = workspace({ "starter/package.json": "{}" });
  cpSync(join(import.meta.dirname, "0.1.0"), folder, { recursive: true });
  return { folder, text: (path: string) => readFileSync(join(folder, path), "utf8") };
}

describe("a starter repository", () => {
  test("passes right code and fails wrong code", async () => {
    const starter = join(released().folder, "starter");
    expect(Object.values(await outcomes(starter))).toEqual(Array(9).fill("passed"));
    writeFiles(starter, { "exercises/sum/submission.js": "const sum = () => 0;" });
    expect(Object.values(await outcomes(starter))).not.toContain("passed");
  });

  test("runs Python notation, and knows its stub from a student's file", async () => {
    const { folder, text } = released();
    const starter = join(folder, "starter");
    expect(Object.values(await outcomes(starter, "tally"))).toEqual([expect.stringContaining("not implemented")]);
    writeFiles(starter, { "exercises/tally/submission.ts": text("course/tally/solution.ts") });
    expect(Object.values(await outcomes(starter, "tally"))).toEqual(["passed"]);
  });

  test("of a later format is refused", async () => {
    const starter = join(released().folder, "starter");
    writeFiles(starter, { "tests/sum.json": '{ "format": 3 }' });
    await expect(outcomes(starter)).rejects.toThrow("this file has format 3");
  });
});

test.each([
  ["sum", "submissions/right.js", "correct", 6],
  ["sum", "submissions/wrong.js", "wrong", 6],
  ["tally", "course/tally/solution.ts", "correct", 1],
])("the exported plan of %s gives %s: %s", async (exercise, submission, status, contexts) => {
  const { folder } = released();
  const input = JSON.stringify({ source: join(folder, submission), resources: join(folder, "exports", exercise) });
  const { stdout } = await start(process.execPath, [join(root, "dist/platform.cjs"), "dodona"], { input }).done;
  const commands = dodonaCommands(stdout);
  expect(commands.at(-1).status.enum).toBe(status);
  expect(commands.filter(({ command }) => command === "start-context")).toHaveLength(contexts);
});

test("a batch folder is taken over, with its scores to compare with", async () => {
  const { folder, text } = released();
  const before = text("batch/grades.csv");
  const again = () => assay(["batch", "course/sum", "submissions", "--out", "batch"], { cwd: folder });
  expect((await again()).code).toBe(0);
  const added = [",raw score,days late,comment", ",3,,", ",0,,", ""];
  expect(text("batch/grades.csv").split("\r\n")).toEqual(before.split("\r\n").map((line, row) => line + added[row]));

  const changed = released();
  writeFiles(changed.folder, { "submissions/wrong.js": text("submissions/right.js") });
  const { stdout } = await assay(["batch", "course/sum", "submissions", "--out", "batch"], { cwd: changed.folder });
  expect(stdout).toMatch(/wrong.*0.*3/);
  expect(readGrades(join(changed.folder, "batch")).map(({ score }) => score)).toEqual(["3", "3"]);
});
