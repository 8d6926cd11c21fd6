import type { Program } from "../compile/program.ts";
import type { Code } from "../model/code.ts";
import type { Conventions } from "../model/conventions.ts";
import type { Ending, Frame, Outcome } from "../model/outcome.ts";
import type { Files, Limits, Options, Plan, Tested } from "../model/plan.ts";
import type { Edit } from "../source/edits.ts";
import type { MembersByClass } from "../values/members.ts";

/** Requests and replies are lines of JSON on this descriptor. Nothing in a request tells what is expected. */
export const CHANNEL_FD = 3;

/** Objects that a notation's steps call, by the name that they use, and the bundle that makes each. */
export const HELPER_BUNDLES = { $py: "python.cjs" };

export const MAX_WRITTEN_BYTES = 16 * 1024 * 1024;
export const MAX_WRITTEN_FILES = 1000;
/** Room above the memory limit for garbage that has not been collected yet. */
export const MEMORY_MARGIN_BYTES = 64 * 1024 * 1024;

/**
 * The requests are a token, this, and then jobs. Every reply starts with the token, so that what a submission
 * writes to the channel is not taken for one.
 */
export interface Setup {
  program: Program;
  /** Absent for our own. */
  conventions?: Conventions;
  files: Files;
}

export function setupOf({ files, conventions }: Plan, program: Program): Setup {
  return { program, files, conventions };
}

/** A fresh instance of the submission in a fresh working directory, and the calls to make on it. */
export interface Job {
  /** Whether loading is the point: it then counts as run from the command line, and lasts until nothing is pending. */
  asProgram: boolean;
  limits: Limits;
  /** For loading, which has to fit demo calls of any function. */
  loadMs: number;
  seed: number;
  files: Files;
  stdin: string;
  args: string[];
  /** Files to send back after loading. */
  collect?: string[];
  /** Whether to report arguments that a call changed. */
  watch: boolean;
  clock?: Options["clock"] | undefined;
  html?: string | undefined;
  before?: Code;
  calls: Call[];
  after?: Code;
  /** For a program that was instrumented. */
  tracing?: Tracing;
  /** For a program of tests. Loading then runs them, and returns a `TestsOutcome`. */
  testing?: Testing;
}

export interface Testing extends Pick<Tested, "names" | "main"> {
  /** The module with the tests. */
  file: string;
  /** What they get for every relative import that is no module of theirs. */
  subject: Program;
}

/** Nothing that tests say at run time is in it, only places in their code. It is sent as JSON. */
export interface TestsOutcome {
  ran: number;
  /** The first. Without `test`, it is outside any test. */
  failure?: { test?: Frame[] | undefined; error: Frame[] } | undefined;
}

/**
 * Stands in every function of a subject. It marks those whose source is kept from the tests, and is longer than what
 * V8 quotes of a function in an error.
 */
export const VEIL = `/*assay${" ".repeat(128)}*/`;

export interface Tracing {
  /** How many hits each step may take. */
  fuel: number;
  /** Edits to the code of modules, by path, for this job alone. */
  patch?: Record<string, Edit[]>;
  /** Whether to report the sites that each step passed. */
  covers?: true;
  /** By step, the hits at which to report the variables; and the classes whose instances are opened. */
  record?: { hits: Record<number, number[]>; classes: readonly string[] };
}

export interface Call {
  /** Absent when it is that of the call before. */
  code?: Code;
  /** Variables to set first, as source. */
  given?: Record<string, string>;
  /** The same from `toData`. The source is then not sent. */
  data?: string | undefined;
  seed?: number;
  /** What to read of the instances in its result. */
  members?: MembersByClass;
  /** Whether to report the arguments of its last call: always, or if that call returns nothing. */
  arguments?: "always" | "if void";
  collect?: string[];
}

export type Request = string | Setup | Job;

export function isJob(request: Request): request is Job {
  return typeof request !== "string" && "calls" in request;
}

export function codesOf({ before, calls, after }: Job): Code[] {
  const codes = before ? [before] : [];
  for (const { code } of calls) if (code) codes.push(code);
  return after ? [...codes, after] : codes;
}

/** Every submission of a class gets the same jobs. */
const lines = new WeakMap<object, Buffer>();

/** JSON has none of its own. After each come the data of one call, which would take longer to read as a string in JSON. */
const DATA_SEPARATOR = "\t";

export function lineOf(request: Request): Buffer {
  if (!isJob(request)) return Buffer.from(`${JSON.stringify(request)}\n`);
  let line = lines.get(request);
  if (!line) {
    const calls = request.calls.map(({ data, given, ...call }) => (data === undefined ? { ...call, given } : call));
    const parts = [JSON.stringify({ ...request, calls }), ...request.calls.map(({ data }) => data)];
    lines.set(request, (line = Buffer.from(`${parts.join(DATA_SEPARATOR)}\n`)));
  }
  return line;
}

export function requestIn(line: string): Request {
  const parts = line.split(DATA_SEPARATOR);
  const request = JSON.parse(parts[0] as string) as Request;
  for (let index = 1; index < parts.length; index++)
    if (parts[index]) ((request as Job).calls[index - 1] as Call).data = parts[index];
  return request;
}

/** The job with another time for each step, and for loading. */
export function withTime(job: Job, scale: (ms: number) => number): Job {
  return { ...job, loadMs: scale(job.loadMs), limits: { ...job.limits, timeMs: scale(job.limits.timeMs) } };
}

/** Where a thread can read its own processor time, on Linux. */
export const THREAD_CLOCK = "/proc/thread-self/schedstat";
/** A child writes this to its standard error before a submission ends it, which tells that from a kill from outside. */
export const ENDS_ITSELF = "the submission ends its own process";

/** The child's own measure of a step that took a while. It holds even if the judge was too busy to look. */
export interface Spent {
  clockMs: number;
  /** Of its main thread, where the system tells. */
  cpuMs?: number | undefined;
}

export type Reply =
  | { reply: "ready" }
  /** Output ahead of the step's end, so that it survives a kill. */
  | { reply: "output"; stdout: string; stderr: string }
  | ({ reply: "step"; spent?: Spent | undefined } & Outcome)
  /** `clean` is false when the process cannot be put back as it was, and ends itself. */
  | { reply: "end"; clean: boolean };

/** Most steps return a value and have nothing else to tell. Their reply is this, and then the value alone. */
export const ONLY_RETURNED = "=";

/** Whether a job's later calls are dropped after this step. Both sides must agree on it. */
export function endsJob(ending: Ending, isLoad: boolean): boolean {
  return ending.kind === "threw" ? isLoad : ending.kind === "stopped" || ending.kind === "exited";
}
