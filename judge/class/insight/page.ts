import { localise, localiseAll, type Localised } from "../../base/language.ts";
import { counted } from "../../messages/counted.ts";
import { page } from "../../report/html/page.ts";
import { REPORT_STYLES } from "../../report/html/styles.ts";
import { describeChange, type Change } from "../gradebook/changes.ts";
import { statusOf } from "../gradebook/csv.ts";
import { pointsOf, type Course } from "../gradebook/exercises.ts";
import { sum, totalOf, type Row } from "../gradebook/rows.ts";
import { GRADES } from "../gradebook/store.ts";
import type { Settings } from "../grading/batch.ts";
import type { Pair } from "../similarity/pairs.ts";
import { failureRates, histogram } from "./charts.ts";
import type { Findings } from "./findings.ts";
import { groupSections } from "./groups.ts";
import { text } from "./markup.ts";
import { CLASS_STYLES } from "./styles.ts";
import { SORT_SCRIPT, studentTable } from "./table.ts";

const MAX_OPEN_LIST = 10;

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
export function classPage({ course, settings, rows, findings, changes, attention, warning }: Overview): string {
  const { language, seed } = settings;
  const titleOf = ({ exercise }: Findings): string => localise(exercise.plan.title, language);
  const title = course.isCourse ? counted(findings.length, "exercise") : findings.map(titleOf).join();
  const possible = pointsOf(course.exercises);
  const scores = rows.filter(({ cells }) => cells.some(({ graded }) => graded)).flatMap((row) => totalOf(row) ?? []);
  const heading = course.isCourse ? "h3" : "h2";
  const exercises = findings.map((each, index) => {
    const body = `${groupSections(each, language, heading)}\n<${heading}>Failure rates</${heading}>\n${failureRates(each, language)}`;
    const name = course.isCourse ? `<h2 class="exercise">${text(titleOf(each))}</h2>` : "";
    return `<section id="exercise-${index + 1}">${name}\n${body}</section>`;
  });
  const links = [
    ...findings.map((each, index) => [`#exercise-${index + 1}`, course.isCourse ? titleOf(each) : "Mistakes"]),
    ["#students", "Students"],
    [GRADES, GRADES],
  ];
  const body = `<header class="card"><h1>${text(title)}</h1>
${facts(rows, scores, possible)}
<nav><ul>${links.map(([target, label = ""]) => `<li><a href="${target}">${text(label)}</a></li>`).join("")}</ul></nav></header>
<main>
${warning ? `<p class="card attention"><b>Warning:</b> ${text(warning.replace(/\n\s*/g, ". "), 1000)}</p>\n` : ""}${list("To look at yourself", localiseAll(attention, language))}${list("Scores that changed since the last batch", changes.map(describeChange))}
<h2>Scores</h2>
${histogram(scores, possible)}
${exercises.join("\n")}
<h2>Students</h2>
${studentTable(rows, course, language)}
</main>
<footer class="muted">For staff only: this page shows hidden tabs. The histogram, mean and median cover the ${counted(scores.length, "student")} with graded work. Seed ${seed}.</footer>`;
  const styles = REPORT_STYLES + CLASS_STYLES;
  return page({ language: "en", title: `${title}: class results`, styles, body, script: SORT_SCRIPT });
}

function facts(rows: Row[], scores: number[], possible: number): string {
  const sorted = scores.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const mean = (points: number[]): string =>
    points.length === 0 ? "none" : `${Number((sum(points) / points.length).toFixed(2))}/${possible}`;
  const nothing = ({ cells }: Row): boolean => cells.every(({ graded, earned }) => !graded && earned !== undefined);
  const all = {
    Students: rows.length,
    "All correct": rows.filter((row) => statusOf(row) === "correct").length,
    "Missing or empty": rows.filter(nothing).length,
    Mean: mean(sorted),
    Median: mean(sorted.slice(Math.floor(middle), Math.ceil(middle) + 1)),
  };
  const items = Object.entries(all).map(([label, value]) => `<div><dt>${label}</dt><dd>${value}</dd></div>`);
  return `<dl class="facts">${items.join("")}</dl>`;
}

function list(title: string, lines: string[]): string {
  if (lines.length === 0) return "";
  const items = lines.map((line) => `<li>${text(line, 1000)}</li>`).join("");
  return `<details class="card attention"${lines.length <= MAX_OPEN_LIST ? " open" : ""}><summary><b>${title}</b> (${lines.length})</summary><ul>${items}</ul></details>\n`;
}
