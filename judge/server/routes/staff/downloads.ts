import { createReadStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { FastifyInstance } from "fastify";
import * as v from "valibot";
import type { Language } from "../../../base/language.ts";
import { gradesCsv } from "../../../class/gradebook/csv.ts";
import { standingOf } from "../../../class/gradebook/standing.ts";
import { pageWithoutWork } from "../../../class/grading/reports.ts";
import { writeFeedback, type ReportOf } from "../../../class/roster/feedback.ts";
import type { Roster } from "../../../class/roster/roster.ts";
import { uploadCsv } from "../../../class/roster/upload.ts";
import { similarityCsv } from "../../../class/similarity/csv.ts";
import { render } from "../../../report/formats.ts";
import { openBook, type Book } from "../../course/book.ts";
import { openExercise } from "../../course/desk.ts";
import { rosterOf } from "../../course/enrolment.ts";
import { pairsIn } from "../../course/insight.ts";
import type { Site } from "../../course/site.ts";
import { userOf } from "../access.ts";
import { languageOf, parsed, type Context } from "../visits.ts";
import { mistake } from "./students.ts";

type Maker = (site: Site, book: Book, language: Language) => string | Promise<string | NodeJS.ReadableStream>;

/** The files of a batch. */
const DOWNLOADS: Record<string, { make: Maker; needsRoster?: true }> = {
  "grades.csv": { make: (_, { rows, course }, language) => gradesCsv(rows, course, language) },
  "upload.csv": {
    make: (site, { rows, course }) => uploadCsv(requireRoster(site), rows, course).text,
    needsRoster: true,
  },
  "feedback.zip": { make: feedbackZip, needsRoster: true },
  "similarity.csv": { make: async (site, book) => similarityCsv(await pairsIn(site, book), book.course) },
};

export function downloadsOf(site: Site): string[] {
  const hasRoster = rosterOf(site) !== undefined;
  return Object.keys(DOWNLOADS).filter((name) => hasRoster || !DOWNLOADS[name]?.needsRoster);
}

/** What importing upload.csv does on the roster's platform. Undefined without a roster. */
export function uploadRemarks(site: Site, { rows, course }: Book): string[] | undefined {
  const roster = rosterOf(site);
  return roster && (roster.platform === "plain" ? [] : uploadCsv(roster, rows, course).remarks);
}

/** Of the whole course, or with `?exercise=` of one. */
export function addDownloads(app: FastifyInstance, context: Context): void {
  const { site } = context;
  for (const [name, { make }] of Object.entries(DOWNLOADS)) {
    app.get(`/staff/${name}`, async (request, reply) => {
      const { exercise } = parsed(v.object({ exercise: v.optional(v.string()) }), request.query);
      const book = await openBook(
        site,
        exercise === undefined ? undefined : openExercise(site, userOf(request), exercise),
      );
      const content = await make(site, book, languageOf(context, request));
      const type = name.endsWith(".zip") ? "application/zip" : "text/csv; charset=utf-8";
      return reply.header("content-disposition", `attachment; filename="${name}"`).type(type).send(content);
    });
  }
}

function requireRoster(site: Site): Roster {
  const roster = rosterOf(site);
  if (!roster) throw mistake((words) => words.roster.needed);
  return roster;
}

async function feedbackZip(site: Site, { rows, course }: Book): Promise<NodeJS.ReadableStream> {
  const roster = requireRoster(site);
  const reportOf: ReportOf = (cell, { name }, column) => {
    const standing = standingOf(name, cell);
    const result = cell.graded && site.results.result(cell.graded.key);
    if (result) return render(result, "html", { audience: "student", colour: false, standing });
    const exercise = course.exercises[column];
    return exercise && cell.adjustment && pageWithoutWork(exercise, standing, site.settings.language);
  };
  const folder = await mkdtemp(join(tmpdir(), "assay-feedback-"));
  const tidy = (): Promise<void> => rm(folder, { recursive: true, force: true }).catch(() => undefined);
  try {
    await writeFeedback(join(folder, "feedback.zip"), roster, rows, course, reportOf);
    return createReadStream(join(folder, "feedback.zip")).on("close", tidy);
  } catch (error) {
    await tidy();
    throw error;
  }
}
