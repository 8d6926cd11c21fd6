import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assay } from "../support/command.ts";
import { root, workspace } from "../support/workspace.ts";
import { outcomes, treeOf } from "./course.ts";

test("student-template/ is what `npm run template` writes for exercises/", async () => {
  const checkout = workspace({ "bin/assay.cjs": "" });
  const args = ["template", join(root, "exercises"), "student-template", "--judge", "."];
  const { code, stderr } = await assay(args, { cwd: checkout });
  expect(code, stderr).toBe(0);
  expect(stderr).not.toContain("warning");
  expect(treeOf(join(root, "student-template"))).toEqual(treeOf(join(checkout, "student-template")));
});

test("its examples catch a comparison that is wrong at one value only", async () => {
  const out = workspace();
  cpSync(join(root, "student-template"), out, { recursive: true });
  const right = readFileSync(join(root, "exercises/bank-account/solution.ts"), "utf8");
  writeFileSync(join(out, "exercises/bank-account/submission.ts"), right.replace(/amount > this/, "amount >= this"));
  const failures = Object.values(await outcomes(out, "bank-account")).filter((outcome) => outcome !== "passed");
  expect(failures).toEqual([expect.stringContaining("when both sides are equal")]);
});
