import { types } from "node:util";
import type { Code } from "../../model/code.ts";
import { conventionsOf, OWN_CONVENTIONS } from "../../model/conventions.ts";
import { type Ending, type Thrown } from "../../model/outcome.ts";
import { UNDEFINED } from "../../values/value.ts";
import { Loader } from "../modules/loader.ts";
import { codesOf, endsJob, type Call, type Job, type Setup } from "../protocol.ts";
import { describeThrown } from "../thrown.ts";
import type { Channel } from "./channel.ts";
import { Environment, WORKDIR } from "./environment.ts";
import { nextTick, process, quit, tick, world } from "./host.ts";
import { Output } from "./output.ts";
import { patched } from "./patch.ts";
import { Reporter, toExitCode, type Reported } from "./reporter.ts";
import { Scope, steps } from "./scope.ts";
import { TestRun } from "./test-run.ts";
import { Tracer } from "./tracer.ts";

interface Step extends Reported {
  isLoad: boolean;
  /** Ends the wait for a promise. */
  wake?: (ending: Ending) => void;
  stray?: Ending;
}

/** Unwinds the stack after `process.exit`, so that the process can go on to the next case. */
const EXIT = Object.freeze({});
const FINISHED: Ending = { kind: "returned", value: UNDEFINED };
/** Nothing is left that could ever run. */
const IDLE: Ending = { kind: "stopped", cause: "never" };
const TURNS_TO_END_OF_INPUT = 3;

/** Runs jobs on one submission and reports what each step did. It knows no expected value and decides nothing. */
export class Harness {
  private readonly output: Output;
  private readonly tracer = new Tracer();
  private readonly environment: Environment;
  private readonly reporter: Reporter;
  private entry = "";
  private hasLoaded = false;
  private conventions = OWN_CONVENTIONS;
  private step: Step | undefined;
  private loader: Loader | undefined;
  private scope: Scope | undefined;

  constructor(private readonly channel: Channel) {
    process.on("uncaughtException", (error) => this.onStray(error, "callback", "uncaughtException"));
    process.on(
      "unhandledRejection",
      (error, promise) => this.scope?.holds(promise) || this.onStray(error, "rejection", "unhandledRejection"),
    );
    process.on("beforeExit", () => this.step?.wake?.(IDLE));
    this.output = new Output({
      accepts: () =>
        !this.scope?.isLooking && !this.step?.job.testing && (this.requireLiveStep().isLoad || !this.isDemo()),
      flush: (printed) => channel.send({ reply: "output", ...printed }),
      overflow: () => {
        if (this.step?.job.tracing) this.tracer.giveUp();
        this.answer({ kind: "stopped", cause: "output" });
        return quit();
      },
    });
    this.environment = new Environment({
      output: this.output,
      exit: (code) => this.exit(code),
      requireFor: (file) => this.loader?.requireFor(file),
    });
    this.reporter = new Reporter(channel, this.environment, this.output, this.tracer);
  }

  adopt(setup: Setup): void {
    this.conventions = conventionsOf(setup);
    this.entry = setup.program.entries[0] ?? "";
    this.environment.adopt(setup);
  }

  expect(jobs: readonly Job[]): void {
    steps.compileAhead(jobs.flatMap(codesOf));
  }

  /** False when this process cannot serve another job. */
  async run(setup: Setup, job: Job): Promise<boolean> {
    const { environment } = this;
    const { program } = setup;
    environment.prepare(setup, job);
    const tests = job.testing && new TestRun(job.testing, environment);
    const loader = new Loader(
      patched(program, job.tracing?.patch),
      {
        realm: world,
        folder: WORKDIR,
        external: (name) => (tests ? tests.external(name) : environment.builtin(name)),
        isFresh: job.clock !== undefined || job.html !== undefined,
        hit: job.tracing && this.tracer.hit,
      },
      job.asProgram && this.conventions.runsAsMain,
    );
    const scope = new Scope(loader, job, this.conventions, environment.stage.standIn);
    this.loader = loader;
    this.scope = scope;

    this.hasLoaded = false;
    if (job.tracing) this.tracer.startStep(job.tracing, job.asProgram ? 0 : -1);
    const start = (): Ending | Promise<Ending> => (tests ? this.test(tests, loader) : this.load(loader, scope, job));
    const loaded = this.perform(job, undefined, start, job.calls.length === 0);
    let goesOn = typeof loaded === "boolean" ? loaded : await loaded;
    if (environment.reach.includes("pending") && environment.timers.isIdle()) environment.topLevel.forget();
    let code: Code | undefined;
    for (let index = 0; goesOn && index < job.calls.length; index++) {
      const call = job.calls[index] as Call;
      if (job.tracing) this.tracer.startStep(job.tracing, job.asProgram ? index + 1 : index);
      const current = (code = call.code ?? (code as Code));
      const done = this.perform(job, call, () => this.call(scope, current, call), index === job.calls.length - 1);
      goesOn = typeof done === "boolean" ? done : await done;
    }
    const clean = await environment.reset();
    // Promises that an exited program left queued must run now, not in the next case.
    if (!goesOn) await tick();
    return clean && (goesOn || environment.reset());
  }

  /** Whether the job goes on. A step that can leave nothing pending is spared the promises, which cost more than it does. */
  private perform(
    job: Job,
    call: Call | undefined,
    action: () => Ending | Promise<Ending>,
    isLast: boolean,
  ): boolean | Promise<boolean> {
    const step: Step = (this.step = { job, isLoad: !call, call, ending: undefined });
    this.reporter.startStep(job);
    let ending: Ending | Promise<Ending>;
    try {
      ending = action();
    } catch (error) {
      ending = this.threw(error);
    }
    const hasMore = isLast && (step.job.after !== undefined || !this.conventions.dropsPendingWork);
    return ending instanceof Promise || hasMore || this.environment.reach.includes("pending")
      ? this.seeThrough(step, ending, isLast, hasMore)
      : this.end(step, ending, isLast);
  }

  private async seeThrough(
    step: Step,
    started: Ending | Promise<Ending>,
    isLast: boolean,
    hasMore: boolean,
  ): Promise<boolean> {
    let ending: Ending;
    try {
      ending = await started;
    } catch (error) {
      ending = this.threw(error);
    }
    if (hasMore && !step.ending && ending.kind !== "stopped")
      ending = await this.conclude(step, ending).catch((error: unknown) => this.threw(error));
    const mayPend = this.environment.reach.includes("pending");
    if (mayPend && !step.ending && (ending.kind === "returned" || !endsJob(ending, step.isLoad))) {
      await tick();
      if (step.isLoad) await this.environment.timers.settleRequests();
      else if (isLast) await this.environment.timers.settle();
    }
    return this.end(step, ending, isLast && (!mayPend || this.environment.timers.isIdle()));
  }

  /** With `isFinal`, no more of the submission runs before the job's end is sent. */
  private end(step: Step, ending: Ending, isFinal: boolean): boolean {
    this.answer(ending.kind === "returned" ? (step.stray ?? ending) : ending, isFinal && ending.kind === "returned");
    return !endsJob(step.ending as Ending, step.isLoad);
  }

  /** The rest of a job's last step. */
  private async conclude({ job, isLoad }: Step, ending: Ending): Promise<Ending> {
    const after = job.after && this.scope ? await this.call(this.scope, job.after, {}) : FINISHED;
    if (after.kind !== "returned") return after;
    const ended = isLoad || this.conventions.dropsPendingWork ? IDLE : await this.wait(undefined);
    return ended === IDLE ? ending : ended;
  }

  private load(loader: Loader, scope: Scope, job: Job): Ending | Promise<Ending> {
    const mayWait = this.environment.reach.includes("pending") || loader.needsLinking;
    if (mayWait || job.before || loader.program.beside || job.asProgram || !this.conventions.loadingIsSilent)
      return this.loadInStages(loader, scope, job);
    return this.afterDemo(scope, this.runTopLevel(loader));
  }

  private async loadInStages(loader: Loader, scope: Scope, job: Job): Promise<Ending> {
    const before = job.before ? await this.call(scope, job.before, {}) : FINISHED;
    if (before.kind !== "returned") return before;
    await loader.link();
    const { beside } = loader.program;
    const prepared = beside ? await this.untilLoaded(loader.start(beside.entries)) : FINISHED;
    if (prepared !== FINISHED) return prepared;
    if (beside ?? job.clock) scope.surround(this.environment.stage.names);
    if (!job.asProgram && this.conventions.loadingIsSilent)
      return this.afterDemo(
        scope,
        this.asEntry(loader, () => this.runTopLevel(loader)),
      );
    const loaded = await this.asEntry(loader, () => this.untilLoaded(loader.start()));
    if (!job.asProgram || loaded !== FINISHED) return loaded;
    this.environment.stage.announce();
    const ended = await this.wait(undefined);
    if (ended !== IDLE) return ended;
    this.runExitListeners();
    return FINISHED;
  }

  private test(tests: TestRun, loader: Loader): Promise<Ending> {
    return this.wait(tests.run(loader).then((outcome) => ({ kind: "returned", value: JSON.stringify(outcome) })));
  }

  /** For a case that only calls functions. */
  private runTopLevel(loader: Loader): Ending | Promise<Ending> {
    const { reach, topLevel, stage } = this.environment;
    const settle = (ending: Ending): Ending => {
      try {
        if (ending === FINISHED) stage.announce();
        return ending;
      } catch (error) {
        return this.threw(error);
      } finally {
        this.hasLoaded = true;
      }
    };
    const fail = (error: unknown): Ending => settle(this.threw(error));
    try {
      const pending = reach.includes("pending") ? topLevel.run(() => loader.start()) : loader.start();
      return pending ? this.wait(pending.then(() => FINISHED)).then(settle, fail) : settle(FINISHED);
    } catch (error) {
      return fail(error);
    }
  }

  /** A demo that reads input cannot get far without any. The functions that it leaves behind are graded all the same. */
  private afterDemo(scope: Scope, loaded: Ending | Promise<Ending>): Ending | Promise<Ending> {
    if (loaded instanceof Promise) return loaded.then((ending) => this.afterDemo(scope, ending));
    if (!this.lacksInput()) return loaded;
    if (loaded !== FINISHED) scope.unfinished = loaded;
    return turn(TURNS_TO_END_OF_INPUT).then(() => FINISHED);
  }

  /**
   * Starts from where Node starts a file, which decides whether a `nextTick` or a promise runs first: an ES module
   * from a promise, and CommonJS from outside one.
   */
  private async asEntry(loader: Loader, start: () => Ending | Promise<Ending>): Promise<Ending> {
    if (!this.environment.reach.includes("pending")) return start();
    await tick();
    if (loader.program.modules[this.entry]?.kind !== "commonjs") return start();
    return new Promise((resolve) => nextTick(() => resolve((async () => start())())));
  }

  private untilLoaded(pending: Promise<void> | undefined): Promise<Ending> | Ending {
    return pending ? this.wait(pending.then(() => FINISHED)) : FINISHED;
  }

  private lacksInput(): boolean {
    const { job, isLoad } = this.step as Step;
    return (
      isLoad &&
      !job.asProgram &&
      this.conventions.loadingIsSilent &&
      job.stdin === "" &&
      this.environment.input.wasAsked
    );
  }

  /** Whether the running code is what the top level left to run later, in a case that only calls functions. */
  private isDemo(): boolean {
    return this.hasLoaded && (this.step?.isLoad === true || this.environment.topLevel.isRunning);
  }

  private call(scope: Scope, code: Code, call: Call): Ending | Promise<Ending> {
    const missing = scope.bind(code);
    if (missing) return missing;
    const result = scope.run(code, call);
    if (!isThenable(result)) return scope.returned(result, false);
    return this.wait(Promise.resolve(result).then((value) => scope.returned(value, !code.awaits)));
  }

  /** Until the promise settles, something goes wrong elsewhere, or the event loop is idle. */
  private wait(promise: Promise<Ending> | undefined): Promise<Ending> {
    const step = this.step as Step;
    return new Promise((resolve, reject) => {
      step.wake = resolve;
      const early = step.ending ?? step.stray;
      if (early) resolve(early);
      promise?.then(resolve, reject);
      // Node announces an idle loop only after it has turned.
      void tick();
    });
  }

  private answer(ending: Ending, canWait = false): void {
    const step = this.step as Step;
    if (step.ending) return;
    this.reporter.answer(step, ending, this.scope);
    if (!canWait) this.channel.flush();
  }

  private exit(code: unknown): never {
    const step = this.requireLiveStep();
    if (this.isDemo() || this.lacksInput()) throw EXIT;
    if (code !== undefined) process.exitCode = toExitCode(code);
    this.runExitListeners();
    this.answer({ kind: "exited", code: toExitCode(process.exitCode) });
    step.wake?.(step.ending as Ending);
    throw EXIT;
  }

  private runExitListeners(): void {
    const listeners = Array.from(process.listeners("exit"));
    for (const listener of listeners) process.off("exit", listener);
    for (const listener of listeners) listener(toExitCode(process.exitCode));
  }

  /** Code that still acts after its step was answered has outlived an exit, and only a real one stops it. */
  private requireLiveStep(): Step {
    return this.step && !this.step.ending ? this.step : quit();
  }

  private onStray(error: unknown, stray: Thrown["stray"], event: "uncaughtException" | "unhandledRejection"): void {
    const { step } = this;
    if (error === EXIT || !step || step.ending || process.listenerCount(event) > 1) return;
    if (this.lacksInput() || (this.isDemo() && !(step.isLoad && stray === "rejection"))) return;
    step.stray ??= this.threw(error, stray);
    step.wake?.(step.stray);
  }

  private threw(error: unknown, stray?: Thrown["stray"]): Ending {
    if (error === EXIT) return { kind: "exited", code: 0 };
    const thrown = describeThrown(error, WORKDIR);
    const message = thrown.message.replace("$watch(...)", () => this.scope?.receiverText ?? "");
    return { kind: "threw", error: { ...thrown, message, stray } };
  }
}

async function turn(times: number): Promise<void> {
  for (let done = 0; done < times; done++) await tick();
}

function isThenable(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return types.isPromise(value) || (!types.isProxy(value) && typeof Reflect.get(value, "then") === "function");
}
