import { setImmediate } from "node:timers/promises";
import type { Language } from "../../base/language.ts";
import type { Plan } from "../../model/plan.ts";
import { render } from "../../report/formats.ts";
import type { IsolationChoice } from "../../run/sandboxes.ts";
import { planFor, type Course, type Exercise } from "../gradebook/exercises.ts";
import { fileNames } from "../gradebook/report-names.ts";
import { Summaries, type Cell, type Row } from "../gradebook/rows.ts";
import { REPORTS, type Store } from "../gradebook/store.ts";
import { keyOf, type Graded, type Graders, type Task } from "../gradebook/task.ts";
import { pick } from "../intake/pick.ts";
import type { Student } from "../intake/students.ts";

export interface Settings {
  seed: number;
  language: Language;
  isolation: IsolationChoice;
}

/** One student's turn at one exercise. */
interface Turn {
  student: Student;
  exercise: Exercise;
  report: string;
  fill: (cell: Cell) => void;
}

/** Grades every student on every exercise, except where the store has the result, and writes their reports. */
export class Batch {
  readonly rows: Row[];
  readonly counts = { graded: 0, reused: 0 };
  private readonly turns: Turn[];
  private readonly summaries = new Summaries();
  private readonly underWay = new Map<string, Promise<Graded>>();
  private readonly gradedNow = new Set<string>();
  private next = 0;
  private hasFailed = false;

  constructor(
    private readonly course: Course,
    students: Student[],
    private readonly store: Store,
    private readonly settings: Settings,
  ) {
    this.rows = students.map(({ key, name, id, person, aliases, downloaded, doubt }) => ({
      key,
      name,
      id,
      person,
      aliases,
      downloaded,
      doubt,
      cells: [],
    }));
    const studentNames = fileNames(students);
    const exerciseNames = fileNames(course.exercises.map(({ id }) => ({ name: id, key: id })));
    // Exercise by exercise, so that few references run at a time.
    this.turns = course.exercises.flatMap((exercise, column) =>
      students.map((student, row) => ({
        student,
        exercise,
        report: [REPORTS, studentNames[row], ...(course.isCourse ? [exerciseNames[column]] : [])].join("/"),
        fill: (cell) => ((this.rows[row] as Row).cells[column] = cell),
      })),
    );
    store.claim(this.turns.map(({ report }) => report));
  }

  get size(): number {
    return this.turns.length;
  }

  async run(graders: Graders, onDone: () => void): Promise<void> {
    const work = async (): Promise<void> => {
      for (let turn = this.turns[this.next++]; turn && !this.hasFailed; turn = this.turns[this.next++]) {
        turn.fill(await this.take(turn, graders));
        onDone();
        // A long run of stored results would otherwise keep signals and timers waiting.
        await setImmediate();
      }
    };
    try {
      await Promise.all(Array.from({ length: Math.min(graders.width, this.size) }, work));
    } catch (error) {
      this.hasFailed = true;
      throw error;
    }
  }

  private async take({ student, exercise, report }: Turn, graders: Graders): Promise<Cell> {
    const picked = await pick(student, exercise, this.course);
    const { source, notes } = picked;
    if ("absence" in picked) {
      const isNothing = picked.absence === "missing" || picked.absence === "empty";
      return { status: picked.absence, ...(isNothing && { earned: 0 }), source, notes };
    }
    const { plan, hash } = await planFor(exercise, picked.submission);
    const task: Task = { exercise: hash, submission: picked.submission, ...this.settings };
    const key = keyOf(task);
    const earlier = this.store.result(key);
    const stored =
      earlier && earlier.isolation === ((await graders.level()) ?? earlier.isolation) ? earlier : undefined;
    const graded = stored ? { result: stored } : await this.gradeOnce(key, task, plan, graders);
    if ("fault" in graded) return { status: graded.fault, source, notes: [...notes, graded.message] };
    this.counts[this.gradedNow.has(key) ? "graded" : "reused"]++;
    for (const format of ["json", "html"] as const) {
      const text = await render(graded.result, format, { audience: "student", colour: false });
      this.store.write(`${report}.${format}`, text, stored !== undefined);
    }
    const { status, earned, tabs } = this.summaries.of(graded.result);
    const isDoubtful = picked.isContested === true && status !== "correct";
    return { status, earned, source, notes, isDoubtful, graded: { key, report, tabs } };
  }

  /** Students who hand in the very same files share one grading. */
  private gradeOnce(key: string, task: Task, plan: Plan, graders: Graders): Promise<Graded> {
    const grade = async (): Promise<Graded> => {
      try {
        const graded = await graders.grade(task, plan, this.size - this.next);
        // Once the batch has failed, its processes are being ended, and what they give means nothing.
        if (this.hasFailed) throw new Error("the batch was stopped");
        if ("result" in graded) this.store.keep(key, graded.result);
        this.gradedNow.add(key);
        return graded;
      } finally {
        this.underWay.delete(key);
      }
    };
    const graded = this.underWay.get(key) ?? grade();
    this.underWay.set(key, graded);
    return graded;
  }
}
