import { digest } from "../../base/cache.ts";
import type { Compiled } from "../../compile/compile.ts";
import type { Program } from "../../compile/program.ts";
import type { Outcome } from "../../model/outcome.ts";
import type { Options } from "../../model/plan.ts";
import { setupOf, type Job, type TestsOutcome } from "../../run/protocol.ts";
import { Runner } from "../../run/runner.ts";
import type { Session } from "../running/session.ts";
import type { Place, Suite } from "./suite.ts";

export type Trial =
  | { kind: "passed"; ran: number }
  | { kind: "failed"; file: string; test: Place | undefined; error: Place | undefined }
  | { kind: "stopped"; file: string }
  | { kind: "out of time" };

/** A file of tests makes many calls, so it gets the time of several steps. */
export const STEPS_A_FILE = 3;

/** Runs a student's tests on one solution after another, in one sandbox. */
export class Trials {
  private readonly runner: Runner;

  constructor(
    private readonly suite: Suite,
    private readonly compiled: Compiled,
    private readonly options: Options,
    private readonly session: Session,
  ) {
    this.runner = new Runner(session.work.toolchain.sandboxes, setupOf(session.answerer.plan, compiled.program));
  }

  /** In an order that cannot be told without the reference, so that counting the runs is of no use to the tests. */
  shuffled<Entry>(entries: readonly Entry[]): Entry[] {
    const secret = digest(JSON.stringify([this.session.answerer.plan.reference, this.suite.tests.files]));
    const keyed = entries.map((entry, index) => ({ entry, key: digest(`${secret} ${index}`) }));
    return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ entry }) => entry);
  }

  /** Until the first failure. Each job is sent on its own: one that waited in the channel could be read. */
  async on(subject: Program): Promise<Trial> {
    let ran = 0;
    for (const file of this.suite.entries) {
      const [trace] = await this.runner.trace([this.jobFor(file, subject)], this.session.budget);
      const trial = this.read(trace?.loading, this.suite.original(file));
      if (trial.kind !== "passed") return trial;
      ran += trial.ran;
    }
    return { kind: "passed", ran };
  }

  close(): void {
    this.runner.close();
  }

  private jobFor(file: string, subject: Program): Job {
    const { plan, seed } = this.session.answerer;
    const { names = [], main } = plan.tested ?? {};
    const { limits, html } = this.options;
    const loadMs = STEPS_A_FILE * limits.timeMs;
    return {
      asProgram: false,
      limits,
      loadMs,
      seed,
      files: {},
      stdin: "",
      args: [],
      watch: false,
      html,
      calls: [],
      testing: { file, subject, names, main },
    };
  }

  private read(outcome: Outcome | undefined, file: string): Trial {
    const ending = outcome?.ending;
    if (!ending || (ending.kind === "stopped" && ending.cause === "total")) return { kind: "out of time" };
    if (ending.kind === "stopped") return { kind: "stopped", file };
    const { ran = 0, failure } =
      ending.kind === "returned"
        ? parsed(ending.value)
        : { failure: { error: ending.kind === "threw" ? ending.error.frames : [] } };
    if (!failure) return { kind: "passed", ran: Number(ran) || 0 };
    const [test, error] = [failure.test, failure.error].map((frames) => this.suite.placeOf(frames, this.compiled));
    return { kind: "failed", file, test, error };
  }
}

function parsed(value: unknown): Partial<TestsOutcome> {
  try {
    return Object(JSON.parse(String(value))) as Partial<TestsOutcome>;
  } catch {
    return { failure: { error: [] } };
  }
}
