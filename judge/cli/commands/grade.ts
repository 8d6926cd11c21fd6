import { Option, type Command } from "commander";
import type { GradeFlags } from "../grading.ts";
import { formatOption, isolationOption, languageOption, outOption, seedOption } from "../options.ts";

export function addGrade(program: Command): void {
  program
    .command("grade")
    .description("grade one file, or one folder of modules")
    .argument("<exercise>", "the exercise's folder")
    .argument("<submission>", "a file or a folder")
    .addOption(formatOption())
    .addOption(outOption())
    .addOption(seedOption())
    .addOption(languageOption())
    .addOption(
      new Option("--audience <audience>", "staff see inside hidden tabs")
        .choices(["student", "staff"])
        .default("student"),
    )
    .addOption(isolationOption())
    .option("--timings", "add how long each phase took")
    .option("--watch", "grade again on every save")
    .action(async (exercise: string, submission: string, flags: GradeFlags) => {
      process.exitCode = flags.watch
        ? await (await import("../watch.ts")).watch(exercise, submission, flags)
        : await (await import("../grading.ts")).gradeOnce(exercise, submission, flags);
    });
}
