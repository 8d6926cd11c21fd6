import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command, CommanderError } from "commander";
import { packageRoot } from "../base/installation.ts";
import { addExport } from "./commands/export.ts";
import { addGrade } from "./commands/grade.ts";
import { addNew } from "./commands/new.ts";
import { addVerify } from "./commands/verify.ts";
import { addTemplate } from "./commands/template.ts";
import { addBatch } from "./commands/batch.ts";
import { addWorker } from "./commands/worker.ts";
import { reportFailure } from "./failure.ts";
import { EXIT } from "./terminal.ts";

async function main(): Promise<void> {
  const { version } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8")) as { version: string };
  const program = new Command("assay")
    .description("Grade TypeScript and JavaScript exercises.")
    .version(version)
    .exitOverride();
  // Each of these only declares its command, and imports its work when it runs.
  addGrade(program);
  addVerify(program);
  addNew(program);
  addTemplate(program);
  addExport(program);
  addBatch(program);
  addWorker(program);
  await program.parseAsync();
}

function fail(error: unknown): void {
  process.exitCode =
    error instanceof CommanderError ? (error.exitCode === 0 ? EXIT.done : EXIT.badInput) : reportFailure(error);
}

// Node's own exit code for a crash is 1, which would read as "not accepted".
process.on("uncaughtException", (error) => {
  fail(error);
  process.exit();
});
process.stdout.on("error", (error: NodeJS.ErrnoException) => error.code === "EPIPE" || fail(error));
process.exitCode = EXIT.fault;
main().catch(fail);
