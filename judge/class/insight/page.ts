import { localise, localiseAll, type Localised } from "../../base/language.ts";
import { CLASS_WORDS, type ClassWords } from "../../messages/class.ts";
import { escapeMarkup } from "../../report/html/escape.ts";
import { page } from "../../report/html/page.ts";
import { REPORT_STYLES } from "../../report/html/styles.ts";
import type { Change } from "../gradebook/changes.ts";
import { statusOf } from "../gradebook/csv.ts";
import { pointsOf, type Course } from "../gradebook/exercises.ts";
import { enrolled, sum, type Row } from "../gradebook/rows.ts";
import { GRADES } from "../gradebook/store.ts";
import type { Settings } from "../grading/batch.ts";
import type { Pair } from "../similarity/pairs.ts";
import type { Findings } from "./findings.ts";
import { groupSections } from "./groups.ts";
import { histogram, spreadOf, type Spread } from "./histogram.ts";
import { text } from "./markup.ts";
import { pairSection } from "./pairs.ts";
import { failureRates } from "./rates.ts";
import { CLASS_STYLES } from "./styles.ts";
import { SORT_SCRIPT, studentTable } from "./table.ts";

const MAX_OPEN_LIST = 5;

export interface Overview {
  course: Course;
  settings: Settings;
  rows: Row[];
  findings: Findings[];
  changes: Change[];
  /** What needs the instructor's own eyes. */
  attention: Localised[];
  /** About the run as a whole. */
  warning?: string | undefined;
  /** A list for each exercise. */
  pairs?: Pair[][] | undefined;
  /** The downloads. By default only the grades. */
  links?: [href: string, label: string][] | undefined;
  /** Where a name in the table leads. By default to the report, if there is only one. */
  studentHref?: ((row: Row) => string) | undefined;
}

/** The page for staff. It shows what is in hidden tabs. */
export function classPage(overview: Overview): string {
  const { course, settings, rows, findings, changes, attention, warning, pairs, studentHref } = overview;
  const { language, seed } = settings;
  const words = CLASS_WORDS[language];
  const titleOf = ({ exercise }: Findings): string => localise(exercise.plan.title, language);
  const courseTitle = localise(course.schedule.title ?? "", language);
  const title = course.isCourse ? courseTitle || words.exercises(findings.length) : findings.map(titleOf).join();
  const possible = pointsOf(course.exercises);
  const spread = spreadOf(enrolled(rows));
  const heading = course.isCourse ? "h3" : "h2";
  const exercises = findings.map((each, index) => {
    const body = `${groupSections(each, language, heading)}\n<${heading}>${words.rates.title}</${heading}>\n${failureRates(each, language)}`;
    const name = course.isCourse ? `<h2 class="exercise">${text(titleOf(each))}</h2>` : "";
    return `<section id="exercise-${index + 1}">${name}\n${body}</section>`;
  });
  const links = [
    ["#class", words.table.title],
    ...findings.map((each, index) => [`#exercise-${index + 1}`, course.isCourse ? titleOf(each) : words.groups.title]),
    ...(pairs ? [["#similar", words.pairs.title]] : []),
    ...(overview.links ?? [[GRADES, GRADES]]),
  ];
  const score = (points: number | null): string => (points === null ? words.noGrade : words.points(points));
  const changed = changes.map(({ student, exercise, before, after }) => {
    return `${student}${exercise && `, ${exercise}`}: ${words.change(score(before), score(after))}`;
  });
  const body = `<header class="card"><h1>${text(title)}</h1>${courseTitle && !course.isCourse ? `<p class="course muted">${text(courseTitle)}</p>` : ""}
${facts(rows, spread, possible, words)}
<nav><ul>${links.map(([href = "", label = ""]) => `<li><a href="${escapeMarkup(href)}">${text(label)}</a></li>`).join("")}</ul></nav></header>
<main>
${warning ? `<p class="card attention"><b>${words.warning}:</b> ${text(warning.replace(/\n\s*/g, ". "), 1000)}</p>\n` : ""}${list(words.attention, localiseAll(attention, language))}${list(words.changes, changed)}
${histogram(spread, possible, words)}
<h2 id="class">${words.table.title}</h2>
${studentTable(rows, course, language, studentHref)}
${exercises.join("\n")}
${pairs ? `<section id="similar"><h2${course.isCourse ? ' class="exercise"' : ""}>${words.pairs.title}</h2>\n${pairSection(pairs, course, language)}</section>` : ""}
</main>
<footer class="muted">${words.footer(spread.scores.length, seed)}</footer>`;
  return page({ language, title: words.title(title), styles: REPORT_STYLES + CLASS_STYLES, body, script: SORT_SCRIPT });
}

function facts(rows: Row[], spread: Spread, possible: number, { facts: words, points: written }: ClassWords): string {
  const students = enrolled(rows);
  const sorted = spread.scores.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const mean = (points: number[]): string =>
    points.length === 0
      ? words.none
      : `${written(Number((sum(points) / points.length).toFixed(2)))}/${written(possible)}`;
  const all = [
    [words.students, students.length],
    [words.correct, students.filter((row) => statusOf(row) === "correct").length],
    [words.missing, spread.missing],
    ...(spread.ungraded > 0 ? [[words.ungraded, spread.ungraded]] : []),
    ...(students.length < rows.length ? [[words.strays, rows.length - students.length]] : []),
    [words.mean, mean(sorted)],
    [words.median, mean(sorted.slice(Math.floor(middle), Math.ceil(middle) + 1))],
  ];
  return `<dl class="facts">${all.map(([label, value]) => `<div><dt>${label}</dt><dd>${value}</dd></div>`).join("")}</dl>`;
}

function list(title: string, lines: string[]): string {
  if (lines.length === 0) return "";
  const items = lines.map((line) => `<li>${text(line, 1000)}</li>`).join("");
  return `<details class="card attention"${lines.length <= MAX_OPEN_LIST ? " open" : ""}><summary><b>${title}</b> (${lines.length})</summary><ul>${items}</ul></details>\n`;
}
