import type { Command } from "commander";
import { jobsOption, queueOption } from "../class-options.ts";
import { isolationOption } from "../options.ts";
import type { WorkerFlags } from "../working.ts";

export function addWorker(program: Command): void {
  program
    .command("worker")
    .description("grade for a batch, on any machine")
    .addOption(queueOption("the Redis that the batch uses").makeOptionMandatory())
    .addOption(jobsOption())
    .addOption(isolationOption().default("os"))
    .action(async (flags: WorkerFlags) => (await import("../working.ts")).work(flags));
}
