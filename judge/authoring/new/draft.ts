import type { Problem } from "../../base/problem.ts";

/** An exercise that has not been written yet. */
export interface Draft {
  /** By POSIX path in the exercise's folder. The writer adds the schema. */
  files: Record<string, string | Uint8Array>;
  /** What the instructor should look at, placed in the source. */
  notes: Problem[];
  /** One sentence on what was made. */
  summary?: string;
  /** What to do before verifying. */
  todo?: string[];
}

/** A copy beside the spec works offline, and wherever the exercise is moved. */
export const SCHEMA_FILE = ".spec.schema.json";

/** The first line of every new spec. */
export const SCHEMA_POINTER = `# yaml-language-server: $schema=./${SCHEMA_FILE}`;
