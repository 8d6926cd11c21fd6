import { groupBy } from "../../base/group-by.ts";
import { localise, localiseAll, type Language } from "../../base/language.ts";
import { statusOf } from "../gradebook/csv.ts";
import type { Course } from "../gradebook/exercises.ts";
import { totalOf, type Cell, type Row } from "../gradebook/rows.ts";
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
  const number = (value) => (Number.isNaN(parseFloat(value)) ? -1 : parseFloat(value));
  const order = heading.classList.contains("number") ? (a, b) => number(a) - number(b) : compare;
  const rows = [...table.tBodies[0].rows].map((row) => [row.cells[column].textContent, row]);
  table.tBodies[0].append(...rows.sort(([a], [b]) => sign * order(a, b)).map(([, row]) => row));
}));
`;

/** A row for each student, with a column for each tab, or in a course for each exercise. */
export function studentTable(rows: Row[], { exercises, isCourse }: Course, language: Language): string {
  const tabs = exercises[0]?.plan.tabs ?? [];
  const parts = isCourse ? exercises.map(({ id }) => id) : tabs.map(({ name }) => localise(name, language));
  const heading = (label: string, attribute = ""): string =>
    `<th scope="col"${attribute}><button type="button">${text(label)}</button></th>`;
  const head = [
    heading("Student", ' aria-sort="ascending"'),
    heading("Status"),
    ...["Score", ...parts].map((label) => heading(label, ' class="number"')),
    heading("Note"),
  ];
  const body = rows.map((row) => {
    const { name, id, cells } = row;
    const [first] = cells as [Cell];
    const status = statusOf(row);
    const total = totalOf(row);
    const who = !isCourse && first.graded ? reportLink(first.graded.report, name) : text(name);
    const points = isCourse
      ? cells.map((cell) => (cell.graded ? reportLink(cell.graded.report, String(cell.earned)) : cell.status))
      : tabs.map((_, index) => first.graded?.tabs[index]?.earned ?? "");
    const noted = cells.flatMap((cell, index) =>
      localiseAll(cell.notes, language).map((note) => ({ note, exercise: exercises[index]?.id })),
    );
    const notes = [...groupBy(noted, ({ note }) => note)].map(([note, same]) =>
      same.length === cells.length ? note : `${same.map(({ exercise }) => exercise).join(", ")}: ${note}`,
    );
    const style =
      status === "correct" ? "good" : cells.some((cell) => cell.graded && cell.status === status) ? "bad" : "warn";
    return `<tr><th scope="row">${who}${id === name ? "" : ` <small class="muted">${text(id)}</small>`}</th><td class="${style}">${status}</td><td class="number"><b>${total ?? ""}</b></td>${points.map((point) => `<td class="number">${point}</td>`).join("")}<td class="remark">${text(notes.join(". "), 1000)}</td></tr>`;
  });
  return `<div class="card scroll" role="region" aria-label="Students" tabindex="0"><table id="students"><thead><tr>${head.join("")}</tr></thead><tbody>\n${body.join("\n")}\n</tbody></table></div>`;
}
