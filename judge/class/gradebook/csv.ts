import { stringify } from "csv-stringify/sync";
import { localise, localiseAll, type Language } from "../../base/language.ts";
import { clip, harmless } from "../../base/text.ts";
import { STATUSES } from "../../model/result.ts";
import { pointsOf, type Course, type Exercise } from "./exercises.ts";
import { reportOf, totalOf, type Cell, type Row } from "./rows.ts";
import { rawOf, rawTotalOf } from "./standing.ts";

export type Field = string | number | undefined;
type Column = [header: string, field: (row: Row) => Field];

const MAX_FIELD_LENGTH = 1000;

export function gradesCsv(rows: Row[], { exercises, isCourse }: Course, language: Language): string {
  const possible = pointsOf(exercises);
  const columns: Column[] = [
    ["student", ({ name }) => name],
    ["id", ({ id }) => id],
    ["status", statusOf],
    ["score", totalOf],
    ["possible", () => possible],
    ...exercises.flatMap((exercise, index) => columnsOf(exercise, index, isCourse, language)),
    ["raw score", rawTotalOf],
    ...exercises.flatMap((exercise, index) => standingColumnsOf(exercise, index, isCourse)),
  ];
  const used = new Set<string>();
  const headers = columns.map(([header]) => {
    let unique = header;
    for (let count = 2; used.has(unique); count++) unique = `${header} (${count})`;
    used.add(unique);
    return unique;
  });
  return spreadsheet([headers, ...rows.map((row) => columns.map(([, field]) => field(row)))]);
}

/** A CSV file in which no text is a formula. */
export function spreadsheet(records: Field[][]): string {
  // Excel needs the byte order mark to read UTF-8.
  return stringify(
    records.map((fields) => fields.map((field) => (typeof field === "string" ? asText(field) : field))),
    { bom: true, record_delimiter: "windows", quoted_match: /;/ },
  );
}

function columnMaker(
  { id }: Exercise,
  index: number,
  isCourse: boolean,
): (header: string, field: (cell: Cell) => Field) => Column {
  return (header, field) => [isCourse ? `${id}: ${header}` : header, ({ cells }) => field(cells[index] as Cell)];
}

function columnsOf(exercise: Exercise, index: number, isCourse: boolean, language: Language): Column[] {
  const column = columnMaker(exercise, index, isCourse);
  return [
    ...(isCourse ? [column("status", ({ status }) => status), column("score", ({ earned }) => earned)] : []),
    ...exercise.plan.tabs.map(({ name }, tab) =>
      column(localise(name, language), (cell) => cell.graded?.tabs[tab]?.earned ?? rawOf(cell)),
    ),
    column("note", ({ notes }) => localiseAll(notes, "en").join(". ")),
    column("submission", ({ source }) => source),
    column("report", (cell) => reportOf(cell)?.concat(".html")),
  ];
}

function standingColumnsOf(exercise: Exercise, index: number, isCourse: boolean): Column[] {
  const column = columnMaker(exercise, index, isCourse);
  return [
    ...(isCourse ? [column("raw score", rawOf)] : []),
    column("days late", ({ late }) => late?.days),
    column("comment", ({ adjustment }) => adjustment?.comment),
  ];
}

/** For a course: a reason why there is no grade, or else the worst verdict, or else that something is missing. */
export function statusOf({ cells }: Row): Cell["status"] {
  const ungraded = cells.find(({ earned }) => earned === undefined);
  const worst = STATUSES.findLast((status) => status !== "correct" && cells.some((cell) => cell.status === status));
  return ungraded?.status ?? worst ?? cells.find(({ status }) => status !== "correct")?.status ?? "correct";
}

/** For people to read. In grades.csv, `missing` also stands for work of which only a part is. */
export function shownStatusOf(row: Row): Cell["status"] | "incomplete" {
  const status = statusOf(row);
  return (status === "missing" || status === "empty") && row.cells.some(({ graded }) => graded) ? "incomplete" : status;
}

/** An apostrophe stops a formula, also where a spreadsheet splits on semicolons and so starts a cell after one. */
export function asText(text: string): string {
  return harmless(clip(text, MAX_FIELD_LENGTH).replace(/[\n\t]/g, " ")).replace(
    /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g,
    "$1'",
  );
}
