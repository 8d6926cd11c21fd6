import { InputError, messageOf } from "../../base/problem.ts";
import { planFor } from "../../class/gradebook/exercises.ts";
import { keyOf, type Graded, type Graders, type Task } from "../../class/gradebook/task.ts";
import type { Plan } from "../../model/plan.ts";
import { statusForStudents } from "../../report/view/redact.ts";
import type { Records } from "../data/records.ts";
import type { Receipt } from "../data/submissions.ts";
import type { Catalogue } from "./catalogue.ts";

/** Grades a stored submission on its exercise as that is now, and records the outcome in one step. */
export class Marker {
  private readonly underWay = new Map<string, Promise<Graded>>();
  private isStopped = false;

  constructor(
    private readonly records: Records,
    private readonly catalogue: Catalogue,
    private readonly graders: Graders,
    private readonly settings: Pick<Task, "seed" | "isolation">,
    private readonly log: (line: string) => void,
  ) {}

  async mark({ id, exercise: name, language, result: earlier }: Receipt, waiting: number): Promise<void> {
    const { database, submissions, results } = this.records;
    const exercise = this.catalogue.byId(name);
    if (!exercise) return submissions.setFault(id, `the course has no usable exercise ${name}`);
    const submission = submissions.work(id, "chosen");
    const { plan, hash } = await planFor(exercise, submission);
    const task: Task = { exercise: hash, submission, language, ...this.settings };
    // An earlier result is never taken over, so that a regrading really runs the code.
    const graded = await this.gradeOnce(keyOf(task), task, plan, waiting);
    // Its processes were ended, so what they gave means nothing. The next start grades it.
    if (this.isStopped) return;
    if ("fault" in graded) {
      this.log(`${graded.fault} on submission ${id} for ${name}: ${graded.message}`);
      return submissions.setFault(id, graded.message);
    }
    const { result } = graded;
    database.atomically(() => {
      const key = results.keep(result);
      submissions.setVerdict(id, {
        version: exercise.version,
        result: key,
        status: statusForStudents(result),
        ...result.score,
      });
      if (earlier !== null) results.dropIfUnused(earlier);
    });
  }

  stop(): void {
    this.isStopped = true;
    this.graders.close();
  }

  /** The queue knows a task by its key, so it must not get the same one twice at a time. */
  private gradeOnce(key: string, task: Task, plan: Plan, waiting: number): Promise<Graded> {
    const graded =
      this.underWay.get(key) ??
      this.graders
        .grade(task, plan, waiting)
        .catch((error: unknown): Graded => ({
          fault: error instanceof InputError ? "exercise error" : "judge error",
          message: messageOf(error),
        }))
        .finally(() => this.underWay.delete(key));
    this.underWay.set(key, graded);
    return graded;
  }
}
