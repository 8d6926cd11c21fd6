import type { Ending } from "../../model/outcome.ts";
import { kindOf } from "../../values/value.ts";
import type { Call, Job } from "../protocol.ts";
import type { Channel } from "./channel.ts";
import type { Environment } from "./environment.ts";
import { Excess } from "./excess.ts";
import { process } from "./host.ts";
import type { Output } from "./output.ts";
import type { Scope } from "./scope.ts";
import { StepClock } from "./step-clock.ts";
import type { Tracer } from "./tracer.ts";

export interface Reported {
  job: Job;
  /** Undefined for loading. */
  call: Call | undefined;
  /** Set once the step has been answered. */
  ending: Ending | undefined;
}

/** Gathers what a step did and took, and puts it in a reply. */
export class Reporter {
  private readonly clock: StepClock;
  private readonly excess: Excess;

  constructor(
    private readonly channel: Channel,
    private readonly environment: Environment,
    private readonly output: Output,
    private readonly tracer: Tracer,
  ) {
    this.clock = new StepClock(channel);
    this.excess = new Excess(environment);
  }

  startStep({ limits }: Job): void {
    this.clock.start();
    this.environment.timers.startStep();
    this.output.startStep(limits.outputBytes);
  }

  /** The reply waits in the channel. A limit that the step has passed takes the place of its own ending. */
  answer(step: Reported, ending: Ending, scope: Scope | undefined): void {
    const cause = this.excess.afterStep(step.job.limits, this.clock.elapsedMs);
    const { collect } = step.call ?? step.job;
    const footprint = step.job.tracing && this.tracer.take(this.environment.timers.waitedMs);
    // An exit ends the job, and unlike a stop it costs no new process.
    step.ending = cause ? { kind: "stopped", cause } : footprint?.isSpent ? { kind: "exited", code: 1 } : ending;
    const spent = this.clock.spent();
    const { stdout, stderr } = this.output.take();
    const exitCode = toExitCode(process.exitCode) || undefined;
    const files = collect && !cause ? this.environment.workdir.read(collect) : undefined;
    const changed = step.job.watch && step.call ? scope?.changes() : undefined;
    const watched = reportsArguments(step.call, step.ending) ? scope?.arguments() : undefined;
    const hasMore = spent || stdout || stderr || exitCode || files || changed || watched || footprint;
    if (!hasMore && isBare(step.ending)) this.channel.holdReturned(step.ending.value);
    else
      this.channel.hold({
        reply: "step",
        ending: step.ending,
        spent,
        stdout,
        stderr,
        exitCode,
        files,
        changed,
        arguments: watched,
        footprint,
      });
  }
}

function isBare(ending: Ending): ending is Ending & { kind: "returned" } {
  return ending.kind === "returned" && !ending.promise && !ending.isThis && ending.receiver === undefined;
}

function reportsArguments(call: Call | undefined, ending: Ending): boolean {
  if (ending.kind !== "returned") return false;
  return call?.arguments === "always" || (call?.arguments === "if void" && kindOf(ending.value) === "undefined");
}

export function toExitCode(code: unknown): number {
  return Number(code ?? 0) & 0xff;
}
