import { digest, graderIdentity } from "../../base/cache.ts";
import type { Language } from "../../base/language.ts";
import type { Problem } from "../../base/problem.ts";
import type { Submission } from "../../compile/submission.ts";
import type { Plan } from "../../model/plan.ts";
import type { Result } from "../../model/result.ts";
import type { Isolation } from "../../run/sandbox/launch.ts";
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
  /** Why submissions run under the weaker isolation, which nobody asked for. Known once `level` is. */
  readonly weakness: Problem | undefined;
  /** The one level of isolation of this run. Undefined while a queue has no workers. */
  level(): Promise<Isolation | undefined>;
  /** `waiting` is how many more may follow. */
  grade(task: Task, plan: Plan, waiting: number): Promise<Graded>;
  close(): void;
}

export function isolationWarning({ message, remedy }: Problem): Problem {
  return {
    message: `submissions run under the weaker \`node\` isolation, where they can reach the network, because ${message}`,
    remedy,
  };
}

/** Covers everything that a result depends on. */
export function keyOf(task: Task): string {
  return digest(graderIdentity() + JSON.stringify(task)).slice(0, 40);
}
