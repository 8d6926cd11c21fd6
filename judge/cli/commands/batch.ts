import type { Command } from "commander";
import type { BatchFlags } from "../batching.ts";
import { jobsOption, queueOption } from "../class-options.ts";
import { isolationOption, languageOption, seedOption } from "../options.ts";

export function addBatch(program: Command): void {
  program
    .command("batch")
    .description("grade a class, and show what it got wrong")
    .argument("<exercise>", "the folder of an exercise or of a course")
    .argument("<submissions>", "a folder or a zip")
    .requiredOption("--out <folder>", "for grades.csv, index.html and the reports")
    .option("--roster <csv>", "the class list or a platform's gradebook export; adds upload.csv and feedback.zip")
    .addOption(jobsOption())
    .addOption(queueOption("have workers do the grading, through this Redis"))
    .addOption(seedOption())
    .addOption(languageOption())
    .addOption(isolationOption())
    .action(async (exercise: string, submissions: string, flags: BatchFlags) => {
      process.exitCode = await (await import("../batching.ts")).gradeClass(exercise, submissions, flags);
    });
}
