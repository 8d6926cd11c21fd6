import type { Command } from "commander";

export function addNew(program: Command): void {
  program
    .command("new")
    .description("start a working exercise")
    .argument("<folder>", "where to write it; nothing there is overwritten")
    .option("--from <file>", "a statement with examples (.md, .html or .txt), or a TESTed suite")
    .action(async (folder: string, { from }: { from?: string }) => {
      process.exitCode = await (await import("../new.ts")).startExercise(folder, from);
    });
}
