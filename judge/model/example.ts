import type { Value } from "../values/value.ts";
import type { Expected, Files, Question } from "./plan.ts";

/** A case in no notation yet, for whoever writes one into a spec. */
export interface Example {
  steps: ExampleStep[];
  files?: Files;
  stdin?: string;
  args?: readonly string[];
}

export interface ExampleStep {
  /** TypeScript. A single step without it runs the program. */
  call?: string | undefined;
  /** The same in the spec's own notation, if that is known. */
  written?: string | undefined;
  /** The variables that the call reads. */
  given?: Record<string, { source: string; value: Value }>;
  expected: Expected;
  ask?: Question | undefined;
}
