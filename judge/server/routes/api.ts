import type { FastifyInstance, FastifyRequest } from "fastify";
import * as v from "valibot";
import { LANGUAGES, localise } from "../../base/language.ts";
import { MAX_SUBMISSION_BYTES } from "../../compile/submission.ts";
import { FORMATS } from "../../report/formats.ts";
import type { ExerciseList, SubmissionState, SubmittedFiles } from "../contract/api.ts";
import { takeIn } from "../course/desk.ts";
import type { Dossier } from "../course/dossier.ts";
import { marksOf, reportOn, stateOf } from "../course/outcome.ts";
import { Refusal } from "../course/refusal.ts";
import { dossierOf, isOpenTo } from "../course/site.ts";
import type { Receipt } from "../data/submissions.ts";
import { FOR_USERS, userOf } from "./access.ts";
import { idIn, languageOf, parsed, sendDocument, type Context } from "./visits.ts";

/** Less than a proxy waits. */
const PATIENCE_MS = 20_000;
/** Code and tests at their limits, with room for JSON's escapes. */
const MAX_BODY_BYTES = 3 * MAX_SUBMISSION_BYTES;
const MAX_SUBMISSIONS_A_MINUTE = 60;

const shortText = (length: number): v.GenericSchema<string> => v.pipe(v.string(), v.maxLength(length));
const Flag = v.optional(
  v.pipe(
    v.picklist(["true", "false"]),
    v.transform((flag) => flag === "true"),
  ),
  "false",
);
const HandIn = v.object({
  exercise: shortText(1000),
  files: v.record(v.string(), v.string()),
  language: v.optional(v.picklist(LANGUAGES)),
  key: v.optional(v.pipe(shortText(200), v.nonEmpty())),
});
const ReportQuery = v.object({
  format: v.optional(v.picklist(FORMATS), "json"),
  colour: Flag,
  path: v.optional(shortText(1000)),
  env: v.optional(v.pipe(shortText(4000), v.parseJson(), v.record(v.string(), v.string()))),
});

export function addApi(app: FastifyInstance, context: Context): void {
  const { site } = context;
  const limitRate = app.rateLimit({
    max: MAX_SUBMISSIONS_A_MINUTE,
    timeWindow: 60_000,
    keyGenerator: (request) => userOf(request).id,
    errorResponseBuilder: (_, { ttl }) => new Refusal("too-fast", (words) => words.tooFast(Math.ceil(ttl / 1000))),
  });

  /** Another's submission, or one for an exercise that is closed again, is not even said to exist. */
  const own = (request: FastifyRequest, id = idIn(request)): { receipt: Receipt; dossier: Dossier } => {
    const user = userOf(request);
    const receipt = site.submissions.byId(id);
    const exercise = receipt?.user === user.id ? site.catalogue.byId(receipt.exercise) : undefined;
    if (!receipt || !exercise || !isOpenTo(site, user, exercise))
      throw new Refusal("not-found", (words) => words.noSubmission);
    return { receipt, dossier: dossierOf(site, user, exercise) };
  };
  const state = (request: FastifyRequest, id?: number): SubmissionState => {
    const { receipt, dossier } = own(request, id);
    return { ...stateOf(receipt, dossier), marks: marksOf(site, receipt) };
  };

  app.get("/api/exercises", FOR_USERS, async (request): Promise<ExerciseList> => {
    const user = userOf(request);
    const open = site.catalogue.exercises.filter((exercise) => isOpenTo(site, user, exercise));
    const exercises = open.map((exercise) => {
      const dossier = dossierOf(site, user, exercise);
      return {
        name: exercise.id,
        title: localise(exercise.plan.title, languageOf(context, request)),
        deadline: dossier.deadline === undefined ? null : new Date(dossier.deadline).toISOString(),
        progress: dossier.progressAt(Date.now()),
        submissions: dossier.receipts.map(({ id }) => id),
      };
    });
    return { exercises };
  });

  app.post(
    "/api/submissions",
    { ...FOR_USERS, bodyLimit: MAX_BODY_BYTES, onRequest: limitRate },
    async (request, reply) => {
      const handIn = parsed(HandIn, request.body);
      const { id } = await takeIn(site, userOf(request), handIn, handIn.language ?? languageOf(context, request));
      return reply.code(202).header("location", `/api/submissions/${id}`).send(state(request, id));
    },
  );

  app.get("/api/submissions/:id", FOR_USERS, async (request) => {
    const { receipt } = own(request);
    const { wait } = parsed(v.object({ wait: Flag }), request.query);
    if (wait && receipt.state === "waiting") await site.turns.outcomeOf(receipt.id, PATIENCE_MS);
    return state(request);
  });

  app.get("/api/submissions/:id/files", FOR_USERS, async (request): Promise<SubmittedFiles> => {
    return { files: site.submissions.work(own(request).receipt.id, "files") };
  });

  app.get("/api/submissions/:id/report", FOR_USERS, async (request, reply) => {
    const { receipt, dossier } = own(request);
    const { format, colour, path, env } = parsed(ReportQuery, request.query);
    const report = await reportOn(site, receipt, dossier, format, {
      audience: "student",
      colour,
      submissionPath: path,
      env,
    });
    if (format === "html") return sendDocument(reply, report, { isSandboxed: true });
    return reply.type(format === "json" ? "application/json; charset=utf-8" : "text/plain; charset=utf-8").send(report);
  });
}
