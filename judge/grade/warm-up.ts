import { WRAPPER_PARAMETERS, type Module } from "../compile/program.ts";
import { itemsIn, type Plan } from "../model/plan.ts";
import type { Job, Setup } from "../run/protocol.ts";
import { Budget } from "../run/account.ts";
import { Runner } from "../run/runner.ts";
import type { Sandboxes } from "../run/sandboxes.ts";
import { toData } from "../values/data.ts";
import { encode } from "../values/encode.ts";

const ROUNDS = 100;
const CALLS = 25;

const ECHO: Module = {
  kind: "lone",
  code: `(function (${WRAPPER_PARAMETERS.join()}) { $assay.declare(() => (value) => value); })`,
  names: ["echo"],
  exports: [["echo", "echo"]],
  awaits: false,
  usesThis: false,
  borrows: false,
};
const SETUP: Setup = { program: { entries: ["echo.js"], modules: { "echo.js": ECHO }, effects: [] }, files: {} };
const CODE = {
  body: "return echo($watch(0, value))",
  awaits: false,
  strict: true as const,
  effects: [],
  needs: ["echo"],
  declares: [],
  reads: ["value"],
  watched: ["value"],
};
const DATA = toData({
  value: encode([
    new Map([
      ["a", "b"],
      ["c", "d"],
    ]),
    new Set(["b", "c"]),
    { d: [true, 2.5] },
    "e",
    1,
  ]),
});

/**
 * Starts the next submission's child, and has it run a stand-in until V8 has compiled the harness. That takes more
 * time than it saves, so it is for when someone will be waiting later and nobody is now.
 */
export async function warmUp(sandboxes: Sandboxes, plan: Plan): Promise<void> {
  const [first] = itemsIn(plan);
  if (!first) return;
  const limits = { timeMs: 1000, memoryBytes: first.options.limits.memoryBytes, outputBytes: 0 };
  const calls = Array.from({ length: CALLS }, () => ({ code: CODE, data: DATA, seed: 1 }));
  const job: Job = {
    asProgram: false,
    limits,
    loadMs: limits.timeMs,
    seed: 1,
    files: {},
    stdin: "",
    args: [],
    watch: false,
    calls,
  };
  const runner = new Runner(sandboxes, SETUP);
  try {
    await runner.run(Array<Job>(ROUNDS).fill(job), new Budget(Infinity), () => undefined);
    runner.handBack();
  } finally {
    runner.close();
  }
}
