import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command, CommanderError } from "commander";
import { packageRoot } from "../base/installation.ts";
import { reportFailure } from "./failure.ts";
import { EXIT } from "./terminal.ts";

/** Each command only declares itself, and imports its work when it runs. */
export function runProgram(commands: ((program: Command) => void)[]): void {
  // Node's own exit code for a crash is 1, which would read as "not accepted".
  process.on("uncaughtException", (error) => {
    fail(error);
    process.exit();
  });
  process.stdout.on("error", (error: NodeJS.ErrnoException) => error.code === "EPIPE" || fail(error));
  process.exitCode = EXIT.fault;

  const { version } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8")) as { version: string };
  const program = new Command("assay")
    .description("Grade TypeScript and JavaScript exercises.")
    .version(version)
    .exitOverride();
  for (const add of commands) add(program);
  program.parseAsync().catch(fail);
}

function fail(error: unknown): void {
  process.exitCode =
    error instanceof CommanderError ? (error.exitCode === 0 ? EXIT.done : EXIT.badInput) : reportFailure(error);
}
