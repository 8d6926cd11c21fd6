import { Option, type Command } from "commander";
import { formatOption, languageOption, outOption } from "../options.ts";
import { withoutLinks } from "../personal-link.ts";
import type { SubmitFlags } from "../submitting.ts";

/** Those of `assay submit` and of `npm run submit`. */
export function withSubmitOptions(command: Command): Command {
  return command
    .addOption(new Option("--to <link>", "your personal link to the course site").env("ASSAY_LINK"))
    .addOption(formatOption())
    .addOption(outOption())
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
