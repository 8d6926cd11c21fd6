import type { FastifyInstance, FastifyRequest } from "fastify";
import * as v from "valibot";
import { classPage } from "../../../class/insight/page.ts";
import { SORT_SCRIPT } from "../../../class/insight/table.ts";
import { STAFF_WORDS } from "../../../messages/staff.ts";
import { openBook, regradeChanges } from "../../course/book.ts";
import { openExercise } from "../../course/desk.ts";
import { overviewOf } from "../../course/insight.ts";
import { reportOn } from "../../course/outcome.ts";
import { Refusal } from "../../course/refusal.ts";
import { dossierOf, resume } from "../../course/site.ts";
import { warningsOf } from "../../course/warnings.ts";
import type { Receipt } from "../../data/submissions.ts";
import { studentPath } from "../../pages/staff/frame.ts";
import { gradesPage, SORT_SCRIPT_PATH } from "../../pages/staff/grades.ts";
import { regradePage } from "../../pages/staff/regrade.ts";
import { userOf } from "../access.ts";
import { HTML, idIn, languageOf, parsed, restOf, sendDocument, visitOf, type Context } from "../visits.ts";
import { downloadsOf, uploadRemarks } from "./downloads.ts";

const REFRESH_SECONDS = 2;

export function addGrades(app: FastifyInstance, context: Context): void {
  const { site } = context;
  const { catalogue, submissions } = site;
  const receiptIn = (request: FastifyRequest): Receipt => {
    const receipt = submissions.byId(idIn(request));
    if (!receipt) throw new Refusal("not-found", (words) => words.noPage);
    return receipt;
  };

  app.get("/staff", async (_, reply) => {
    const visit = visitOf(context, reply);
    const { exercises } = catalogue;
    const warnings = warningsOf(site, STAFF_WORDS[visit.language]);
    const book = await openBook(site);
    const view = { book, exercises, warnings, downloads: downloadsOf(site), upload: uploadRemarks(site, book) };
    return reply.type(HTML).send(gradesPage(visit, view));
  });

  app.get(SORT_SCRIPT_PATH, async (_, reply) => reply.type("text/javascript; charset=utf-8").send(SORT_SCRIPT));

  // The test student's cookie would otherwise decide, and that student may not see every exercise.
  app.get("/staff/open/*", async (request, reply) => {
    const { id } = openExercise(site, userOf(request), restOf(request));
    context.access.endTrial(reply);
    return reply.redirect(`/exercises/${encodeURIComponent(id)}`, 303);
  });

  app.get("/staff/exercises/*", async (request, reply) => {
    const exercise = openExercise(site, userOf(request), restOf(request));
    const language = languageOf(context, request);
    const book = await openBook(site, exercise);
    const overview = await overviewOf(site, book, language);
    overview.attention.push(...(uploadRemarks(site, book) ?? []));
    const downloads = downloadsOf(site).map((name): [string, string] => [
      `/staff/${name}?exercise=${encodeURIComponent(exercise.id)}`,
      name,
    ]);
    const page = classPage({
      ...overview,
      links: [...downloads, ["/staff", STAFF_WORDS[language].back]],
      studentHref: ({ key }) => studentPath(key),
    });
    return sendDocument(reply, page, { isSandboxed: false });
  });

  app.get("/staff/submissions/:id.html", async (request, reply) => {
    const receipt = receiptIn(request);
    const [user, exercise] = [site.users.byId(receipt.user), catalogue.byId(receipt.exercise)];
    const dossier = user && exercise && dossierOf(site, user, exercise);
    return sendDocument(reply, await reportOn(site, receipt, dossier, "html", { audience: "staff", colour: false }), {
      isSandboxed: true,
    });
  });

  // A report lists only the files that were graded, and a fault has no report.
  app.get("/staff/submissions/:id.txt", async (request, reply) => {
    const files = Object.entries(submissions.work(receiptIn(request).id, "files"));
    return reply
      .type("text/plain; charset=utf-8")
      .send(files.map(([path, text]) => `// ---- ${path}\n${text}`).join("\n\n"));
  });

  app.get("/staff/regrade", async (_, reply) => {
    const left = site.turns.regrading;
    if (left > 0) reply.header("refresh", REFRESH_SECONDS);
    const changes = left > 0 ? undefined : await regradeChanges(site);
    return reply.type(HTML).send(regradePage(visitOf(context, reply), catalogue.exercises, left, changes));
  });

  app.post("/staff/regrade", async (request, reply) => {
    const { exercise } = parsed(v.object({ exercise: v.optional(v.string(), "") }), request.body ?? {});
    const chosen = exercise === "" ? catalogue.exercises : [openExercise(site, userOf(request), exercise)];
    submissions.markForRegrade(chosen.map(({ id }) => id));
    resume(site);
    return reply.redirect("/staff/regrade", 303);
  });
}
