import type { Program } from "../compile/program.ts";
import type { Conventions } from "../plan/conventions.ts";
import type { Code, Files, Limits } from "../plan/plan.ts";
import type { Value } from "../values/value.ts";

/** Requests and replies are lines of JSON on this descriptor. Nothing in a request tells what is expected. */
export const CHANNEL_FD = 3;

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
  before?: Code;
  calls: Call[];
  after?: Code;
}

export interface Call {
  /** Absent when it is that of the call before. */
  code?: Code;
  /** Variables to set first, as source. */
  given?: Record<string, string>;
  seed?: number;
  collect?: string[];
}

/** What happened in a step. Loading is a job's first step, and each call one more. */
export interface Outcome {
  ending: Ending;
  stdout: string;
  stderr: string;
  /** What the submission left in `process.exitCode`. */
  exitCode?: number;
  /** Null for a file that is not there. */
  files?: Record<string, string | null>;
  changed?: Change[];
}

export type Ending =
  | { kind: "returned"; value: Value }
  | { kind: "threw"; error: Thrown }
  | { kind: "exited"; code: number }
  | { kind: "missing"; name: string; known: string[] }
  | { kind: "stopped"; cause: StopCause };

export const STOP_CAUSES = ["time", "sleep", "never", "memory", "output", "files", "crash", "total"] as const;
export type StopCause = (typeof STOP_CAUSES)[number];

export interface Thrown {
  /** Set when it is no `Error`: a string, another truthy or falsy primitive, or some other object. */
  sort?: "string" | "truthy" | "falsy" | "object";
  name?: string;
  className?: string;
  message: string;
  /** Node's own errors have one, such as ENOENT. */
  code?: string;
  /** Only those in the submission, innermost first, at positions in the compiled code. */
  frames: Frame[];
  /** Set when it came not from the call itself, but from a promise or a callback that it left behind. */
  stray?: "rejection" | "callback";
}

export interface Frame {
  name: string;
  file: string;
  line: number;
  column: number;
}

export interface Change {
  /** Into `Code.watched`. */
  index: number;
  before: Value;
  after: Value;
}

export type Reply =
  | { reply: "ready" }
  /** Output ahead of the step's end, so that it survives a kill. */
  | { reply: "output"; stdout: string; stderr: string }
  | ({ reply: "step" } & Outcome)
  /** `clean` is false when the process cannot be put back as it was, and ends itself. */
  | { reply: "end"; clean: boolean };

/** Whether a job's later calls are dropped after this step. Both sides must agree on it. */
export function endsJob(ending: Ending, isLoad: boolean): boolean {
  return ending.kind === "threw" ? isLoad : ending.kind === "stopped" || ending.kind === "exited";
}
