import { InvalidArgumentError, Option, type Command } from "commander";
import { FORMATS, formatOfFile } from "../../report/formats.ts";
import type { GradeFlags } from "../grading.ts";
import { isolationOption, languageOption, seedOption } from "../options.ts";

function addOut(path: string, earlier: string[] = []): string[] {
  if (!formatOfFile(path)) throw new InvalidArgumentError("Its extension must be .json, .html, .xml, .md or .txt.");
  return [...earlier, path];
}

export function addGrade(program: Command): void {
  program
    .command("grade")
    .description("grade one file, or one folder of modules")
    .argument("<exercise>", "the exercise's folder")
    .argument("<submission>", "a file or a folder")
    .addOption(new Option("--format <format>", "of the report on standard output").choices(FORMATS).default("text"))
    .option("--out <file>", "also write a report, in the format of its extension; repeatable", addOut)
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
