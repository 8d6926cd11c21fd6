import { InputError } from "../../base/problem.ts";
import { clip } from "../../base/text.ts";
import { nameOf } from "../../compare/exception.ts";
import type { Compiled } from "../../compile/compile.ts";
import { showThrown } from "../../explain/ending.ts";
import type { Expected, Plan } from "../../model/plan.ts";
import type { Ending, Outcome, StopCause, Thrown } from "../../model/outcome.ts";
import type { Job } from "../../run/protocol.ts";
import { Budget, Runner } from "../../run/runner.ts";
import { contains, isCut, isTagged, PRIVATE, type Value } from "../../values/value.ts";
import { setupOf } from "../jobs.ts";
import type { Toolchain } from "../toolchain.ts";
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
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly plan: Plan,
    private readonly compiled: Compiled,
    private readonly runner: Runner,
  ) {}

  static async start(plan: Plan, toolchain: Toolchain): Promise<Reference> {
    if (!plan.reference)
      throw new InputError({ file: plan.file, message: "this exercise needs a reference, but has no solution.ts" });
    const compiled = await compileOwn(plan, plan.reference, toolchain.compiler);
    return new Reference(plan, compiled, new Runner(toolchain.sandboxes, setupOf(plan, compiled.program)));
  }

  /** The outcomes of each job, loading first. Jobs after one that was stopped have none. */
  run(jobs: readonly Job[]): Promise<Outcome[][]> {
    const result = this.queue.then(async () => {
      const outcomes = jobs.map((): Outcome[] => []);
      await this.runner.run(jobs, new Budget(Infinity), (outcome, job) => outcomes[job]?.push(outcome));
      return outcomes;
    });
    this.queue = result.catch(() => undefined);
    return result;
  }

  /** What a call did, as something to expect. Throws if no submission should be held to it. */
  resultOf(outcome: Outcome | undefined, occasion: Occasion): Pick<Expected, "value" | "exception"> {
    const ending = outcome?.ending;
    if (ending?.kind === "returned")
      return {
        value: comparableValue(ending.value, (message) => this.fault(`the reference returns ${message}`, occasion)),
      };
    if (ending?.kind !== "threw" || !this.isDeliberate(ending.error)) throw this.failure(ending, occasion);
    return { exception: { name: nameOf(ending.error), message: ending.error.message } };
  }

  /** Throws unless the step came to an end that a program may have. */
  requireRun(outcome: Outcome | undefined, occasion: Occasion): Outcome {
    const ending = outcome?.ending;
    if (
      outcome &&
      (ending?.kind === "returned" ||
        ending?.kind === "exited" ||
        (ending?.kind === "threw" && this.isDeliberate(ending.error)))
    )
      return outcome;
    throw this.failure(ending, occasion);
  }

  requireReturn(outcome: Outcome | undefined, occasion: Occasion): void {
    if (outcome?.ending.kind !== "returned") throw this.failure(outcome?.ending, occasion);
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

  /** An error that the reference builds itself is behaviour to match. One that the engine or Node raised is a bug. */
  private isDeliberate({ name, code, frames, stray }: Thrown): boolean {
    if (stray) return false;
    if (
      !["TypeError", "ReferenceError", "RangeError"].includes(name ?? "") &&
      !/^(E[A-Z]+|ERR_ACCESS_DENIED|MODULE_NOT_FOUND)$/.test(code ?? "")
    )
      return true;
    const [top] = frames;
    const line = top && this.compiled.program.modules[top.file]?.code.split("\n")[top.line];
    return /^(new\s+)?[\w$.]*(Error|Exception)\s*\(/.test(line?.slice((top?.column ?? 1) - 1) ?? "");
  }
}

export function comparableValue(value: Value, fault: (what: string) => Error): Value {
  if (isCut(value)) throw fault("a value that is too large to compare");
  if (contains(value, (part) => isTagged(part) && part.t === "opaque" && part.text.endsWith(PRIVATE))) {
    throw fault(`an instance ${PRIVATE}, which cannot be compared (call one of its methods instead),`);
  }
  if (isTagged(value) && (value.t === "function" || value.t === "opaque"))
    throw fault("a function or an iterator, which cannot be compared,");
  return value;
}
