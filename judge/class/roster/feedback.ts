import { createWriteStream, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { fileProblem, InputError } from "../../base/problem.ts";
import { counted } from "../../messages/counted.ts";
import type { Course } from "../gradebook/exercises.ts";
import { fileNames } from "../gradebook/report-names.ts";
import type { Cell, Row } from "../gradebook/rows.ts";
import { addressOf } from "./addresses.ts";
import { quotedList } from "./quoted.ts";
import type { Roster } from "./roster.ts";

type Report = string | Buffer | undefined;

/** The HTML of a cell's report, or undefined where there is none. It is asked for one at a time. */
export type ReportOf = (cell: Cell, row: Row, exercise: number) => Report | Promise<Report>;

/** Local time, which is what a zip holds. Thus the bytes depend neither on the day nor on the zone. */
const STAMP = { mtime: new Date(2000, 0, 1), forceDosTimestamp: true };

const CANVAS_RENAMES =
  "Canvas gives each report in feedback.zip the name of the student's own file. Tell them to save it as .html.";

/** Writes the reports under the names that the platform's bulk upload needs. Gives sentences for the terminal. */
export async function writeFeedback(
  file: string,
  roster: Roster,
  rows: Row[],
  course: Course,
  reportOf: ReportOf,
): Promise<string[]> {
  const names = fileNames(course.exercises.map(({ id }) => ({ name: id, key: id }))).map((name) =>
    course.isCourse ? `report-${name.replaceAll("_", "-")}.html` : "report.html",
  );
  const folders = fileNames(rows);
  // A team's folder from Moodle carries the team's number, which may also be some participant's.
  const mayBeTeams = !rows.some(({ person, downloaded }) => person !== undefined && downloaded);
  const addresses = rows.map((row) =>
    row.cells.map((cell) =>
      mayBeTeams && row.downloaded?.platform === "moodle" ? undefined : addressOf(row, cell, roster),
    ),
  );
  const isForPlatform = addresses.some((own) => own.some(Boolean));
  // Staff settle unmatched work by adjusting its author's row, which that work's own report knows nothing of.
  const mayBeOverruled = rows.some(({ doubt, cells }) => doubt && cells.some(({ adjustment }) => adjustment));
  const [unreached, heldBack] = [new Set<Row>(), new Set<Row>()];
  async function* entries(): AsyncGenerator<[string, string | Buffer]> {
    for (const [index, row] of rows.entries()) {
      for (const [exercise, cell] of row.cells.entries()) {
        const report = await reportOf(cell, row, exercise);
        const address = isForPlatform ? addresses[index]?.[exercise] : `${folders[index]}/`;
        if (report === undefined) continue;
        if (isForPlatform && mayBeOverruled && row.person === undefined) heldBack.add(row);
        else if (address === undefined) unreached.add(row);
        else yield [`${address.replaceAll("\\", "")}${names[exercise]}`, report];
      }
    }
  }
  await writeZip(file, entries());
  if (!isForPlatform)
    return ["feedback.zip has a folder for each student. No platform's ids are known, so it is not for a bulk upload."];
  const missed = `${counted(unreached.size, "student")}, for lack of a submission that is known to be theirs`;
  const who = (some: Set<Row>): string => quotedList([...some].map(({ name }) => name));
  return [
    ...(unreached.size > 0 ? [`feedback.zip lacks the report of ${missed}: ${who(unreached)}.`] : []),
    ...(heldBack.size > 0
      ? [
          `feedback.zip leaves out work that matches nobody, as an adjustment may overrule its report: ${who(heldBack)}.`,
        ]
      : []),
    ...(rows.some(({ downloaded }) => downloaded?.platform === "canvas") ? [CANVAS_RENAMES] : []),
  ];
}

/** Holds one entry in memory at a time, and replaces the file in one step. */
async function writeZip(file: string, entries: AsyncIterable<[string, string | Buffer]>): Promise<void> {
  const draft = `${file}.${process.pid}.tmp`;
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  zip.on("error", (error: Error) => output.destroy(error));
  let written: Promise<void> | undefined;
  try {
    mkdirSync(dirname(file), { recursive: true });
    written = pipeline(output, createWriteStream(draft));
    const failure = new Promise<never>((_, reject) => void written?.catch(reject));
    failure.catch(() => {});
    for await (const [name, content] of entries) {
      const stream = Readable.from([Buffer.from(content)]);
      zip.addReadStream(stream, name, STAMP);
      await Promise.race([new Promise((resolve) => stream.once("end", resolve)), failure]);
    }
    zip.end();
    await written;
    renameSync(draft, file);
  } catch (error) {
    output.destroy();
    await written?.catch(() => {});
    if (written) rmSync(draft, { force: true });
    throw error instanceof Error && "syscall" in error ? new InputError(fileProblem(file, error)) : error;
  }
}
