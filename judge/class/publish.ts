import { join } from "node:path";
import type { Localised } from "../base/language.ts";
import { Toolchain } from "../run/toolchain.ts";
import { copyLine, leftOutLine, unsettledLines, unworkedLines } from "./attention.ts";
import type { Enrolment } from "./enrol.ts";
import { changesOf, scoresOf } from "./gradebook/changes.ts";
import { bytesOf } from "./gradebook/copies.ts";
import { gradesCsv } from "./gradebook/csv.ts";
import { reportOf, type Cell } from "./gradebook/rows.ts";
import { FEEDBACK, GRADES, INDEX, SIMILARITY, UPLOAD } from "./gradebook/store.ts";
import type { Batch } from "./grading/batch.ts";
import { study, type Findings } from "./insight/findings.ts";
import { classPage, type Overview } from "./insight/page.ts";
import type { Roster } from "./roster/read.ts";
import { uploadCsv } from "./roster/upload.ts";
import { similarityCsv } from "./similarity/csv.ts";
import { findPairs, type Pair } from "./similarity/pairs.ts";

export interface Published extends Overview {
  /** For the terminal, about what goes back to the platform. */
  remarks: string[];
}

/** Writes the grades, what goes to the platform and the page for staff, and tidies the folder. */
export async function publish(
  batch: Batch,
  enrolment: Enrolment,
  leftOut: Localised[],
  warning: string | undefined,
): Promise<Published> {
  const { rows, course, store, settings } = batch;
  // First, so that no failure leaves them beside newer grades.
  for (const name of [UPLOAD, FEEDBACK]) store.retire(name, enrolment.roster !== undefined);
  await store.writeSheet(GRADES, gradesCsv(rows, course, settings.language));
  const remarks = enrolment.roster ? await handBack(batch, enrolment.roster) : [];
  const findings = await studyAll(batch);
  const pairs: Pair[][] = [];
  for (const [column, exercise] of course.exercises.entries())
    pairs.push(await findPairs(rows, exercise, column, store, { taken: batch.prints.byKey }));
  await store.writeSheet(SIMILARITY, similarityCsv(pairs, course));
  const scores = scoresOf(rows, course);
  const changes = changesOf(rows, store.earlierScores, scores);
  const attention = [
    ...store.copies.map(copyLine),
    ...enrolment.attention,
    ...unworkedLines(rows, course),
    ...unsettledLines(rows, course),
    ...leftOut.map(leftOutLine),
  ];
  const links = enrolment.sheets.map((name): [string, string] => [name, name]);
  const overview = { course, settings, rows, findings, changes, attention, warning, pairs, links };
  store.write(INDEX, classPage(overview));
  const reports = rows.flatMap(({ cells }) => cells.flatMap((cell) => reportOf(cell) ?? []));
  store.finish(new Set(reports), batch.keys, scores, batch.baselines.digests);
  return { ...overview, remarks };
}

async function handBack({ rows, course, store }: Batch, roster: Roster): Promise<string[]> {
  const { text, remarks } = uploadCsv(roster, rows, course);
  await store.writeSheet(UPLOAD, text);
  const htmlOf = (cell: Cell): Buffer | undefined => {
    const report = reportOf(cell);
    return report === undefined ? undefined : bytesOf(join(store.folder, `${report}.html`));
  };
  const { writeFeedback } = await import("./roster/feedback.ts");
  await store.writeSheet(FEEDBACK, async (file) =>
    remarks.push(...(await writeFeedback(file, roster, rows, course, htmlOf))),
  );
  return remarks;
}

async function studyAll({ rows, course, store, settings }: Batch): Promise<Findings[]> {
  const findings: Findings[] = [];
  // Only the reference runs here. With a queue, this machine need not have the isolation that the batch asks for.
  const toolchain = new Toolchain(settings.isolation === "node" ? "node" : "auto");
  try {
    for (const [column, exercise] of course.exercises.entries())
      findings.push(await study(rows, exercise, column, store, toolchain));
  } finally {
    toolchain.close();
  }
  return findings;
}
