import type { Value } from "../values/value.ts";

/** What happened in a step, or while a submission was loaded for calls. */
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
