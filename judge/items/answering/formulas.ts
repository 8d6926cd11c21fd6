import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { packageRoot } from "../../base/installation.ts";
import { InputError, messageOf, shortageIn } from "../../base/problem.ts";
import type { Compiled } from "../../compile/compile.ts";
import type { Compiler } from "../../compile/compiler.ts";
import type { Plan } from "../../model/plan.ts";
import type { Evaluator } from "./evaluator.ts";
import { compileOwn, placeOf } from "./exercise-code.ts";
import { FORMULA_BUNDLE, type Fault, type FromThread, type ToThread } from "./formula-protocol.ts";

/** A function that runs in the thread. With `ask` it can put a question to its caller. */
export type Service<Input, Result, Question = never, Answer = never> = (
  evaluator: Evaluator,
  input: Input,
  ask: (question: Question) => Promise<Answer>,
) => Result | Promise<Result>;

export interface Errand<Input, Question, Answer> {
  service: string;
  input: Input;
  /** For the message if it never ends. */
  what: string;
  line?: number;
  answer?(question: Question): Promise<Answer>;
}

/** Runs a service, which the judge's own thread only knows by its type. */
export type ErrandFor<Own> =
  Own extends Service<infer Input, unknown, infer Question, infer Answer> ? Errand<Input, Question, Answer> : never;
type ResultOf<Own> = Own extends (...given: never[]) => infer Result ? Awaited<Result> : never;

const PACKAGES = ["assay-judge/reference", "fast-check"];
const LIMIT_MS = 30_000;
const HEAP_MB = 2048;
/** An errand that has waited this long gets a thread of its own. */
const PATIENCE_MS = 500;
const MAX_THREADS = 16;

/** Runs the instructor's generators, laws and checks in threads, where they can be stopped and hold up nobody. */
export class Formulas {
  /** Set once support code has used a module of Node that reaches outside the exercise. */
  hasLookedOutside = false;
  private readonly threads = new Set<Worker>();
  private readonly idle: Worker[] = [];
  private readonly waiting: (() => void)[] = [];
  /** How many threads wait for an answer, which may itself need a thread. */
  private asking = 0;
  private closed = false;

  private constructor(
    private readonly plan: Plan,
    private readonly support: Promise<Compiled | undefined>,
  ) {}

  static start(plan: Plan, compiler: Compiler): Formulas {
    const support = Promise.resolve(
      plan.support && compileOwn(plan, plan.support, compiler, { packages: PACKAGES, asCommonJs: true }),
    );
    support.catch(() => undefined);
    return new Formulas(plan, support);
  }

  /** Throws an `InputError` for a fault of the exercise. */
  async run<Own>(errand: ErrandFor<Own>): Promise<ResultOf<Own>> {
    return (await this.withThread((thread) => this.send(thread, errand))) as ResultOf<Own>;
  }

  /** Throws if the support code cannot be loaded. */
  ready(): Promise<void> {
    return this.withThread(async () => undefined);
  }

  close(): void {
    this.closed = true;
    for (const thread of this.threads) this.dismiss(thread);
  }

  private async withThread<Result>(work: (thread: Worker) => Promise<Result>): Promise<Result> {
    const thread = await this.lease();
    try {
      return await work(thread);
    } finally {
      if (this.threads.has(thread)) this.idle.push(thread);
      this.waiting.shift()?.();
    }
  }

  private async lease(): Promise<Worker> {
    for (let isPatient = true; ;) {
      if (this.closed) throw new Error("the judge was closed");
      const thread = this.idle.pop();
      if (thread) return thread;
      if (this.threads.size === this.asking || (!isPatient && this.threads.size < MAX_THREADS)) return this.hire();
      isPatient = await new Promise<boolean>((resolve) => {
        const wake = (): void => (clearTimeout(timer), resolve(true));
        // Only the first in line grows impatient, so that one slow errand starts one thread and not many.
        const timer = setInterval(
          () => this.waiting[0] === wake && (this.waiting.shift(), clearInterval(timer), resolve(false)),
          PATIENCE_MS,
        );
        this.waiting.push(wake);
      });
    }
  }

  private async hire(): Promise<Worker> {
    // What a check prints could give a hidden input away.
    const workerData = { isSilent: this.plan.tabs.some(({ hidden }) => hidden) };
    const options = { workerData, execArgv: [], resourceLimits: { maxOldGenerationSizeMb: HEAP_MB } };
    const thread = new Worker(join(packageRoot, "dist", FORMULA_BUNDLE), options);
    this.threads.add(thread.on("error", () => undefined).on("exit", () => this.dismiss(thread)));
    try {
      const support = await this.support;
      const input = support && { program: support.program, order: support.order };
      await this.send(thread, { service: "load", input, what: "loading the support code" });
      return thread;
    } catch (error) {
      this.dismiss(thread);
      throw error;
    }
  }

  private dismiss(thread: Worker): void {
    if (!this.threads.delete(thread)) return;
    this.idle.splice(0, Infinity, ...this.idle.filter((other) => other !== thread));
    void thread.terminate();
    this.waiting.shift()?.();
  }

  private async send(
    thread: Worker,
    { service, input, what, line, answer }: Errand<unknown, unknown, unknown>,
  ): Promise<unknown> {
    try {
      for (let message: ToThread = { service, input }; ;) {
        const reply = await exchange(thread, message);
        if ("question" in reply) {
          this.asking++;
          message = { answer: await Promise.resolve(answer?.(reply.question)).finally(() => this.asking--) };
        } else if ("result" in reply) {
          this.hasLookedOutside ||= reply.hasLookedOutside;
          return reply.result;
        } else {
          if (this.closed) throw new Error("the judge was closed");
          const remedy = "Look for a loop that never ends, or a filter that hardly any value passes.";
          throw await this.faultOf(
            "fault" in reply ? reply.fault : { line, message: `${what} failed: ${reply.lost}`, remedy },
          );
        }
      }
    } catch (error) {
      this.dismiss(thread);
      throw error;
    }
  }

  private async faultOf({ frame, line, message, remedy }: Fault): Promise<InputError> {
    const support = await this.support;
    const place = frame && support ? placeOf(this.plan, support, frame) : { file: this.plan.file, line };
    return new InputError({ ...place, message, remedy });
  }
}

/** One message and its reply, or why none came. */
function exchange(thread: Worker, message: ToThread): Promise<FromThread | { lost: string }> {
  return new Promise((resolve, reject) => {
    const settle = (reply: FromThread | { lost: string }): void => {
      clearTimeout(timer);
      thread.off("message", settle).off("error", onError).off("exit", onExit);
      resolve(reply);
    };
    const onError = (error: NodeJS.ErrnoException): void => {
      if (shortageIn(error) ?? error.code === "ERR_WORKER_INIT_FAILED") reject(error);
      settle({ lost: messageOf(error) });
    };
    const onExit = (): void => settle({ lost: "it ended its own thread" });
    // A reply that arrived while the judge was busy is read first.
    const timer = setTimeout(
      () => setImmediate(settle, { lost: `it did not finish within ${LIMIT_MS / 1000} s` }),
      LIMIT_MS,
    );
    thread.on("message", settle).on("error", onError).on("exit", onExit).postMessage(message);
  });
}
