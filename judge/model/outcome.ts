import type { Value } from "../values/value.ts";
import type { Footprint } from "./footprint.ts";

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
  /** On request: those of the step's last call, changed or not. */
  arguments?: Change[];
  footprint?: Footprint | undefined;
}

export type Ending =
  /** `promise`: the value was awaited. `isThis`: it is the object that its method was called on, whose class is `receiver`. */
  | { kind: "returned"; value: Value; promise?: true; isThis?: true; receiver?: string }
  | { kind: "threw"; error: Thrown }
  | { kind: "exited"; code: number }
  | { kind: "missing"; name: string; known: string[] }
  | { kind: "stopped"; cause: StopCause };

export const STOP_CAUSES = ["time", "sleep", "never", "memory", "output", "files", "crash", "total"] as const;
export type StopCause = (typeof STOP_CAUSES)[number];

/** The `code` of an error from a notation's own helpers, which the TypeScript that is shown need not throw. */
export const RAISED_BY_NOTATION = "ASSAY_NOTATION";

export interface Thrown {
  /** Set when it is no `Error`: a string, another truthy or falsy primitive, or some other object. */
  sort?: "string" | "truthy" | "falsy" | "object";
  name?: string;
  className?: string;
  /** Its class, and those above it. */
  classes?: string[];
  /** An object with the fields of its own. */
  fields?: Value;
  /** Set by the judge for one that the language or Node raised, and that no `new` in the submission made. */
  isAccident?: boolean;
  message: string;
  /** Node's own errors have one, such as ENOENT. */
  code?: string;
  /** Only those in the submission, innermost first, at positions in the compiled code. */
  frames: Frame[];
  /** Set when its stack reaches down to the judge's own code, and so is not deep. */
  isShallow?: true | undefined;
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
