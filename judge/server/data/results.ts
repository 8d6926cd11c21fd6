import { Summaries, type TabSummary } from "../../class/gradebook/rows.ts";
import type { Result } from "../../model/result.ts";
import type { Database } from "./database.ts";

/** What the gradebook needs of a result. */
export interface Summary {
  tabs: TabSummary[];
  names: string[];
}

/** Full results, hidden tabs included, by the key of their task. Submissions of the very same files share one. */
export class Results {
  constructor(private readonly database: Database) {}

  result(key: string): Result | undefined {
    return this.read(key, "json");
  }

  summary(key: string): Summary | undefined {
    return this.read(key, "summary");
  }

  keep(key: string, result: Result): void {
    const summary: Summary = { tabs: new Summaries().of(result).tabs, names: result.tabs.map(({ name }) => name) };
    this.database.run("REPLACE INTO results VALUES (?, ?, ?)", key, JSON.stringify(summary), JSON.stringify(result));
  }

  dropIfUnused(key: string): void {
    this.database.run(
      "DELETE FROM results WHERE key = ? AND NOT EXISTS (SELECT 1 FROM submissions WHERE result = key)",
      key,
    );
  }

  private read<Data>(key: string, column: "json" | "summary"): Data | undefined {
    const json = this.database.one<{ json: string }>(`SELECT ${column} AS json FROM results WHERE key = ?`, key)?.json;
    return json === undefined ? undefined : (JSON.parse(json) as Data);
  }
}
