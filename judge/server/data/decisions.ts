import type { Adjustment } from "../../class/gradebook/rows.ts";
import type { Database } from "./database.ts";

/** A student's own deadline for one exercise. */
export interface Extension {
  exercise: string;
  /** Null where staff took it back, so that one for the series does not apply either. */
  deadline: number | null;
  /** The series as it was then, if it was given for all of that. */
  seriesName: string | null;
  seriesDeadline: number | null;
}

export interface DatedAdjustment extends Adjustment {
  madeAt: number;
}

/** All that staff decided for one student. */
export interface Decided {
  adjustments: Map<string, DatedAdjustment>;
  /** The latest first. */
  extensions: Extension[];
}

export class Decisions {
  constructor(private readonly database: Database) {}

  of(user: number): Decided {
    type Adjusted = { exercise: string; score: number | null; comment: string; made_at: number };
    const adjustments = this.database
      .all<Adjusted>("SELECT * FROM adjustments WHERE user = ?", user)
      .map(({ exercise, score, comment, made_at }): [string, DatedAdjustment] => [
        exercise,
        { score: score ?? undefined, comment, madeAt: made_at },
      ]);
    const sql = `SELECT exercise, deadline, series_name AS seriesName, series_deadline AS seriesDeadline
      FROM extensions WHERE user = ? ORDER BY rowid DESC`;
    return { adjustments: new Map(adjustments), extensions: this.database.all<Extension>(sql, user) };
  }

  /** One without a score or a comment is removed. */
  adjust(user: number, exercise: string, { score, comment }: Adjustment): void {
    if (score === undefined && comment === "")
      this.database.run("DELETE FROM adjustments WHERE user = ? AND exercise = ?", user, exercise);
    else
      this.database.run("REPLACE INTO adjustments VALUES (?, ?, ?, ?, ?)", user, exercise, score, comment, Date.now());
  }

  extend(user: number, extensions: Extension[]): void {
    const sql = "REPLACE INTO extensions VALUES (?, ?, ?, ?, ?)";
    this.database.atomically(() => {
      for (const { exercise, deadline, seriesName, seriesDeadline } of extensions)
        this.database.run(sql, user, exercise, deadline, seriesName, seriesDeadline);
    });
  }
}
