import { join } from "node:path";
import { expect, test } from "vitest";
import { assay } from "../support/command.ts";
import { root, workspace } from "../support/workspace.ts";
import { treeOf } from "./course.ts";

test("student-template/ is what `npm run template` writes for exercises/", async () => {
  const checkout = workspace({ "bin/assay.cjs": "" });
  const args = ["template", join(root, "exercises"), "student-template", "--judge", "."];
  const { code, stderr } = await assay(args, { cwd: checkout });
  expect(code, stderr).toBe(0);
  expect(stderr).not.toContain("warning");
  expect(treeOf(join(root, "student-template"))).toEqual(treeOf(join(checkout, "student-template")));
});
