export interface Doubt {
  line: number;
  message: string;
  remedy?: string;
  /** Text of the statement that the case goes without. The spec keeps it as a comment. */
  leftOut?: string[];
}

/** One prompt of a statement, and what stands under it. */
export interface Example {
  line: number;
  mark: string;
  source: string;
  below: string[];
  /** The statement's line for each of `below`. */
  belowLines: number[];
  /** Outside a code block, nothing shows where the example ends and prose begins. */
  inBlock: boolean;
  /** The language that its code block names, if any. */
  language: string;
  /** Examples that follow each other without prose between them have the same number. */
  session: number;
  /** Whether an empty line stands before it. */
  afterGap: boolean;
  doubts: Doubt[];
  /** It stands in the spec only as a comment. */
  disabled?: true;
}

/** An example that runs the submission as a program. */
export interface ProgramRun {
  line: number;
  stdin: string[];
  stdout: string[];
  doubts: Doubt[];
}

export function disable(example: Example, message: string, remedy?: string): void {
  example.disabled = true;
  example.doubts.push({ line: example.line, message, remedy });
}
