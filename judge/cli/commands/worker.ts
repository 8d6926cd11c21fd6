import type { Command } from "commander";
import { jobsOption, queueOption } from "../class-options.ts";
import { isolationOption } from "../options.ts";
import { requirePart } from "../whole-package.ts";
import type { WorkerFlags } from "../working.ts";

export function addWorker(program: Command): void {
  program
    .command("worker")
    .description("grade for a batch or a site, on any machine")
    .addOption(queueOption("the Redis that the batch or the site uses").makeOptionMandatory())
    .addOption(jobsOption())
    .addOption(isolationOption().default("os"))
    .action(async (flags: WorkerFlags) => {
      requirePart("queue");
      await (await import("../working.ts")).work(flags);
    });
}
