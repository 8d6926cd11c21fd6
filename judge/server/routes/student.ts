import { extname } from "node:path";
import type { FastifyInstance } from "fastify";
import { REFUSAL_WORDS } from "../../messages/refusals.ts";
import { providedIn } from "../../model/plan.ts";
import { LINK_PATH } from "../contract/api.ts";
import type { ExerciseSummary, SeriesView } from "../contract/views.ts";
import type { Offer } from "../course/catalogue.ts";
import { openExercise } from "../course/desk.ts";
import type { Dossier } from "../course/dossier.ts";
import { stateOf } from "../course/outcome.ts";
import { Refusal } from "../course/refusal.ts";
import { dossierOf, isOpenTo } from "../course/site.ts";
import { coursePage } from "../pages/course.ts";
import { descriptionMarkup } from "../pages/description.ts";
import { exercisePage } from "../pages/exercise.ts";
import { noticePage } from "../pages/layout.ts";
import { FOR_ANYBODY, FOR_USERS, userOf } from "./access.ts";
import { HTML, restOf, visitOf, type Context } from "./visits.ts";

/** All that a description can link to. */
const MEDIA_TYPES: Partial<Record<string, string>> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".svg": "image/svg+xml",
  ".webp": "image/webp",
  ".pdf": "application/pdf",
  ".mp4": "video/mp4",
};

export function addStudentPages(app: FastifyInstance, context: Context): void {
  const { site, access } = context;
  const { catalogue } = site;

  // The redirect takes the token out of the address bar.
  app.get<{ Params: { token: string } }>(`${LINK_PATH}:token`, FOR_ANYBODY, async ({ user, params }, reply) => {
    if (!user) throw new Refusal("wrong-link", (words) => words.wrongLink);
    access.signIn(reply, user, params.token);
    return reply.redirect(user.kind === "staff" ? "/staff" : "/", 303);
  });

  app.post("/out", FOR_ANYBODY, async (_, reply) => {
    access.signOut(reply);
    const visit = { ...visitOf(context, reply), user: undefined, isStaff: false };
    return reply.type(HTML).send(noticePage(visit, REFUSAL_WORDS[visit.language].signedOut));
  });

  app.get("/", FOR_USERS, async (request, reply) => {
    const user = userOf(request);
    const summaries = (series: Offer["series"]): ExerciseSummary[] =>
      catalogue.exercises
        .filter((exercise) => exercise.series === series && isOpenTo(site, user, exercise))
        .map((exercise) => summaryOf(dossierOf(site, user, exercise)));
    const views = [...catalogue.schedule.series, undefined]
      .map((series): SeriesView => ({ ...termsOf(series), exercises: summaries(series) }))
      .filter(({ name, exercises }) => name !== undefined || exercises.length > 0);
    return reply.type(HTML).send(coursePage(visitOf(context, reply), views));
  });

  app.get("/exercises/*", FOR_USERS, async (request, reply) => {
    const user = userOf(request);
    const exercise = openExercise(site, user, restOf(request));
    const dossier = dossierOf(site, user, exercise);
    const visit = visitOf(context, reply);
    const summary = summaryOf(dossier);
    const page = exercisePage(visit, {
      ...summary,
      series: termsOf(exercise.series),
      description: descriptionMarkup(exercise.description, visit.language, `/media/${encodeURIComponent(exercise.id)}`),
      provided: providedIn(exercise.plan),
      starter: exercise.starters[visit.language],
      earlier: dossier.receipts.toReversed().map((receipt) => stateOf(receipt, dossier, summary.progress)),
      adjustment: dossier.decision.adjustment,
    });
    return reply.type(HTML).send(page);
  });

  app.get<{ Params: { exercise: string } }>("/media/:exercise/*", FOR_USERS, async (request, reply) => {
    const { files } = openExercise(site, userOf(request), request.params.exercise).description;
    const path = restOf(request);
    const type = MEDIA_TYPES[extname(path).toLowerCase()];
    if (!type || !Object.hasOwn(files, path)) return reply.callNotFound();
    // An SVG file that is opened by itself could run a script.
    if (type === "image/svg+xml")
      reply.header("content-security-policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox");
    return reply.type(type).send(files[path]);
  });
}

function termsOf(series: Offer["series"]): Omit<SeriesView, "exercises"> {
  const { name, opens, deadline, late, attempts } = series ?? {};
  return { name, opens, deadline, late, attempts };
}

function summaryOf(dossier: Dossier): ExerciseSummary {
  const { exercise, receipts, deadline } = dossier;
  return {
    id: exercise.id,
    title: exercise.plan.title,
    progress: dossier.progressAt(Date.now()),
    submissions: receipts.length,
    hasCorrect: receipts.some(({ status }) => status === "correct"),
    extension: deadline === exercise.series?.deadline ? undefined : deadline,
  };
}
