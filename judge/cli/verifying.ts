import colours from "picocolors";
import { findExercises } from "../authoring/course.ts";
import { verifySchedules } from "../authoring/verify/schedule.ts";
import { describeTotals, describeVerification } from "../authoring/verify/text.ts";
import { verifyExercise, type Verification, type VerifyOptions } from "../authoring/verify/verify.ts";
import { print } from "../base/print.ts";
import { DEFAULT_SEED } from "../grade/grader.ts";
import type { IsolationChoice } from "../run/sandboxes.ts";
import { Toolchain } from "../run/toolchain.ts";
import { Progress } from "./progress.ts";
import { EXIT, wantsColour } from "./terminal.ts";

export interface VerifyFlags extends VerifyOptions {
  format: "text" | "json";
  isolation: IsolationChoice;
}

export async function verify(path: string, flags: VerifyFlags): Promise<number> {
  const exercises = findExercises(path);
  process.env["ASSAY_CACHE"] = "off";
  const paint = colours.createColors(wantsColour(process.stdout));
  const courses = await verifySchedules(path, exercises);
  if (flags.format === "text") for (const course of courses) print(describeVerification(course, paint));
  const toolchain = new Toolchain(flags.isolation);
  const progress = new Progress(exercises.length, "exercises");
  const all: Verification[] = [];
  try {
    await toolchain.sandboxes.level();
    for (const exercise of exercises) {
      const verification = await verifyExercise(exercise, toolchain, flags, (label, part) =>
        progress.update(all.length + part, `${exercise}: ${label}`),
      );
      all.push(verification);
      if (flags.format === "text") progress.interrupt(() => print(describeVerification(verification, paint)));
    }
  } finally {
    progress.stop();
    toolchain.close();
  }
  const ok = [...courses, ...all].every((verification) => verification.ok);
  const report = {
    formatVersion: 1,
    ok,
    seed: flags.seed ?? DEFAULT_SEED,
    exercises: all,
    ...(courses.length > 0 && { courses }),
  };
  print(flags.format === "json" ? `${JSON.stringify(report, undefined, 2)}\n` : describeTotals(all, paint, courses));
  return ok ? EXIT.done : EXIT.notAccepted;
}
