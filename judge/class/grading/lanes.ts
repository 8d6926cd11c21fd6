import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { InputError, messageOf } from "../../base/problem.ts";
import { Grader } from "../../grade/grader.ts";
import type { Plan } from "../../model/plan.ts";
import type { Isolation } from "../../run/sandbox/launch.ts";
import type { IsolationChoice } from "../../run/sandboxes.ts";
import { Toolchain } from "../../run/toolchain.ts";
import type { Graded, Graders, Task } from "../gradebook/task.ts";

/** Each keeps a process for its reference. */
const MAX_PREPARED = 3;

interface Prepared {
  grader: Grader;
  users: number;
}

/** Grades on this machine. Each lane has a compiler of its own, and all share the reference's results. */
export class Lanes implements Graders {
  private readonly toolchains: Toolchain[];
  private readonly idle: Toolchain[];
  /** The least recently used first. */
  private readonly prepared = new Map<string, Prepared>();

  constructor(
    readonly width: number,
    private readonly isolation: IsolationChoice,
  ) {
    // Left alone, V8 lets the garbage of a long run grow to several times what is in use.
    setFlagsFromString("--heap-growing-percent=20");
    this.toolchains = [new Toolchain(isolation)];
    this.idle = [...this.toolchains];
  }

  level(): Promise<Isolation> {
    return (this.toolchains[0] as Toolchain).sandboxes.level();
  }

  async grade(task: Task, plan: Plan, waiting: number): Promise<Graded> {
    const toolchain = this.idle.pop() ?? this.addLane();
    const name = `${task.exercise} ${task.seed}`;
    const prepared = this.prepare(name, () => new Grader(plan, this.toolchains[0] as Toolchain, task.seed));
    try {
      await prepared.grader.key.complete.catch((error: unknown) => {
        if (this.prepared.get(name) === prepared) this.prepared.delete(name);
        prepared.grader.close();
        throw error;
      });
      // One child for this submission, and one that starts up meanwhile for the next.
      toolchain.sandboxes.prestart(waiting >= this.width ? 2 : 1);
      return await attempt(prepared.grader, task, toolchain);
    } finally {
      prepared.users--;
      this.idle.push(toolchain);
    }
  }

  close(): void {
    for (const { grader } of this.prepared.values()) grader.close();
    for (const toolchain of this.toolchains) toolchain.close();
  }

  private addLane(): Toolchain {
    const toolchain = new Toolchain(this.isolation);
    this.toolchains.push(toolchain);
    return toolchain;
  }

  private prepare(name: string, create: () => Grader): Prepared {
    const prepared = this.prepared.get(name) ?? { grader: create(), users: 0 };
    prepared.users++;
    this.prepared.delete(name);
    this.prepared.set(name, prepared);
    for (const [other, { grader, users }] of this.prepared) {
      if (this.prepared.size <= MAX_PREPARED || users > 0) continue;
      grader.close();
      this.prepared.delete(other);
    }
    return prepared;
  }
}

async function attempt(grader: Grader, { submission, language }: Task, toolchain: Toolchain): Promise<Graded> {
  try {
    const result = await grader.grade(submission, { language, toolchain });
    // A shutdown signals the child too. Our own signal must be handled before that child's end counts as a crash.
    await setImmediate();
    return { result };
  } catch (error) {
    return { fault: error instanceof InputError ? "exercise error" : "judge error", message: messageOf(error) };
  }
}
