import { digest, judgeIdentity } from "../../base/cache.ts";
import type { Language } from "../../base/language.ts";
import type { Submission } from "../../compile/submission.ts";
import type { Plan } from "../../model/plan.ts";
import type { Result } from "../../model/result.ts";
import type { IsolationChoice } from "../../run/sandboxes.ts";

/** One submission to grade, as plain JSON. */
export interface Task {
  /** The hash of the plan. */
  exercise: string;
  submission: Submission;
  seed: number;
  language: Language;
  isolation: IsolationChoice;
}

export type Fault = "exercise error" | "judge error";

/** A fault is no grade, and is never stored. */
export type Graded = { result: Result } | { fault: Fault; message: string };

/** Grades tasks, here or on other machines. It throws when no submission could be graded on the exercise. */
export interface Graders {
  /** How many tasks it should be given at a time. */
  readonly width: number;
  /** `waiting` is how many more may follow. */
  grade(task: Task, plan: Plan, waiting: number): Promise<Graded>;
  close(): void;
}

/** Covers everything that a result depends on. */
export function keyOf(task: Task): string {
  return digest(judgeIdentity() + JSON.stringify(task)).slice(0, 40);
}
