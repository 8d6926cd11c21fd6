import { InvalidArgumentError, type Command } from "commander";
import { jobsOption, queueOption } from "../class-options.ts";
import { isolationOption, languageOption, seedOption } from "../options.ts";
import type { ServeFlags } from "../serving.ts";
import { requirePart } from "../whole-package.ts";

const DEFAULT_PORT = 8080;
const MAX_PORT = 65_535;

function readPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_PORT) return Number(text);
  throw new InvalidArgumentError(`Give a number up to ${MAX_PORT}, or 0 for any free port.`);
}

function readUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new InvalidArgumentError("Give an address without a path, such as https://assay.example.org.");
}

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("run a course as a web site, where students submit")
    .argument("<course>", "the folder of a course or of an exercise")
    .option("--data <folder>", "for the database (default: .assay-data in the course's folder)")
    .option("--port <n>", "0 takes any free one", readPort, DEFAULT_PORT)
    .option("--host <address>", "to listen on", "127.0.0.1")
    .option("--url <address>", "where students reach the site, behind a proxy", readUrl)
    .option("--roster <csv>", "the students: a list with id and name, or a platform's gradebook")
    .option("--links <csv>", "write each student's personal link to this file")
    .addOption(jobsOption())
    .addOption(queueOption("have workers do the grading, through this Redis"))
    .addOption(seedOption())
    .addOption(languageOption())
    .addOption(isolationOption())
    .action(async (course: string, flags: ServeFlags) => {
      requirePart("course site");
      await (await import("../serving.ts")).serve(course, flags);
    });
}
