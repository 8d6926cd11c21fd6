import { groupBy } from "../../base/group-by.ts";
import { localise, localiseAll, type Language } from "../../base/language.ts";
import { CLASS_WORDS, type ClassWords } from "../../messages/class.ts";
import { escapeMarkup } from "../../report/html/escape.ts";
import { shownStatusOf } from "../gradebook/csv.ts";
import type { Course } from "../gradebook/exercises.ts";
import { reportOf, totalOf, type Cell, type Row } from "../gradebook/rows.ts";
import { rawOf, rawTotalOf } from "../gradebook/standing.ts";
import { reportLink, text } from "./markup.ts";

/** Sorts the table by the column whose heading is pressed. Cells without a number come first. */
export const SORT_SCRIPT = `
const table = document.getElementById("students");
const headings = [...table.tHead.rows[0].cells];
const { compare } = new Intl.Collator(undefined, { numeric: true });
headings.forEach((heading, column) => heading.querySelector("button").addEventListener("click", () => {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const read = (value) => parseFloat(value.replace(",", "."));
  const number = (value) => (Number.isNaN(read(value)) ? -1 : read(value));
  const order = heading.classList.contains("number") ? (a, b) => number(a) - number(b) : compare;
  const rows = [...table.tBodies[0].rows].map((row) => [row.cells[column].textContent, row]);
  table.tBodies[0].append(...rows.sort(([a], [b]) => sign * order(a, b)).map(([, row]) => row));
}));
`;

/** A row for each student, with a column for each tab, or in a course for each exercise. */
export function studentTable(
  rows: Row[],
  course: Course,
  language: Language,
  studentHref: ((row: Row) => string) | undefined,
): string {
  const { exercises, isCourse } = course;
  const words = CLASS_WORDS[language];
  const tabs = exercises[0]?.plan.tabs ?? [];
  const parts = isCourse ? exercises.map(({ id }) => id) : tabs.map(({ name }) => localise(name, language));
  const showsRaw = rows.some(({ cells }) => cells.some(({ late, adjustment }) => late || adjustment));
  const heading = (label: string, attribute = ""): string =>
    `<th scope="col"${attribute}><button type="button">${text(label)}</button></th>`;
  const notes = rows.map((row) => notesOf(row, course, language));
  const showsNotes = notes.some(Boolean);
  const totals = [words.table.score, ...(showsRaw ? [words.table.raw] : [])];
  const head = [
    heading(words.table.student, ' aria-sort="ascending"'),
    heading(words.table.status),
    ...totals.map((label) => heading(label, ' class="number"')),
    // Before the parts, of which there can be more than fit.
    ...(showsNotes ? [heading(words.table.note)] : []),
    ...parts.map((label) => heading(label, ' class="number part"')),
  ];
  const written = (points: number | undefined): string => (points === undefined ? "" : words.points(points));
  const body = rows.map((row, index) => {
    const { name, id, cells } = row;
    const [first] = cells as [Cell];
    const status = shownStatusOf(row);
    const who = studentHref
      ? `<a href="${escapeMarkup(studentHref(row))}">${text(name)}</a>`
      : linkTo(isCourse ? undefined : first, name);
    const total = numberCells([`<b>${written(totalOf(row))}</b>`, ...(showsRaw ? [written(rawTotalOf(row))] : [])]);
    const note = showsNotes ? `<td class="remark">${text(notes[index] ?? "", 1000)}</td>` : "";
    const points = numberCells(
      isCourse
        ? cells.map((cell) => exerciseScore(cell, words))
        : tabs.map((_, tab) => written(first.graded?.tabs[tab]?.earned)),
    );
    const style =
      status === "correct" ? "good" : cells.some((cell) => cell.graded && cell.status === status) ? "bad" : "warn";
    return `<tr><th scope="row">${who}${id === name ? "" : ` <small class="muted">${text(id)}</small>`}</th><td class="${style}">${words.status[status]}</td>${total}${note}${points}</tr>`;
  });
  return `<div class="card scroll" role="region" aria-label="${words.table.title}" tabindex="0"><table id="students"><thead><tr>${head.join("")}</tr></thead><tbody>\n${body.join("\n")}\n</tbody></table></div>`;
}

function numberCells(contents: string[]): string {
  return contents.map((content) => `<td class="number">${content}</td>`).join("");
}

function linkTo(cell: Cell | undefined, label: string): string {
  const report = cell && reportOf(cell);
  return report ? reportLink(report, label) : text(label);
}

function exerciseScore(cell: Cell, words: ClassWords): string {
  const { earned, graded, adjustment, status } = cell;
  const hasScore = earned !== undefined && (graded || adjustment?.score !== undefined);
  const raw = rawOf(cell);
  const before =
    raw === undefined || raw === earned ? "" : ` <small class="muted">(${words.table.rawWas(raw)})</small>`;
  return linkTo(cell, hasScore ? words.points(earned) : words.status[status]) + before;
}

/** A note that holds for every exercise is given once. */
function notesOf({ cells }: Row, { exercises }: Course, language: Language): string {
  const noted = cells.flatMap((cell, index) =>
    [...localiseAll(cell.notes, language), ...commentOn(cell, language)].map((note) => ({
      note: note.replace(/(?<!\.)\.$/, ""),
      exercise: exercises[index]?.id,
    })),
  );
  const placed = [...groupBy(noted, ({ note }) => note)].map(([note, same]) => ({
    note,
    place: same.length === cells.length ? "" : `${same.map(({ exercise }) => exercise).join(", ")}: `,
  }));
  return [...groupBy(placed, ({ place }) => place)]
    .map(([place, same]) => place + same.map(({ note }) => note).join(". "))
    .join(". ");
}

function commentOn({ adjustment }: Cell, language: Language): string[] {
  return adjustment?.comment ? [`${CLASS_WORDS[language].table.comment}: ${adjustment.comment}`] : [];
}
