import { InvalidArgumentError, Option, type Command } from "commander";
import { FORMATS, formatOfFile } from "../../report/formats.ts";
import { languageOption } from "../options.ts";
import { withoutLinks } from "../personal-link.ts";
import type { SubmitFlags } from "../submitting.ts";

/** Those of `assay submit` and of `npm run submit`. */
export function withSubmitOptions(command: Command): Command {
  const outOption = new Option("--out <file>", "also write a report, in the format of its extension; repeatable");
  return command
    .addOption(new Option("--to <link>", "your personal link to the course site").env("ASSAY_LINK"))
    .addOption(new Option("--format <format>", "of the report on standard output").choices(FORMATS).default("text"))
    .addOption(
      outOption.argParser((path, earlier: string[] = []) => {
        if (formatOfFile(path)) return [...earlier, path];
        throw new InvalidArgumentError("Its extension must be .json, .html, .xml, .md or .txt.");
      }),
    )
    .addOption(languageOption())
    .configureOutput({ outputError: (text, write) => write(withoutLinks(text)) });
}

export function addSubmit(program: Command): void {
  const command = program
    .command("submit")
    .description("hand in to a course site, and wait for the report")
    .argument("<exercise>", "its name on the site")
    .argument("<submission>", "a file or a folder");
  withSubmitOptions(command).action(async (exercise: string, submission: string, flags: SubmitFlags) => {
    process.exitCode = await (await import("../submitting.ts")).submit(exercise, submission, flags);
  });
}
