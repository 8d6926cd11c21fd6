import { InputError, type Problem } from "../../base/problem.ts";
import { squash } from "../gradebook/exercises.ts";
import { readTable, type TableRecord } from "../gradebook/table.ts";
import { columnsFor, nameColumns } from "./headings.ts";
import { layoutOf, type Layout, type Sheet } from "./layouts.ts";
import { quoted, quotedList } from "./quoted.ts";
import type { Column, Person, Roster } from "./roster.ts";

export type { Person, Roster } from "./roster.ts";

const MAX_PEOPLE = 50_000;
const MAX_TITLE_ROWS = 10;
const MAX_PROBLEMS = 10;
const MAX_FIELD_LENGTH = 300;
const SCIENTIFIC = /^\d([.,]\d+)?E\+\d+$|^\d[.,]\d+E\d+$/i;

const FAILED_FORMULA = /^#(N\/A|N\/B|[A-Z/0.]+[!?])$/;
const SUMMARY = /^((grand|sub|eind)?totaa?l|average|gemiddelde)$/;

/** Throws an `InputError` for whatever could put a grade with the wrong person. */
export function readRoster(bytes: Buffer, file: string): Roster {
  const sheet = sheetOf(readTable(bytes, file), file);
  const layout = layoutOf(sheet);
  const { platform, records } = layout;
  if (records.length === 0) throw new InputError({ file, message: "this roster has headings, but nobody on it" });
  const problems = [...headingFaults(sheet, layout), ...records.flatMap((record) => faultsOf(record, sheet, layout))];
  const people = problems.length > 0 ? [] : records.map((record) => personOf(record, layout));
  const all = [...problems, ...duplicates(people, layout)].slice(0, MAX_PROBLEMS);
  if (all.length > 0) throw new InputError(all.map((problem) => ({ file, ...problem })));
  const columnAt = (column: number): Column => ({
    heading: sheet.headings[column] ?? "",
    values: records.map(({ fields }) => fields[column] ?? ""),
  });
  return {
    platform,
    people,
    before: layout.before.map(columnAt),
    after: layout.after?.map(columnAt) ?? [],
    assignments: layout.assignments.map(({ column, title, points }) => ({
      ...columnAt(column),
      title,
      ...(points !== undefined && { points }),
    })),
  };
}

/** The headings are the row near the top that names the most columns, so a title may stand above them. */
function sheetOf(table: TableRecord[], file: string): Sheet {
  if (table.length > MAX_PEOPLE)
    throw new InputError({ file, message: `this roster has more than the limit of ${MAX_PEOPLE} rows` });
  const counts = table
    .slice(0, MAX_TITLE_ROWS + 1)
    .map(({ fields }) => columnsFor(fields, "id", "number", "login", "email").length + nameColumns(fields).length);
  const start = counts.indexOf(Math.max(1, ...counts));
  const top = table[start];
  if (!top) {
    const [first] = table;
    const message = first ? `none of the headings ${quotedList(first.fields)} is understood` : "this roster is empty";
    const remedy = 'Start with the headings "id" and "name", or use an export of Canvas, Moodle or Brightspace.';
    throw new InputError({ file, line: first?.line ?? 1, message, remedy });
  }
  const { line, fields: headings } = top;
  const isOneName = headings.length === 1 && columnsFor(headings, "name").length === 1;
  const records = table
    .slice(start + 1)
    // Lists that were pasted together repeat their headings.
    .filter(({ fields }) => headings.some((heading, column) => heading !== (fields[column] ?? "")))
    // Where the separator is a semicolon, Excel puts no quotes around `Doe, Jane`.
    .map((record) => (isOneName ? { ...record, fields: [record.fields.filter(Boolean).join(", ")] } : record));
  return { file, line, headings, records };
}

function headingFaults({ line, headings }: Sheet, { ids, names }: Layout): Problem[] {
  const plain = headings.map(squash);
  return [...ids, ...names]
    .filter(
      (column) => plain.indexOf(plain[column] ?? "") === column && plain.includes(plain[column] ?? "", column + 1),
    )
    .map((column) => ({
      line,
      message: `two columns are called ${quoted(headings[column] ?? "")}`,
      remedy: "Remove or rename one of them.",
    }));
}

function faultsOf({ line, fields }: TableRecord, { headings }: Sheet, { ids, names }: Layout): Problem[] {
  const fault = (message: string, remedy: string): Problem[] => [{ line, message, remedy }];
  const [ownIds = [], ownNames = []] = [ids, names].map((all) => all.flatMap((column) => fields[column] || []));
  if (fields.slice(headings.length).some(Boolean))
    return fault(
      `this row has ${fields.length} fields, and there are ${headings.length} headings`,
      'Put a field that holds the separator between quotation marks, as in "Doe, Jane".',
    );
  const rounded = ownIds.find((id) => SCIENTIFIC.test(id));
  if (rounded)
    return fault(
      `a spreadsheet has rounded this id to ${quoted(rounded)}`,
      "Use the file as it was exported, or format the column as text and fill it in again.",
    );
  const junk = [...ownIds, ...ownNames].find((field) => FAILED_FORMULA.test(field));
  if (junk) return fault(`${quoted(junk)} is what a spreadsheet shows for a failed formula`, "Fill in the value.");
  if ([ownIds, ownNames].some((fields) => SUMMARY.test(squash(fields.join("")))))
    return fault("this row seems to sum up the others", "Remove it.");
  const runaway = [...ownIds, ...ownNames].find((field) => field.includes("\n") || field.length > MAX_FIELD_LENGTH);
  if (runaway)
    return fault(
      `${quoted(runaway)} is longer than one line or ${MAX_FIELD_LENGTH} characters`,
      "Shorten it, or look for a stray quotation mark.",
    );
  const remedy = "Fill it in, or remove the row if it is no student.";
  if (ids.length > 0 && !ownIds.some((id) => bareId(id))) return fault("this row has no id", remedy);
  return names.length > 0 && ownNames.length === 0 ? fault("this row has no name", remedy) : [];
}

/** Without the mark that keeps it text in a spreadsheet, or the fraction that it got as a number. A dash is no id. */
function bareId(written: string): string {
  if (squash(written) === "") return "";
  return written.replace(/^[#']/, "").replace(/^(\d+)[.,]00?$/, "$1");
}

function personOf(record: TableRecord, { ids, names, details }: Layout): Person {
  const own = ids.flatMap((column) => bareId(record.fields[column] ?? "") || []);
  const [first = "", ...rest] = names.flatMap((column) => record.fields[column]?.replace(/\s+/g, " ") || []);
  // A column "name" beside the first names may hold the whole name after all.
  const isWhole = rest.length === 1 && rest[0]?.split(/[\s,]+/).includes(first) && rest[0] !== first;
  const name = (isWhole ? rest : [first, ...rest]).join(" ") || (own[0] ?? "");
  const person = { id: own[0] ?? name, name, ...details?.(record) };
  return { ...person, aliases: [...new Set(own)].filter((alias) => alias !== person.id) };
}

function duplicates(people: Person[], { ids, records }: Layout): Problem[] {
  const seen = new Map<string, number>();
  return people.flatMap(({ id }, index) => {
    const line = records[index]?.line ?? 1;
    const earlier = seen.get(id.toLowerCase());
    seen.set(id.toLowerCase(), earlier ?? line);
    const remedy = `Remove one of the rows, or ${ids.length > 0 ? "correct the id" : 'add a column "id"'}.`;
    return earlier === undefined ? [] : [{ line, message: `${quoted(id)} is also on line ${earlier}`, remedy }];
  });
}
