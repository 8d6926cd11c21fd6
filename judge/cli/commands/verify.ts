import { InvalidArgumentError, Option, type Command } from "commander";
import { isolationOption, seedOption } from "../options.ts";
import type { VerifyFlags } from "../verifying.ts";

/** Read as a percentage, `0.9` would let every exercise through, so up to 1 it is a fraction. */
function percentage(text: string): number {
  const number = /^\d*\.?\d+%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  if (!(number <= 100)) throw new InvalidArgumentError("Give a percentage from 0 to 100, such as 90.");
  return number <= 1 && !text.endsWith("%") ? Math.round(number * 1e6) / 1e4 : number;
}

export function addVerify(program: Command): void {
  program
    .command("verify")
    .description("check an exercise, or every exercise of a course")
    .argument("<exercise or course>", "its folder")
    .option("--update", "write the reference's results in place of each ?")
    .option("--mutate", "put bugs in the reference, and count how many are caught")
    .addOption(
      new Option("--min-strength <percent>", "fail when fewer are caught; implies --mutate")
        .argParser(percentage)
        .implies({ mutate: true }),
    )
    .addOption(new Option("--format <format>", "of the findings").choices(["text", "json"]).default("text"))
    .addOption(seedOption())
    .addOption(isolationOption())
    .action(async (path: string, flags: VerifyFlags) => {
      process.exitCode = await (await import("../verifying.ts")).verify(path, flags);
    });
}
