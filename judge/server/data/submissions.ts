import type { Language } from "../../base/language.ts";
import type { Submission } from "../../compile/submission.ts";
import type { Status } from "../../model/result.ts";
import type { Database } from "./database.ts";

/** A submission, without its files and its report. */
export interface Receipt {
  id: number;
  user: number;
  exercise: string;
  receivedAt: number;
  language: Language;
  state: "waiting" | "graded" | "fault";
  /** 1 once a fault has met it: it then costs no attempt, even when it is graded after all. */
  isFree: number;
  /** For staff. A graded one has it if regrading failed. */
  fault: string | null;
  /** The hash of the plan that it was graded with, and the key of its result. */
  version: string | null;
  result: string | null;
  status: Status | null;
  earned: number | null;
  possible: number | null;
  /** Its score before the last regrading, if that covered it. */
  earnedBefore: number | null;
}

export interface Arrival extends Pick<Receipt, "user" | "exercise" | "receivedAt" | "language"> {
  key: string | undefined;
  /** As they were sent. */
  files: Record<string, string>;
  /** What the judge takes of them. */
  chosen: Submission;
}

export type Verdict = { version: string; result: string; status: Status; earned: number; possible: number };

const SELECT = `SELECT id, user, exercise, received_at AS receivedAt, language, state, is_free AS isFree, fault, version,
  result, status, earned, possible, earned_before AS earnedBefore FROM submissions`;

/** Lists give the oldest first. */
export class Submissions {
  constructor(private readonly database: Database) {}

  add({ user, exercise, receivedAt, language, key, files, chosen }: Arrival): Receipt {
    const { database } = this;
    return database.atomically(() => {
      const sql = `INSERT INTO submissions (user, exercise, received_at, language, request_key, state)
        VALUES (?, ?, ?, ?, ?, 'waiting')`;
      const id = database.run(sql, user, exercise, receivedAt, language, key);
      database.run("INSERT INTO work VALUES (?, ?, ?)", id, JSON.stringify(files), JSON.stringify(chosen));
      return this.byId(id) as Receipt;
    });
  }

  byId(id: number): Receipt | undefined {
    return this.where("id = ?", id)[0];
  }

  byRequest(user: number, key: string): Receipt | undefined {
    return this.where("user = ? AND request_key = ?", user, key)[0];
  }

  ofUser(user: number, exercise?: string): Receipt[] {
    return exercise === undefined
      ? this.where("user = ?", user)
      : this.where("user = ? AND exercise = ?", user, exercise);
  }

  ofExercise(exercise: string): Receipt[] {
    return this.where("exercise = ?", exercise);
  }

  waiting(): Receipt[] {
    return this.where("state = 'waiting'");
  }

  awaitingRegrade(): Receipt[] {
    return this.where("state = 'graded' AND awaits_regrade = 1");
  }

  wereRegraded(): boolean {
    return this.database.one("SELECT 1 FROM submissions WHERE earned_before IS NOT NULL LIMIT 1") !== undefined;
  }

  /** How many there are of each exercise, state and version. */
  tally(): (Pick<Receipt, "exercise" | "state" | "version"> & { count: number })[] {
    return this.database.all(`SELECT exercise, state, version, count(*) AS count FROM submissions
      WHERE user NOT IN (SELECT id FROM users WHERE kind = 'staff') GROUP BY 1, 2, 3`);
  }

  work<Part extends "files" | "chosen">(id: number, part: Part): Arrival[Part] {
    const { json } = this.database.one(`SELECT ${part} AS json FROM work WHERE submission = ?`, id) as { json: string };
    return JSON.parse(json) as Arrival[Part];
  }

  setVerdict(id: number, { version, result, status, earned, possible }: Verdict): void {
    const sql = `UPDATE submissions SET state = 'graded', fault = NULL, awaits_regrade = 0,
      version = ?, result = ?, status = ?, earned = ?, possible = ? WHERE id = ?`;
    this.database.run(sql, version, result, status, earned, possible, id);
  }

  /** One that has a grade keeps it. */
  setFault(id: number, message: string): void {
    const sql = `UPDATE submissions SET fault = ?, awaits_regrade = 0,
      is_free = is_free OR state != 'graded', state = iif(state = 'graded', state, 'fault') WHERE id = ?`;
    this.database.run(sql, message, id);
  }

  retryFaults(exercise: string): void {
    this.database.run("UPDATE submissions SET state = 'waiting' WHERE state = 'fault' AND exercise = ?", exercise);
  }

  /** Remembers the present scores, unless a regrading is still under way. */
  markForRegrade(exercises: string[]): void {
    const { database } = this;
    database.atomically(() => {
      if (this.awaitingRegrade().length === 0)
        database.run("UPDATE submissions SET earned_before = NULL WHERE earned_before IS NOT NULL");
      for (const exercise of exercises) {
        const sql = `UPDATE submissions SET awaits_regrade = 1, earned_before = coalesce(earned_before, earned)
          WHERE state = 'graded' AND exercise = ?`;
        database.run(sql, exercise);
        this.retryFaults(exercise);
      }
    });
  }

  private where(condition: string, ...values: (string | number)[]): Receipt[] {
    return this.database.all<Receipt>(`${SELECT} WHERE ${condition} ORDER BY id`, ...values);
  }
}
