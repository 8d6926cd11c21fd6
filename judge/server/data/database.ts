import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { fileProblem, InputError, messageOf } from "../../base/problem.ts";
import { MIGRATIONS } from "./migrations.ts";

export const DATABASE_FILE = "assay.db";
/** Tells our file from that of another program. */
const APPLICATION_ID = 0x41535359;
const BUSY_MS = 5000;

type Value = string | number | null | undefined;

/** The site's SQLite file. What a call wrote is on disk when it returns. */
export class Database {
  private readonly sqlite: Sqlite.Database;
  private readonly statements = new Map<string, Sqlite.Statement>();

  constructor(folder: string, migrations: readonly string[] = MIGRATIONS) {
    const file = join(folder, DATABASE_FILE);
    try {
      // It holds hidden tabs and everybody's work, and may lie inside the course's repository.
      if (mkdirSync(folder, { recursive: true, mode: 0o700 })) writeFileSync(join(folder, ".gitignore"), "*\n");
      if (!existsSync(file)) writeFileSync(file, "", { mode: 0o600 });
    } catch (error) {
      throw new InputError({ ...fileProblem(folder, error), remedy: "Give --data a folder that you can write to." });
    }
    try {
      this.sqlite = new Sqlite(file);
      this.sqlite.exec(`PRAGMA busy_timeout = ${BUSY_MS}; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON`);
      this.migrate(file, migrations);
    } catch (error) {
      if (error instanceof InputError) throw error;
      const remedy = "Restore it from a backup, or give another folder to --data.";
      throw new InputError({ file, message: `this database cannot be opened: ${messageOf(error)}`, remedy });
    }
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.prepared(sql).all(values.map(storable)) as Row[];
  }

  one<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  /** Gives the id of the row that was added last. */
  run(sql: string, ...values: Value[]): number {
    return Number(this.prepared(sql).run(values.map(storable)).lastInsertRowid);
  }

  /** All of the work's changes are kept, or none. */
  atomically<Result>(work: () => Result): Result {
    if (this.sqlite.inTransaction) return work();
    this.sqlite.exec("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.sqlite.exec("COMMIT");
      return result;
    } finally {
      // On a full disk, SQLite has rolled back already.
      if (this.sqlite.inTransaction) this.sqlite.exec("ROLLBACK");
    }
  }

  setting<Data>(name: string): Data | undefined {
    const json = this.one<{ json: string }>("SELECT json FROM settings WHERE name = ?", name)?.json;
    return json === undefined ? undefined : (JSON.parse(json) as Data);
  }

  keepSetting(name: string, data: unknown): void {
    this.run("REPLACE INTO settings VALUES (?, ?)", name, JSON.stringify(data));
  }

  /** Leaves all in the one file, so that a copy of it is whole. */
  close(): void {
    this.sqlite.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    this.sqlite.close();
  }

  private prepared(sql: string): Sqlite.Statement {
    const statement = this.statements.get(sql) ?? this.sqlite.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  private migrate(file: string, migrations: readonly string[]): void {
    const {
      version = 0,
      application = 0,
      tables = 0,
    } = this.one<Record<string, number>>(
      `SELECT user_version AS version, application_id AS application, (SELECT count(*) FROM sqlite_master) AS tables
        FROM pragma_user_version, pragma_application_id`,
    ) ?? {};
    if (tables > 0 && application !== APPLICATION_ID)
      throw new InputError({
        file,
        message: "Assay did not make this database",
        remedy: "Give another folder to --data.",
      });
    if (version > migrations.length)
      throw new InputError({ file, message: "a newer release of Assay wrote this database", remedy: "Update Assay." });
    this.sqlite.exec("PRAGMA journal_mode = WAL");
    if (version === migrations.length) return;
    this.atomically(() => {
      for (const migration of migrations.slice(version)) this.sqlite.exec(migration);
      this.sqlite.exec(`PRAGMA user_version = ${migrations.length}; PRAGMA application_id = ${APPLICATION_ID}`);
    });
  }
}

/** SQLite's text ends at a NUL. */
function storable(value: Value): string | number | null {
  return typeof value === "string" ? value.replaceAll("\0", "\uFFFD") : (value ?? null);
}
