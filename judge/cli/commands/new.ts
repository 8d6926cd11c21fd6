import type { Command } from "commander";

export function addNew(program: Command): void {
  program
    .command("new")
    .description("start a working exercise")
    .argument("<folder>", "where to write it; nothing there is overwritten")
    .option("--from <file>", "a statement with examples (.md, .html or .txt), a TESTed suite, or a vitest or Jest file")
    .option("--solution <file>", "your solution: tests are tried on it, and its types give cases and properties")
    .action(async (folder: string, material: { from?: string; solution?: string }) => {
      process.exitCode = await (await import("../new.ts")).startExercise(folder, material);
    });
}
