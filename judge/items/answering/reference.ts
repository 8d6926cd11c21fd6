import { InputError, withRetry } from "../../base/problem.ts";
import { clip } from "../../base/text.ts";
import { nameOf } from "../../compare/exception.ts";
import type { Compiled } from "../../compile/compile.ts";
import { showThrown } from "../../explain/ending.ts";
import { DEFAULT_OPTIONS } from "../../model/options.ts";
import type { Ending, Outcome, StopCause, Thrown } from "../../model/outcome.ts";
import type { Expected, Options, Plan } from "../../model/plan.ts";
import { setupOf, type Job } from "../../run/protocol.ts";
import { Budget } from "../../run/account.ts";
import { Runner, type Trace } from "../../run/runner.ts";
import type { Sandboxes } from "../../run/sandboxes.ts";
import type { Toolchain } from "../../run/toolchain.ts";
import type { Members } from "../../values/members.ts";
import { comparableValue } from "./comparable.ts";
import { compileOwn, pathOf, placeOf } from "./exercise-code.ts";

/** The step of the spec that the reference was asked about. */
export interface Occasion {
  line: number;
  /** The call; empty while loading. Worked out only for a message. */
  call(): string;
}

const STOPS: Record<StopCause, string> = {
  time: "exceeds the time limit",
  sleep: "keeps waiting past the time limit",
  never: "waits for a promise that never settles",
  memory: "exceeds the memory limit",
  output: "exceeds the output limit",
  files: "writes too much",
  crash: "crashes",
  total: "was interrupted",
};

/** The reference solution, run like a submission in a child of its own. */
export class Reference {
  private readonly runner: Runner;
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly plan: Plan,
    private readonly compiled: Compiled,
    private readonly sandboxes: Sandboxes,
  ) {
    this.runner = new Runner(sandboxes, setupOf(plan, compiled.program));
  }

  static async start(plan: Plan, toolchain: Toolchain): Promise<Reference> {
    if (!plan.reference)
      throw new InputError({ file: plan.file, message: "this exercise needs a reference, but has no solution.ts" });
    const compiled = await compileOwn(plan, plan.reference, toolchain.compiler);
    return new Reference(plan, compiled, toolchain.sandboxes);
  }

  /** Jobs after one that was stopped have no outcomes. */
  run(jobs: readonly Job[]): Promise<Trace[]> {
    const result = this.queue.then(() =>
      withRetry(async () => {
        const traces = await this.runner.trace(jobs, new Budget(Infinity));
        this.sandboxes.requireRoomFor(this.compiled.program);
        const wasStopped = traces.some(({ steps }) => steps.at(-1)?.ending.kind === "stopped");
        // A method that no step calls may be far slower than the steps are.
        const isToBlame = wasStopped && jobs.some(({ calls }) => calls.some(({ members }) => members));
        return isToBlame ? this.runner.trace(jobs.map(withoutComputing), new Budget(Infinity)) : traces;
      }),
    );
    this.queue = result.catch(() => undefined);
    return result;
  }

  /** What a call did, as something to expect. Throws if no submission should be held to it. */
  resultOf(
    outcome: Outcome | undefined,
    occasion: Occasion,
    { exceptions }: Options,
  ): Pick<Expected, "value" | "exception"> {
    const ending = outcome?.ending;
    if (ending?.kind === "returned")
      return {
        value: comparableValue(ending.value, (message) => this.fault(`the reference returns ${message}`, occasion)),
      };
    if (ending?.kind !== "threw" || !isDeliberate(ending.error)) throw this.failure(ending, occasion);
    const { message, fields, className } = ending.error;
    return { exception: { name: exceptions ? className : nameOf(ending.error), message, ...(fields && { fields }) } };
  }

  /** Whether `resultOf` has something to expect. */
  answers(outcome: Outcome | undefined): boolean {
    try {
      return Boolean(this.resultOf(outcome, { line: 0, call: () => "" }, DEFAULT_OPTIONS));
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }

  /** Throws unless the step came to an end that a program may have. */
  requireRun(outcome: Outcome | undefined, occasion: Occasion): Outcome {
    const ending = outcome?.ending;
    if (
      outcome &&
      (ending?.kind === "returned" ||
        ending?.kind === "exited" ||
        (ending?.kind === "threw" && isDeliberate(ending.error)))
    )
      return outcome;
    throw this.failure(ending, occasion);
  }

  requireReturn(outcome: Outcome | undefined, occasion: Occasion): void {
    if (outcome?.ending.kind !== "returned") throw this.failure(outcome?.ending, occasion);
  }

  requireLoaded(trace: Trace | undefined, line: number): void {
    this.requireReturn(trace?.loading, { line, call: () => "" });
  }

  writtenBy({ files }: Outcome, names: readonly string[], occasion: Occasion): Record<string, string> {
    const read = (name: string): string => {
      const text = files?.[name];
      if (typeof text !== "string") throw this.fault(`the reference does not write ${name}`, occasion);
      return text;
    };
    return Object.fromEntries(names.map((name) => [name, read(name)]));
  }

  failure(ending: Ending | undefined, occasion: Occasion): InputError {
    if (ending?.kind === "threw")
      return this.fault(
        `the reference throws ${showThrown(ending.error).replace("Uncaught ", "")}`,
        occasion,
        ending.error,
      );
    if (ending?.kind === "missing") return this.fault(`the reference does not define ${ending.name}`, occasion);
    return this.fault(`the reference ${ending?.kind === "stopped" ? STOPS[ending.cause] : "exits"}`, occasion);
  }

  fault(message: string, { line, call }: Occasion, thrown?: Thrown): InputError {
    const frame = thrown?.frames[0];
    const step = clip(call(), 300);
    if (frame)
      return new InputError({
        ...placeOf(this.plan, this.compiled, frame),
        message,
        remedy: step
          ? `It does so on ${step} (${this.plan.file}:${line}). Mend it, keep this input out, or if it is meant, expect an error that it throws itself.`
          : "It does so while it is being loaded.",
      });
    const file = pathOf(this.plan, this.plan.reference?.entry ?? "");
    return new InputError({
      file: this.plan.file,
      line,
      message: `${message} ${step ? `on ${step}` : "while it is being loaded"}`,
      remedy: `Mend ${file}, or this part of the spec.`,
    });
  }

  close(): void {
    this.runner.close();
  }
}

/**
 * An error that the reference builds itself is behaviour to match, and so is one from parsing its input. Any other
 * that the language or Node raised is a bug.
 */
function isDeliberate({ name, stray, isAccident }: Thrown): boolean {
  return !stray && (!isAccident || name === "SyntaxError");
}

function withoutComputing(job: Job): Job {
  const plain = ([name, own]: [string, Members]): [string, Members] => [
    name,
    { ...own, optional: own.optional.filter((key) => !own.derived.includes(key)) },
  ];
  const calls = job.calls.map((call) => ({
    ...call,
    members: call.members && Object.fromEntries(Object.entries(call.members).map(plain)),
  }));
  return { ...job, calls };
}
