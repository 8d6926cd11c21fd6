import type { Language } from "../base/language.ts";
import type { Example } from "./example.ts";

/** Dodona's statuses, from mildest to worst. */
export const STATUSES = [
  "correct",
  "wrong",
  "output limit exceeded",
  "runtime error",
  "compilation error",
  "memory limit exceeded",
  "time limit exceeded",
  "internal error",
] as const;

export type Status = (typeof STATUSES)[number];
export type StepStatus = Status | "skipped";
export type Audience = "student" | "staff";

export function hasFailed({ status }: { status: StepStatus }): boolean {
  return status !== "correct" && status !== "skipped";
}

/** What never ran has not passed, so on its own it makes the whole wrong. */
export function worstStatus(statuses: Iterable<StepStatus>): Status {
  let worst = 0;
  for (const status of statuses) worst = Math.max(worst, STATUSES.indexOf(status === "skipped" ? "wrong" : status));
  return STATUSES[worst] ?? "internal error";
}

/**
 * The outcome of grading, of which every format is a pure function. Its text is already in `language`, but raw:
 * it can hold anything that a submission produced, and hidden tabs are still filled in.
 */
export interface Result {
  exercise: string;
  title: string;
  language: Language;
  seed: number;
  isolation: "os" | "node";
  status: Status;
  score: Score;
  messages: Message[];
  annotations: Annotation[];
  /** The submission's files, by path within the submission. */
  sources: Record<string, string>;
  tabs: TabResult[];
  /** How much of a cause students get. Absent for `line`. */
  reveal?: Reveal | undefined;
  replay?: Replay | undefined;
  /** Milliseconds by phase; only on request, because they vary. */
  timings?: Record<string, number>;
}

export type Reveal = "call" | "line" | "fix";

/** A variable's name, and the start of its value. */
export type Variable = [name: string, value: string];

/** The place in the submission that most likely explains a failure. */
export interface Cause extends Pick<Annotation, "file" | "line" | "column" | "text"> {
  /** A change that was tried, and that helps. */
  fix?: string | undefined;
  /** As they were when the line last began to run. */
  values?: Variable[] | undefined;
}

/** The lines that the first failing call ran, each with the variables before it. */
export interface Replay {
  call: string;
  /** `leftOut` counts those just before it that were not kept. */
  moments: { file: string; line: number; values: Variable[]; leftOut?: number | undefined }[];
}

export interface Score {
  earned: number;
  possible: number;
}

export interface Message {
  /** Plain text, in which `backticks` surround code, or as in Markdown two of them and a space. */
  text: string;
  /** Preformatted text that goes under it: a code frame, a stack, output or calls. */
  code?: string;
}

/** Lines and columns count from 1. */
export interface Annotation {
  file: string;
  line: number;
  column: number;
  type: "error" | "warning" | "info";
  text: string;
}

export interface TabResult {
  name: string;
  hidden: boolean;
  status: Status;
  score: Score;
  /** Counts of items. They stay true when `items` is emptied or shortened. */
  passed: number;
  total: number;
  items: ItemResult[];
}

/** A property has one step: its call, with the shrunk input if it failed. */
export interface ItemResult {
  /** Its name, or else its call. */
  label: string;
  status: StepStatus;
  /** What the item is given besides its calls. */
  inputs: Input[];
  steps: StepResult[];
  messages: Message[];
  /** Equal for submissions that fail this item in the same way on the inputs that all of them get. */
  behaviour?: string;
  /** Places in the submission that it is about. Those of type `error` are in its steps' messages too. */
  annotations?: Annotation[] | undefined;
  /** The input on which it failed, if that was generated. */
  example?: Example;
}

/** Those that failed, the one with the least to read first. */
export function smallestFirst<Item extends Pick<ItemResult, "status" | "inputs" | "steps">>(items: Item[]): Item[] {
  const sizeOf = ({ inputs, steps }: Item): number =>
    [
      ...inputs.map(({ text }) => text),
      ...steps.slice(0, steps.findIndex(hasFailed) + 1).map(({ call }) => call),
    ].reduce((size, text) => size + text.length, 0);
  const sized = items.filter(hasFailed).map((item) => ({ item, size: sizeOf(item) }));
  return sized.sort((a, b) => a.size - b.size).map(({ item }) => item);
}

export interface Input {
  kind: "stdin" | "file";
  /** Of the file. */
  name?: string;
  text: string;
}

export interface StepResult {
  /** TypeScript to paste, or for a program its command line. */
  call: string;
  program: boolean;
  status: StepStatus;
  /** Empty when there was nothing to compare, or when the step was stopped or skipped. */
  channels: ChannelResult[];
  /** Of a step that failed: the names that it takes from the submission, and the top of its stack. */
  uses?: string[];
  /** The submission lacks one of those. */
  isMissing?: true | undefined;
  thrownAt?: Pick<Annotation, "file" | "line" | "column">;
  cause?: Cause | undefined;
  messages: Message[];
}

export type Channel = "value" | "exception" | "stdout" | "stderr" | "exit" | "file" | "argument" | "type";

export interface ChannelResult {
  channel: Channel;
  /** Which file or argument. */
  name?: string;
  accepted: boolean;
  expected: string;
  actual: string;
}
