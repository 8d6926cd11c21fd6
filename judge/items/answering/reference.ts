import { InputError } from "../../base/problem.ts";
import { clip } from "../../base/text.ts";
import { nameOf } from "../../compare/exception.ts";
import type { Compiled } from "../../compile/compile.ts";
import { showThrown } from "../../explain/ending.ts";
import type { Ending, Outcome, StopCause, Thrown } from "../../model/outcome.ts";
import type { Expected, Plan } from "../../model/plan.ts";
import { setupOf, type Job } from "../../run/protocol.ts";
import { Budget, Runner, type Trace } from "../../run/runner.ts";
import type { Toolchain } from "../../run/toolchain.ts";
import { makesErrorAt } from "../../source/errors.ts";
import { parseModule } from "../../source/module.ts";
import { contains, isCut, isTagged, PRIVATE, type Value } from "../../values/value.ts";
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

  /** Jobs after one that was stopped have no outcomes. */
  run(jobs: readonly Job[]): Promise<Trace[]> {
    const result = this.queue.then(() => this.runner.trace(jobs, new Budget(Infinity)));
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

  /** An error that the reference builds itself is behaviour to match. One that the engine or Node raised is a bug. */
  private isDeliberate({ name, code, frames, stray }: Thrown): boolean {
    if (stray) return false;
    if (
      !["TypeError", "ReferenceError", "RangeError"].includes(name ?? "") &&
      !/^(E[A-Z]+|ERR_ACCESS_DENIED|MODULE_NOT_FOUND)$/.test(code ?? "")
    )
      return true;
    const [top] = frames;
    const source = top && this.plan.reference?.files[top.file];
    if (!top || source === undefined) return false;
    return makesErrorAt(parseModule(top.file, source), this.compiled.sourceMaps.original(top.file, top));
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
