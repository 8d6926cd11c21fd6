// Vitest's own runner, `expect` and `vi`, bundled to run inside a sandbox. It is loaded anew for every run.
import { startTests, type File, type Task, type TestContext, type VitestRunner } from "@vitest/runner";
import { setSafeTimers } from "@vitest/utils/timers";
import * as vitest from "vitest";

export interface Host<Place> {
  /** Runs the module with the tests. */
  load(): Promise<void>;
  /** Where a stack leads in the tests' code. */
  placeOf(stack: string): Place;
  builtin(name: string): object | undefined;
}

export interface Kit {
  api: Record<string, unknown>;
  run<Place>(
    host: Host<Place>,
  ): Promise<{ ran: number; failure?: { test?: Place | undefined; error: Place } | undefined }>;
}

const NAMES =
  "afterAll afterEach aroundAll aroundEach assert assertType beforeAll beforeEach chai describe expect expectTypeOf it onTestFailed onTestFinished should suite test vi vitest";
const { expect, vi, createExpect } = vitest;
const REAL_TIMERS = {
  setTimeout,
  clearTimeout,
  setInterval,
  clearInterval,
  setImmediate,
  clearImmediate,
  queueMicrotask,
};
/** For while tests are declared, which is when their own time limits get a timer. Those would count the machine's delays. */
const NO_TIMERS = { ...REAL_TIMERS, setTimeout: (): object => ({}), clearTimeout: (): void => undefined };

const config = {
  root: "/",
  setupFiles: [],
  allowOnly: true,
  passWithNoTests: true,
  sequence: { hooks: "stack", setupFiles: "list", seed: 0 },
  maxConcurrency: 5,
  testTimeout: 0,
  hookTimeout: 0,
  retry: 0,
  tags: [],
  fakeTimers: { loopLimit: 10_000, shouldClearNativeTimers: true },
  snapshotOptions: {},
};

export const api: Kit["api"] = Object.fromEntries(NAMES.split(" ").map((name) => [name, Reflect.get(vitest, name)]));

export const run: Kit["run"] = async (host) => {
  const places = new Map<Task, string>();
  const expects = new Map<Task, typeof expect>();
  let ran = 0;
  let failed: Task | undefined;
  giveVitest(NO_TIMERS);
  Object.assign(globalThis, {
    __vitest_worker__: { config, metaEnv: process.env, ctx: {}, filepath: "" },
    __vitest_required__: { util: host.builtin("util") },
  });
  const runner: Partial<VitestRunner> = {
    config: config as unknown as VitestRunner["config"],
    importFile: () => host.load(),
    onBeforeRunFiles: () => giveVitest(REAL_TIMERS),
    extendTaskContext(context: TestContext) {
      const task = context.task as Task;
      places.set(task, longStack());
      const own = (): unknown => expects.get(task) ?? expects.set(task, createExpect(context.task)).get(task);
      return Object.defineProperty(context, "expect", { get: own });
    },
    onBeforeRunTask(test) {
      if (failed) test.mode = "skip";
    },
    onBeforeTryTask: () =>
      expect.setState({ assertionCalls: 0, isExpectingAssertions: false, expectedAssertionsNumber: null }),
    onAfterTryTask(test) {
      const {
        assertionCalls,
        expectedAssertionsNumber: wanted,
        isExpectingAssertions,
      } = (expects.get(test) ?? expect).getState();
      if ((wanted ?? assertionCalls) !== assertionCalls || (isExpectingAssertions && assertionCalls === 0))
        throw new Error("the number of assertions is not as expected");
    },
    onAfterRunTask(test) {
      if (test.result?.state === "fail") failed ??= test;
      if (test.result?.state !== "skip") ran++;
    },
  };
  try {
    const files = await startTests(["tests"], runner as VitestRunner);
    const task = failed ?? brokenIn(files[0] as File);
    const test = task && places.get(task);
    const error = host.placeOf(task?.result?.errors?.[0]?.stack ?? "");
    return { ran, failure: task && { test: test === undefined ? test : host.placeOf(test), error } };
  } finally {
    vi.useRealTimers().restoreAllMocks().unstubAllGlobals();
  }
};

/** The timers that it uses itself, whatever the tests do to the global ones. */
function giveVitest(timers: Record<keyof typeof REAL_TIMERS, unknown>): void {
  const current = Object.fromEntries(Object.keys(timers).map((name) => [name, Reflect.get(globalThis, name)]));
  Object.assign(globalThis, timers);
  setSafeTimers();
  Object.assign(globalThis, current);
}

/** A file or a suite that failed in its own code, or in a hook. */
function brokenIn(task: Task): Task | undefined {
  if (task.result?.errors?.length) return task;
  return "tasks" in task ? task.tasks.map(brokenIn).find(Boolean) : undefined;
}

function longStack(): string {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 30;
  const { stack = "" } = new Error("here");
  Error.stackTraceLimit = limit;
  return stack;
}
