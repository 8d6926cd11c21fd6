import { parse } from "csv-parse/sync";
import { decodeText } from "../../base/encoding.ts";
import { groupBy } from "../../base/group-by.ts";
import { InputError, messageOf } from "../../base/problem.ts";
import { gradebookNote } from "../../messages/gradebook.ts";
import { isNamedFor, type Course } from "../gradebook/exercises.ts";
import { nameOf, pathOf, type Entry } from "./entry.ts";
import type { Intake, Upload } from "./students.ts";

type Row = Partial<Record<string, string>>;

const MAX_INFO_BYTES = 64 * 1024 * 1024;

/** Reads a Dodona export by its info.csv. Gives false when there is no such list. */
export async function readDodona(entries: Entry[], course: Course, intake: Intake): Promise<boolean> {
  const info = entries.find((entry) => pathOf(entry) === "info.csv");
  const rows = info && (await readRows(info));
  if (!rows) return false;
  const files = groupBy(
    entries.filter((entry) => entry !== info && (entry.read || entry.obstacle)),
    (entry) => pathOf(entry).normalize(),
  );
  const unlisted = new Set(files.keys());
  const named = rows.filter((row) => row["id"] || row["username"] || row["full_name"]);
  const byExercise = groupBy(named, (row) => row["exercise_id"] || `${row["name_en"]}/${row["name_nl"]}`);
  for (const listed of byExercise.values()) {
    const titles = [listed[0]?.["name_en"] ?? "", listed[0]?.["name_nl"] ?? ""];
    const exercise =
      course.exercises.find((each) => titles.some((title) => isNamedFor(title, each))) ??
      (byExercise.size === 1 && !course.isCourse ? course.exercises[0] : undefined);
    if (!exercise) intake.leftOut.push(gradebookNote((say) => say.noSuchTitle(titles.find(Boolean) ?? "")));
    for (const row of listed) {
      const name = row["full_name"] || [row["first_name"], row["last_name"]].filter(Boolean).join(" ");
      const id = row["username"] || row["id"] || name;
      const student = intake.student(`dodona ${row["id"] || id}`, name || id, id, "dodona");
      student.aliases ??= row["email"] ? [row["email"]] : undefined;
      const parts = (row["filename"] ?? "").split(/[/\\]/).filter((part) => !/^\.{0,2}$/.test(part));
      const source = parts.join("/").normalize();
      unlisted.delete(source);
      if (!exercise) continue;
      const file = files.get(source)?.[0] ?? { path: parts, obstacle: "info.csv lists it, but it is not there" };
      const time = row["created_at"] ? { text: row["created_at"] } : undefined;
      // A spreadsheet may have rounded a long number to `1.23E+07`.
      const serial = /^\d+$/.test(row["submission_id"] ?? "") ? Number(row["submission_id"]) : undefined;
      // An exercise that is in two series has its submissions listed twice.
      const isSame = (each: Upload): boolean =>
        each.serial === serial && each.exercise === exercise && each.time?.text === time?.text;
      if (serial !== undefined && student.uploads.some(isSame)) continue;
      const found = source === "" ? [] : [{ ...file, path: [nameOf(file)] }];
      student.uploads.push({ source, entries: found, exercise, serial, time, alone: true });
    }
  }
  for (const path of unlisted) intake.leftOut.push(gradebookNote((say) => say.notListed(path)));
  return true;
}

async function readRows(info: Entry): Promise<Row[] | undefined> {
  try {
    const bytes = await info.read?.(MAX_INFO_BYTES);
    const text = bytes ? decodeText(bytes) : "";
    // A spreadsheet may have saved it again, with another separator or with lines above the header.
    const header = /^.*\bfilename\b.*$/im.exec(text.slice(0, 10_000));
    if (!header || !/full.name|username/i.test(header[0])) return undefined;
    return parse<Row>(text.slice(header.index), {
      delimiter: /[,;\t|]/.exec(header[0])?.[0] ?? ",",
      columns: (names: string[]) => names.map((name) => name.trim().toLowerCase().replaceAll(" ", "_")),
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
      relax_column_count: true,
      relax_quotes: true,
      trim: true,
    });
  } catch (error) {
    const remedy = "Download the export again, or remove this file to go by the names of the others.";
    throw new InputError({ file: "info.csv", message: `this list cannot be read: ${messageOf(error)}`, remedy });
  }
}
