import { readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { expect, it } from "vitest";
import { Database } from "../../judge/server/data/database.ts";
import { MIGRATIONS } from "../../judge/server/data/migrations.ts";
import { workspace } from "../support/workspace.ts";

function used() {
  const folder = workspace();
  const database = new Database(folder);
  database.keepSetting("kept", "a\0b \ud800");
  database.close();
  return folder;
}

it("runs only the migrations that a database lacks, and keeps its content", () => {
  const database = new Database(used(), [...MIGRATIONS, "ALTER TABLE settings ADD COLUMN note TEXT DEFAULT 'new'"]);
  expect(database.all("SELECT name, note FROM settings")).toEqual([{ name: "kept", note: "new" }]);
  expect(database.setting("kept")).toBe("a\0b \ud800");
});

it("leaves a database as it was when a migration fails", () => {
  const folder = used();
  expect(() => new Database(folder, [...MIGRATIONS, "DELETE FROM settings", "no such statement"])).toThrow(
    "cannot be opened",
  );
  expect(new Database(folder).setting("kept")).toBeDefined();
});

it("refuses a database of a later release", () => {
  const folder = used();
  new Database(folder, [...MIGRATIONS, "CREATE TABLE later (id)"]).close();
  expect(() => new Database(folder)).toThrow("a newer release of Assay wrote this database");
});

it("refuses, and leaves alone, a file that is not its own", () => {
  const [foreign, junk] = [workspace(), workspace({ "assay.db": "not a database, but notes ".repeat(20) })];
  new Sqlite(join(foreign, "assay.db")).exec("CREATE TABLE other (id)");
  const before = [foreign, junk].map((folder) => readFileSync(join(folder, "assay.db")));
  expect(() => new Database(foreign)).toThrow("Assay did not make this database");
  expect(() => new Database(junk)).toThrow(/assay\.db: this database cannot be opened/);
  expect([foreign, junk].map((folder) => readFileSync(join(folder, "assay.db")))).toEqual(before);
});
