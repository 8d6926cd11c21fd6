import type { Adjustment } from "../../class/gradebook/rows.ts";
import type { Database } from "./database.ts";

/** What staff decided for one student on one exercise. */
export interface Decision {
  adjustment?: (Adjustment & { madeAt: number }) | undefined;
  /** In place of the series' deadline. */
  extension?: number | undefined;
}

export type DecisionLookup = (user: number, exercise: string) => Decision;

interface Place {
  user: number;
  exercise: string;
}

export class Decisions {
  constructor(private readonly database: Database) {}

  /** Those of one user, or of everybody, as they are now. */
  read(user?: number): DecisionLookup {
    const [where, ...values] = user === undefined ? [""] : ["WHERE user = ?", user];
    const found = new Map<string, Decision>();
    const add = ({ user: id, exercise }: Place, decision: Decision): void =>
      void found.set(`${id} ${exercise}`, { ...found.get(`${id} ${exercise}`), ...decision });
    type Adjusted = Place & { score: number | null; comment: string; made_at: number };
    for (const row of this.database.all<Adjusted>(`SELECT * FROM adjustments ${where}`, ...values))
      add(row, { adjustment: { score: row.score ?? undefined, comment: row.comment, madeAt: row.made_at } });
    for (const row of this.database.all<Place & { deadline: number }>(`SELECT * FROM extensions ${where}`, ...values))
      add(row, { extension: row.deadline });
    return (id, exercise) => found.get(`${id} ${exercise}`) ?? {};
  }

  /** One without a score or a comment is removed. */
  adjust(user: number, exercise: string, { score, comment }: Adjustment): void {
    if (score === undefined && comment === "")
      this.database.run("DELETE FROM adjustments WHERE user = ? AND exercise = ?", user, exercise);
    else
      this.database.run("REPLACE INTO adjustments VALUES (?, ?, ?, ?, ?)", user, exercise, score, comment, Date.now());
  }

  extend(user: number, exercises: string[], deadline: number | undefined): void {
    this.database.atomically(() => {
      for (const exercise of exercises) {
        if (deadline === undefined)
          this.database.run("DELETE FROM extensions WHERE user = ? AND exercise = ?", user, exercise);
        else this.database.run("REPLACE INTO extensions VALUES (?, ?, ?)", user, exercise, deadline);
      }
    });
  }
}
