import { digest } from "../../base/cache.ts";
import { Summaries, type TabSummary } from "../../class/gradebook/rows.ts";
import type { Result } from "../../model/result.ts";
import type { Database } from "./database.ts";

/** What the gradebook needs of a result. */
export interface Summary {
  tabs: TabSummary[];
  names: string[];
}

/** Full results, hidden tabs included, by a hash of their content. */
export class Results {
  constructor(private readonly database: Database) {}

  result(key: string): Result | undefined {
    return this.read(key, "json");
  }

  summary(key: string): Summary | undefined {
    return this.read(key, "summary");
  }

  /** Gives its key. */
  keep(result: Result): string {
    const json = JSON.stringify(result);
    const key = digest(json);
    const summary: Summary = { tabs: new Summaries().of(result).tabs, names: result.tabs.map(({ name }) => name) };
    this.database.run("REPLACE INTO results VALUES (?, ?, ?)", key, JSON.stringify(summary), json);
    return key;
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
