import type { Program } from "../../compile/program.ts";
import { kindOf } from "../../items/kinds.ts";
import { runProbes, type Probe } from "../../items/running/probe.ts";
import { duration, size } from "../../messages/units.ts";
import type { StopCause } from "../../model/outcome.ts";
import type { Item } from "../../model/plan.ts";
import { withTime, type Job } from "../../run/protocol.ts";
import { Budget } from "../../run/account.ts";
import { runnerFor, type Bench } from "./bench.ts";

const SHARE = 3;
/** What looks too slow is run again, so that a busy moment is not taken for a slow reference. */
const ATTEMPTS = 3;
const MAX_REPORTED = 10;
/** Node itself needs about this much heap. */
const MIN_MEMORY_BYTES = 16 * 1024 * 1024;
const AMPLE_MS = 1e12;

interface Stop {
  cause: StopCause;
  /** Absent while loading. */
  step: number | undefined;
}

/** Runs the reference with a third of each limit, since a student's right answer is seldom as lean. */
export async function checkHeadroom(bench: Bench, program: Program, probes: readonly Probe[]): Promise<void> {
  const { plan, findings } = bench;
  const tight = new Set<Item>();
  let usedMs = await runAll(bench, program, probes, async (probe, first) => {
    let stop: Stop | undefined = first;
    for (let attempt = 1; stop && attempt < ATTEMPTS; attempt++) {
      stop = undefined;
      await runAll(bench, program, [probe], (_, again) => void (stop = again));
    }
    if (!stop) return undefined;
    report(bench, probe, stop);
    tight.add(probe.item);
    return (next) => tight.size < MAX_REPORTED && !tight.has(next.item);
  });
  if (tight.size > 0) return;

  for (let attempt = 1; usedMs > plan.totalMs / SHARE && attempt < ATTEMPTS; attempt++)
    usedMs = Math.min(usedMs, await runAll(bench, program, probes, () => undefined));
  if (usedMs <= plan.totalMs / SHARE) return;
  findings.problem({
    file: plan.file,
    line: 1,
    message: `the reference needs more than a third of the total limit of ${duration(plan.totalMs)}`,
    remedy: `Set \`limits: { total: ${Math.ceil((usedMs * (SHARE + 1)) / 1000)}s }\` at the top of the spec, or lower \`runs\`.`,
  });
}

type Filter = (probe: Probe) => boolean;

/** Gives the time that the finished runs took. `onStop` may say which of the later probes are still to run. */
async function runAll(
  bench: Bench,
  program: Program,
  probes: readonly Probe[],
  onStop: (probe: Probe, stop: Stop) => Promise<Filter | undefined> | undefined,
): Promise<number> {
  const runner = runnerFor(bench, program);
  const budget = new Budget(AMPLE_MS);
  try {
    for (let left = probes; left.length > 0;) {
      let step: number | undefined;
      const tight = left.map((probe) => ({ ...probe, job: tightened(probe.job) }));
      const { finished, stop } = await runProbes(
        runner,
        tight,
        budget,
        (seen) => (step = seen.kind === "step" ? seen.step : undefined),
      );
      const keeps = stop && (await onStop(left[finished - 1] as Probe, { cause: stop, step }));
      left = left.slice(finished).filter((probe) => !keeps || keeps(probe));
    }
  } finally {
    runner.close();
  }
  return AMPLE_MS - budget.leftMs;
}

function tightened(job: Job): Job {
  const { memoryBytes, outputBytes } = job.limits;
  const limits = {
    ...job.limits,
    memoryBytes: Math.max(Math.ceil(memoryBytes / SHARE), Math.min(memoryBytes, MIN_MEMORY_BYTES)),
    outputBytes: Math.floor(outputBytes / SHARE),
  };
  return withTime({ ...job, limits }, (ms) => ms / SHARE);
}

function report({ plan, findings }: Bench, probe: Probe, { cause, step }: Stop): void {
  const { item, job } = probe;
  const { timeMs, memoryBytes, outputBytes } = job.limits;
  const [limit, amount, show] =
    cause === "output"
      ? ["output", outputBytes, size]
      : cause === "memory" || cause === "crash"
        ? ["memory", memoryBytes, size]
        : ["time", step === undefined ? job.loadMs : timeMs, duration];
  findings.problem({
    file: plan.file,
    line: kindOf(item).originOf(item, step ?? -1).line,
    message: `the reference needs more than a third of the ${limit} limit of ${show(amount)}${step === undefined ? " to load" : ""}`,
    remedy: `Leave room for students: set \`limits: { ${limit}: ${show(amount * SHARE).replace(" ", "")} }\`, or use smaller inputs.`,
  });
}
