import type { Problem } from "../base/problem.ts";
import { skippedStep } from "../explain/step.ts";
import type { Code } from "../model/code.ts";
import type { Example } from "../model/example.ts";
import type { Item, Options } from "../model/plan.ts";
import type { ItemResult, Message } from "../model/result.ts";
import type { SpecTab } from "../spec/schema.ts";
import type { Answerer } from "./answering/answerer.ts";
import type { AnsweredStep } from "./answering/contract.ts";
import type { Context } from "./planning/context.ts";
import type { Probe } from "./running/probe.ts";
import type { Session } from "./running/session.ts";

/** An item with what the exercise's own code said of it, and the jobs that try it. */
export interface Answered<Own extends Item = Item, Answer = unknown> {
  item: Own;
  answer: Answer;
  probes: Probe[];
}

export type Findings = Omit<ItemResult, "label">;

/** The part of the spec behind one step of an item. */
export interface Origin {
  line: number;
  /** What a message to its author calls it. */
  noun: string;
  /** The step is held to nothing but what the reference itself did. */
  isOwnAnswer: boolean;
}

/** All that differs between kinds of item. An `Answer` is plain JSON, because it is cached. */
export interface Kind<Own extends Item = Item, Answer = unknown> {
  /** The key of a tab that lists them. */
  specKey: keyof SpecTab;
  /** Reports mistakes to the context. A cached plan is spared loading this code, so it is imported here. */
  plan(context: Context, tab: SpecTab, options: Options): Promise<Own[]>;
  /** What it runs on a submission. Undefined stands for running that as a program. */
  codeOf(item: Own): (Code | undefined)[];
  /** The most that it cannot be answered without. */
  needs(item: Own): "nothing" | "formulas" | "reference";
  /** Throws an `InputError` for a fault of the exercise. */
  answer(items: Own[], answerer: Answerer): Promise<Answer[]>;
  /** What the reference did in it, from which the contract for all items follows. */
  steps(item: Own, answer: Answer): AnsweredStep[];
  /** Enough for a verdict. Grading, `verify` and `--mutate` all run these. */
  probes(item: Own, answer: Answer, answerer: Answerer): Promise<Probe[]>;
  /** Runs the probes, and explains what fails. It gets neighbours together, so that they can share a round trip. */
  grade(answered: Answered<Own, Answer>[], session: Session): Promise<Findings[]>;
  skip(item: Own, entry: string, reason?: Message): Findings;
  /** The call that labels it when it has no name. */
  callOf(item: Own): string;
  originOf(item: Own, step: number): Origin;
  /** For `verify`: signs that it tests less than it seems to. */
  warnings?(item: Own, answer: Answer): Pick<Problem, "message" | "remedy">[];
  /**
   * Items that stand for it where none of the exercise's code may go. None if only the full judge can check it.
   * Of each list in `needed`, they should hold one step.
   */
  publish(answered: Answered<Own, Answer>, needed?: readonly number[][]): Item[];
  /** A failure, as a case to keep. */
  exampleOf(item: Own, result: ItemResult): Example | undefined;
}

/** For an item of one step. */
export function skippedWhole(call: string, reason?: Message): Findings {
  return { status: "skipped", inputs: [], steps: [skippedStep(call, false)], messages: reason ? [reason] : [] };
}

/** For a kind that calls nothing of a submission. */
export const RUNS_NOTHING = {
  codeOf: (): never[] => [],
  steps: (): never[] => [],
  probes: async (): Promise<never[]> => [],
  exampleOf: (): undefined => undefined,
};
