import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { InputError, messageOf, type Problem } from "../../base/problem.ts";
import { Pool } from "../../grade/pool.ts";
import { warmUp } from "../../grade/warm-up.ts";
import type { Plan } from "../../model/plan.ts";
import type { Isolation } from "../../run/sandbox/launch.ts";
import type { IsolationChoice } from "../../run/sandboxes.ts";
import type { Graded, Graders, Task } from "../gradebook/task.ts";

/** Late enough not to hold up the answer that was just found. */
const QUIET_MS = 100;

/** Grades a class's tasks on this machine. */
export class Lanes implements Graders {
  private readonly pool: Pool;
  private underWay = 0;
  private quiet: NodeJS.Timeout | undefined;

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

  async grade(task: Task, plan: Plan, waiting: number): Promise<Graded> {
    clearTimeout(this.quiet);
    this.underWay++;
    try {
      return await this.inLane(task, plan, waiting);
    } finally {
      // On a quiet site, the next student then finds a child that is ready. Its failure shows when one is needed.
      if (--this.underWay === 0)
        this.quiet = setTimeout(() => void warmUp(this.pool.sandboxes, plan).catch(() => undefined), QUIET_MS).unref();
    }
  }

  close(): void {
    clearTimeout(this.quiet);
    this.pool.close();
  }

  private inLane({ exercise, seed, submission, language }: Task, plan: Plan, waiting: number): Promise<Graded> {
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
}
