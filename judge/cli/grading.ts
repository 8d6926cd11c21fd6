import { appendFileSync } from "node:fs";
import type { Language } from "../base/language.ts";
import { print } from "../base/print.ts";
import { writeAtomically } from "../base/write.ts";
import { readSubmission } from "../compile/submission.ts";
import type { Grader } from "../grade/grader.ts";
import type { Audience, Result } from "../model/result.ts";
import { formatOfFile, render, type Format } from "../report/formats.ts";
import { fit } from "../report/view/fit.ts";
import type { IsolationChoice } from "../run/sandboxes.ts";
import { Toolchain } from "../run/toolchain.ts";
import { EXIT, wantsColour } from "./terminal.ts";

export interface GradeFlags {
  format: Format;
  out?: string[];
  seed?: number;
  lang: Language;
  audience: Audience;
  isolation: IsolationChoice;
  timings?: boolean;
  watch?: boolean;
}

export async function gradeOnce(exercise: string, path: string, flags: GradeFlags): Promise<number> {
  const toolchain = new Toolchain(flags.isolation);
  let grader: Grader | undefined;
  try {
    // These start up on another core while the exercise is read.
    if (!path.endsWith(".js")) toolchain.compiler.warm();
    toolchain.sandboxes.prestart();
    const [{ loadPlanFor }, { Grader }] = await Promise.all([import("../grade/load.ts"), import("../grade/grader.ts")]);
    const plan = await loadPlanFor(exercise, path, flags.audience);
    const submission = readSubmission(path, plan.files);
    grader = new Grader(plan, toolchain, flags.seed);
    return await publish(
      await grader.grade(submission, { language: flags.lang, audience: flags.audience, timings: flags.timings }),
      path,
      flags,
    );
  } finally {
    grader?.close();
    toolchain.close();
  }
}

/** Writes the reports that were asked for, and gives the exit code. */
export async function publish(
  result: Result,
  submissionPath: string,
  { format, audience, out = [] }: GradeFlags,
  onlyCauses = false,
): Promise<number> {
  const options = { audience, submissionPath, env: process.env, colour: false };
  const shown = { ...options, colour: wantsColour(process.stdout) };
  print(
    onlyCauses
      ? fit(result, (await import("../report/text/findings.ts")).causes, shown).output
      : await render(result, format, shown),
  );
  for (const file of out) writeAtomically(file, await render(result, formatOfFile(file) ?? "text", options));
  const summary = process.env["GITHUB_STEP_SUMMARY"];
  if (format === "github" && summary) appendFileSync(summary, await render(result, "markdown", options));
  return result.status === "correct" ? EXIT.done : EXIT.notAccepted;
}
