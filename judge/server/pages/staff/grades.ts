import { localise } from "../../../base/language.ts";
import { CLASS_STYLES } from "../../../class/insight/styles.ts";
import { studentTable } from "../../../class/insight/table.ts";
import { STAFF_WORDS } from "../../../messages/staff.ts";
import type { Visit } from "../../contract/views.ts";
import type { Book } from "../../course/book.ts";
import type { Offer } from "../../course/catalogue.ts";
import type { Warning } from "../../course/warnings.ts";
import { textMarkup, timeMarkup } from "../layout.ts";
import { hint, staffPage, studentPath, table } from "./frame.ts";

export const SORT_SCRIPT_PATH = "/staff/sort.js";

export interface GradesView {
  book: Book;
  /** Those that do not count too. */
  exercises: Offer[];
  warnings: Warning[];
  downloads: string[];
  /** What upload.csv will do. Absent without a roster. */
  upload: string[] | undefined;
}

export function gradesPage(visit: Visit, { book, exercises, warnings, downloads, upload }: GradesView): string {
  const words = STAFF_WORDS[visit.language];
  const roster = `<p class="notice">${words.noRoster} <a href="/staff/students">${words.roster.upload}</a></p>`;
  const body = [
    ...warnings.map((warning) => warningMarkup(visit, warning)),
    upload ? "" : roster,
    `<p class="row">${downloads.map((name) => `<a class="button" href="/staff/${name}">${name}</a>`).join("")}</p>`,
    hint([words.ofOneExercise, ...(upload ?? [])].join(" ")),
    `<h2>${words.exercises}</h2>`,
    table(
      [words.exercise, words.deadline, words.handedIn, words.correct, ""],
      exercises.map((exercise) => exerciseRow(visit, exercise, book)),
      [2, 3],
    ),
    `<h2>${words.students}</h2>`,
    studentTable(book.rows, book.course, visit.language, ({ key }) => studentPath(key)),
    `<script src="${SORT_SCRIPT_PATH}"></script>`,
  ];
  return staffPage(visit, {
    section: "grades",
    body: body.join("\n"),
    styles: `${CLASS_STYLES}main { max-width: 90rem; }`,
  });
}

function warningMarkup({ language }: Visit, { text, detail, isRegradable }: Warning): string {
  const remedy = isRegradable ? ` <a href="/staff/regrade">${STAFF_WORDS[language].regrade.start}</a>` : "";
  return `<div class="notice warn">${textMarkup(text)}${remedy}${detail ? `<pre>${textMarkup(detail)}</pre>` : ""}</div>`;
}

function exerciseRow(visit: Visit, exercise: Offer, { course, rows }: Book): string[] {
  const words = STAFF_WORDS[visit.language];
  const column = course.exercises.indexOf(exercise);
  const cells = rows.flatMap((row) => row.cells[column] ?? []);
  const { opens = 0, deadline } = exercise.series ?? {};
  const state = column < 0 ? words.draft : opens > visit.now ? words.notOpen : undefined;
  const path = encodeURIComponent(exercise.id);
  return [
    `<a href="/staff/open/${path}">${textMarkup(localise(exercise.plan.title, visit.language))}</a>${state ? ` <small class="warn">${state}</small>` : ""}`,
    deadline === undefined ? "" : timeMarkup(visit, deadline),
    column < 0 ? "" : `${cells.filter(({ status }) => status !== "missing").length}/${rows.length}`,
    column < 0 ? "" : String(cells.filter(({ status }) => status === "correct").length),
    `<a href="/staff/exercises/${path}">${words.insight}</a>`,
  ];
}
