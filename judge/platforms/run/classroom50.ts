import { rmSync } from "node:fs";
import { join } from "node:path";
import { print } from "../../base/print.ts";
import { writeAtomically } from "../../base/write.ts";
import { findSubmission } from "../../template/find-submission.ts";
import { noticeOf, type PublicTests } from "../../template/public-tests.ts";
import { readStored } from "../../template/stored.ts";
import { PLAN_FILE } from "../evaluation.ts";
import { needsOf } from "../limits.ts";
import { supervise } from "./supervise.ts";

/** The release shows only a table of result.json, so the feedback goes in its body. */
const OUTPUTS = ["result.json", "release-body.md"];

/** Grades the checkout in the current directory. A fault is thrown: Classroom 50 wants an exit code for it. */
export async function runClassroom50(bundle: string): Promise<void> {
  // A student can commit either, also as a link.
  for (const file of OUTPUTS) rmSync(file, { force: true, recursive: true });
  const tests = readStored<PublicTests>(join(bundle, PLAN_FILE));
  const { plan, language } = tests;
  const { submission, path } = findSubmission(".", plan);
  const options = { audience: "student", colour: false, env: { ...process.env }, submissionPath: path } as const;
  const reports = await supervise(
    { plan, submission, language, notice: noticeOf(tests), formats: ["classroom50", "markdown", "github"], options },
    needsOf(plan).seconds,
  );
  OUTPUTS.forEach((file, index) => writeAtomically(file, reports[index] ?? ""));
  print(reports.at(-1) ?? "");
}
