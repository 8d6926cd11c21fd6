import { Argument, type Command } from "commander";
import type { Language } from "../../base/language.ts";
import { PLATFORMS, type Platform } from "../../platforms/names.ts";
import { languageOption } from "../options.ts";

export function addExport(program: Command): void {
  program
    .command("export")
    .description("package an exercise for a grading platform")
    .addArgument(new Argument("<platform>", "where it will run").choices(PLATFORMS))
    .argument("<exercise>", "the exercise's folder")
    .argument("<target>", "the folder to write in")
    .addOption(languageOption())
    .action(async (platform: Platform, exercise: string, target: string, { lang }: { lang: Language }) => {
      process.exitCode = await (await import("../export.ts")).exportTo(platform, exercise, target, lang);
    });
}
