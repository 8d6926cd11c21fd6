import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { InputError, messageOf, type Problem } from "../../base/problem.ts";
import { Pool } from "../../grade/pool.ts";
import type { Plan } from "../../model/plan.ts";
import type { Isolation } from "../../run/sandbox/launch.ts";
import type { IsolationChoice } from "../../run/sandboxes.ts";
import type { Graded, Graders, Task } from "../gradebook/task.ts";

/** Grades a class's tasks on this machine. */
export class Lanes implements Graders {
  private readonly pool: Pool;

  constructor(
    readonly width: number,
    isolation: IsolationChoice,
  ) {
    // Left alone, V8 lets the garbage of a long run grow to several times what is in use.
    setFlagsFromString("--heap-growing-percent=20");
    this.pool = new Pool(width, isolation);
  }

  get weakness(): Problem | undefined {
    return this.pool.sandboxes.weakness;
  }

  level(): Promise<Isolation> {
    return this.pool.sandboxes.level();
  }

  grade({ exercise, seed, submission, language }: Task, plan: Plan, waiting: number): Promise<Graded> {
    return this.pool.use({ plan, seed, key: exercise, waiting }, async (grader, toolchain) => {
      await grader.key.complete;
      try {
        const result = await grader.grade(submission, { language, audience: "staff", toolchain });
        // A shutdown signals the child too. Our own signal must be handled before that child's end counts.
        await setImmediate();
        return { result };
      } catch (error) {
        return { fault: error instanceof InputError ? "exercise error" : "judge error", message: messageOf(error) };
      }
    });
  }

  close(): void {
    this.pool.close();
  }
}
