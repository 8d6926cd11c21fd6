import { setImmediate } from "node:timers/promises";
import type { Language } from "../../base/language.ts";
import type { Plan } from "../../model/plan.ts";
import type { Result } from "../../model/result.ts";
import type { IsolationChoice } from "../../run/sandboxes.ts";
import type { AdjustmentOf } from "../gradebook/adjustments.ts";
import { Baselines } from "../gradebook/baselines.ts";
import { scoreKeyOf } from "../gradebook/changes.ts";
import { planFor, pointsOf, type Course, type Exercise } from "../gradebook/exercises.ts";
import { afterPenalty } from "../gradebook/lateness.ts";
import { fileNames } from "../gradebook/report-names.ts";
import { Summaries, type Cell, type Row } from "../gradebook/rows.ts";
import { settle, standingNotes, standingOf } from "../gradebook/standing.ts";
import { REPORTS, type Store } from "../gradebook/store.ts";
import { keyOf, type Graded, type Graders, type Task } from "../gradebook/task.ts";
import { contentDigest } from "../intake/content.ts";
import { pick, type Picked } from "../intake/pick.ts";
import type { Student } from "../intake/students.ts";
import { isTimed } from "../intake/timing.ts";
import { EarlyPrints } from "../similarity/early.ts";
import { adjustmentDoubts, timeRemarks } from "./remarks.ts";
import { pageWithoutWork, writePage, writeReport } from "./reports.ts";

export interface Settings {
  seed: number;
  language: Language;
  isolation: IsolationChoice;
}

/** What staff give beside the download. */
export interface Terms {
  hasRoster: boolean;
  /** The sheets that will be written. */
  sheets: string[];
  adjustmentOf: AdjustmentOf;
}

/** An upload with the judge's score. */
interface Judged {
  picked: Picked;
  cell: Cell;
  result?: Result;
  isStored?: boolean;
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
  /** Of the results that it used. */
  readonly keys = new Set<string>();
  readonly prints = new EarlyPrints();
  readonly baselines: Baselines;
  /** Whether the download tells of any work when it was handed in. */
  readonly isTimed: boolean;
  private readonly turns: Turn[];
  private readonly summaries = new Summaries();
  private readonly underWay = new Map<string, Promise<Graded>>();
  private readonly gradedNow = new Set<string>();
  private next = 0;
  private hasFailed = false;

  constructor(
    readonly course: Course,
    students: Student[],
    readonly store: Store,
    readonly settings: Settings,
    private readonly terms: Terms,
  ) {
    this.baselines = new Baselines(store.earlierDigests);
    this.isTimed = students.some(({ uploads }) => uploads.some(isTimed));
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
    store.claim(
      this.turns.map(({ report }) => report),
      terms.sheets,
    );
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
      // One more waits for a lane, so that none stands still while reports are written.
      await Promise.all(Array.from({ length: Math.min(graders.width + 1, this.size) }, work));
    } catch (error) {
      this.hasFailed = true;
      throw error;
    }
  }

  private async take(turn: Turn, graders: Graders): Promise<Cell> {
    const { picked, cell, result, isStored } = await this.best(turn, graders);
    const { student, exercise, report } = turn;
    const row = this.terms.adjustmentOf(student, exercise);
    const settled = settle(cell, picked.late, row && { score: row.score, comment: row.comment });
    const [id, content] = [scoreKeyOf(exercise, this.course), await contentDigest(picked, student, exercise)];
    this.baselines.record(student, id, content);
    const ofTime = timeRemarks(settled, picked, exercise, this.isTimed);
    const isOutdated = row !== undefined && this.baselines.isOutdated(row.digest, student, id, content);
    const doubts = [...ofTime.doubts, ...(row ? adjustmentDoubts(row, exercise, isOutdated) : [])];
    settled.notes = [...cell.notes, ...standingNotes(settled), ...ofTime.notes, ...doubts];
    settled.isDoubtful = doubts.length > 0 || (cell.isDoubtful === true && row?.score === undefined);
    const standing = standingOf(student.name, settled);
    if (result) {
      const isNamed = this.terms.hasRoster || row !== undefined || settled.late !== undefined;
      await writeReport(this.store, report, result, isNamed ? standing : undefined, isStored === true);
      if (cell.graded) await this.prints.take(cell.graded.key, result, exercise);
      return settled;
    }
    if (row) writePage(this.store, report, pageWithoutWork(exercise, standing, this.settings.language));
    return { ...settled, ...(row && { page: report }) };
  }

  /** The upload that is worth most after its penalty, or one without a grade that might be. */
  private async best(turn: Turn, graders: Graders): Promise<Judged> {
    const { student, exercise } = turn;
    const latest = await pick(student, exercise, this.course);
    const worth = ({ cell, picked }: Judged, otherwise: number): number =>
      afterPenalty(cell.earned ?? otherwise, picked.late);
    const possible = pointsOf([exercise]);
    let best: Judged | undefined;
    for (const picked of [latest, ...(latest.earlier ?? [])].reverse()) {
      if (best && afterPenalty(possible, picked.late) <= worth(best, possible) && best.result) break;
      const judged = await this.judge(picked, turn, graders);
      const gain = best ? worth(judged, possible) - worth(best, possible) : Infinity;
      if (gain > 0 || (gain === 0 && best?.cell.status === "empty" && judged.result)) best = judged;
    }
    return best as Judged;
  }

  private async judge(
    picked: Picked,
    { student: { doubt }, exercise, report }: Turn,
    graders: Graders,
  ): Promise<Judged> {
    const { source, notes } = picked;
    if ("absence" in picked) {
      const isNothing = picked.absence === "missing" || picked.absence === "empty";
      if (isNothing && doubt) return { picked, cell: { status: "ambiguous", source, notes: [...notes, doubt] } };
      const isDoubtful = picked.hasOtherWork;
      return { picked, cell: { status: picked.absence, ...(isNothing && { earned: 0 }), source, notes, isDoubtful } };
    }
    const { plan, hash } = await planFor(exercise, picked.submission);
    const task: Task = { exercise: hash, submission: picked.submission, ...this.settings };
    const key = keyOf(task);
    const earlier = this.store.result(key);
    const stored =
      earlier && earlier.isolation === ((await graders.level()) ?? earlier.isolation) ? earlier : undefined;
    const graded = stored ? { result: stored } : await this.gradeOnce(key, task, plan, graders);
    if ("fault" in graded) return { picked, cell: { status: graded.fault, source, notes: [...notes, graded.message] } };
    this.counts[this.gradedNow.has(key) ? "graded" : "reused"]++;
    this.keys.add(key);
    const { status, earned, tabs } = this.summaries.of(graded.result);
    const isDoubtful = picked.isContested === true && status !== "correct";
    const cell = { status, earned, source, notes, isDoubtful, graded: { key, report, tabs } };
    return { picked, cell, result: graded.result, isStored: stored !== undefined };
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
