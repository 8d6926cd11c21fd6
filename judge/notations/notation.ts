import type { ExpectedException } from "../model/plan.ts";

/** One prompt of a transcript and what stands under it. */
export interface Prompt {
  /** Without the prompt and continuation marks. */
  source: string;
  /** The lines up to the next prompt, without the transcript's indentation and without trailing blank lines. */
  below: string[];
}

export interface Translation {
  /** TypeScript that a student can paste. */
  shown: string;
  /** Statements without types. They may call the helpers of `$py`. */
  javascript: string;
  stdout?: string;
  /** Absent when the step only has to finish. A value is a JavaScript expression. */
  result?: { value: string } | { markup: string } | { exception: ExpectedException } | "reference";
}

/** Translates the prompts of one case, in order, so it can remember the case's variables. */
export type Translate = (prompt: Prompt) => Translation;

export class NotationError extends Error {
  /** `below` is the index of the offending line under the prompt; absent when the prompt itself is at fault. */
  constructor(
    message: string,
    readonly detail: { below?: number; remedy?: string } = {},
  ) {
    super(message);
  }
}
