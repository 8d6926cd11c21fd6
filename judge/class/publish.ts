import { localiseAll } from "../base/language.ts";
import { Toolchain } from "../run/toolchain.ts";
import { changesOf, scoresOf } from "./gradebook/changes.ts";
import { gradesCsv } from "./gradebook/csv.ts";
import type { Course } from "./gradebook/exercises.ts";
import type { Row } from "./gradebook/rows.ts";
import { GRADES, INDEX, type Store } from "./gradebook/store.ts";
import type { Settings } from "./grading/batch.ts";
import { study, type Findings } from "./insight/findings.ts";
import { classPage, type Overview } from "./insight/page.ts";

/** Writes the grades and the page for staff, and tidies the folder. */
export async function publish(
  rows: Row[],
  leftOut: string[],
  course: Course,
  store: Store,
  settings: Settings,
  warning: string | undefined,
): Promise<Overview> {
  store.write(GRADES, gradesCsv(rows, course, settings.language));
  const findings: Findings[] = [];
  // Only the reference runs here. With a queue, this machine need not have the isolation that the batch asks for.
  const toolchain = new Toolchain(settings.isolation === "node" ? "node" : "auto");
  try {
    for (const [column, exercise] of course.exercises.entries()) {
      findings.push(await study(rows, exercise, column, store, toolchain));
    }
  } finally {
    toolchain.close();
  }
  const unsettled = rows.flatMap(({ name, cells }) =>
    cells.flatMap(({ earned, status, notes, isDoubtful }, column) => {
      const exercise = course.isCourse ? `, ${course.exercises[column]?.id}` : "";
      return earned === undefined || isDoubtful
        ? [`${name}${exercise}: ${status}: ${localiseAll(notes, "en").join(". ")}`]
        : [];
    }),
  );
  const scores = scoresOf(rows, course);
  const changes = changesOf(rows, store.earlierScores, scores);
  const attention = [...unsettled, ...leftOut.map((line) => `left out ${line}`)];
  const overview = { course, settings, rows, findings, changes, attention, warning };
  store.write(INDEX, classPage(overview));
  const graded = rows.flatMap(({ cells }) => cells.flatMap((cell) => cell.graded ?? []));
  store.finish(new Set(graded.map(({ report }) => report)), new Set(graded.map(({ key }) => key)), scores);
  return overview;
}
