import type { Command } from "commander";
import type { TemplateOptions } from "../../template/template.ts";
import { languageOption } from "../options.ts";

export function addTemplate(program: Command): void {
  program
    .command("template")
    .description("write the students' starter repository")
    .argument("<course>", "a folder of exercises, or one exercise")
    .argument("<folder>", "a new folder, or a template to update")
    .option("--judge <source>", "a packed file, a path or a git URL (default: a packed copy of this judge)")
    .addOption(languageOption())
    .action(async (course: string, folder: string, flags: TemplateOptions) => {
      process.exitCode = await (await import("../template.ts")).template(course, folder, flags);
    });
}
