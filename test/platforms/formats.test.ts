import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assay } from "../support/command.ts";
import { workspace } from "../support/workspace.ts";
import { dodonaCommands, EXERCISE, SUBMISSIONS } from "./exercise.ts";

async function graded(format: string, env = {}) {
  const support = EXERCISE["sum/support.ts"].replace(/.*\n/, "");
  const cwd = workspace({ ...EXERCISE, "sum/support.ts": support, "src/sum.ts": SUBMISSIONS.wrong });
  const { code, stdout, stderr } = await assay(["grade", "sum", "src/sum.ts", "--format", format], { cwd, env });
  expect({ code, stderr }).toEqual({ code: 1, stderr: "" });
  expect(stdout).not.toContain("31337");
  return { stdout, cwd };
}

test("github annotates the student's line, writes the summary, and lets no output be a command", async () => {
  const { stdout, cwd } = await graded("github", { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: "summary.md" });
  expect(stdout).toMatch(/^::error file=src\/sum.ts,line=3,col=12,title=open/m);
  expect(stdout).toContain("injected");
  expect(stdout).not.toMatch(/^\s*::error::injected|##\[/m);
  expect(readFileSync(join(cwd, "summary.md"), "utf8")).toContain("Sum: 0/3");
});

test("junit has a test for each case and property, and one for the hidden tab", async () => {
  expect((await graded("junit")).stdout).toContain('<testsuites name="sum" tests="4" failures="4"');
});

test("markdown has the table of tabs", async () => {
  expect((await graded("markdown")).stdout).toMatch(/^\| open \|.*\| 0\/3 \| 0\/2 \|$/m);
});

test("gradescope and classroom50 carry the points", async () => {
  expect(JSON.parse((await graded("gradescope")).stdout).tests).toMatchObject([{ max_score: 2 }, { max_score: 1 }]);
  const result = JSON.parse((await graded("classroom50", { CLASSROOM: "cs1" })).stdout);
  expect(result).toMatchObject({ classroom: "cs1", score: 0, "max-score": 3 });
});

test("dodona is a closed stream", async () => {
  expect(dodonaCommands((await graded("dodona")).stdout).at(-1)).toMatchObject({ status: { enum: "wrong" } });
});
