import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { DateTime } from "luxon";
import * as v from "valibot";
import { readingsOf } from "../../../authoring/schedule.ts";
import { clip } from "../../../base/text.ts";
import { pointsOf } from "../../../class/gradebook/exercises.ts";
import { readScore } from "../../../class/gradebook/standing.ts";
import { STAFF_WORDS, type StaffWords } from "../../../messages/staff.ts";
import { MAX_COMMENT_LENGTH } from "../../../report/standing.ts";
import type { Offer } from "../../course/catalogue.ts";
import { extensionsFor } from "../../course/decision.ts";
import { openExercise } from "../../course/desk.ts";
import { Refusal } from "../../course/refusal.ts";
import { dossierOf, type Site } from "../../course/site.ts";
import type { User } from "../../data/users.ts";
import { studentPath } from "../../pages/staff/frame.ts";
import { anchorOf, studentPage } from "../../pages/staff/student.ts";
import { userOf } from "../access.ts";
import { HTML, idIn, parsed, visitOf, type Context } from "../visits.ts";

const MINUTE_MS = 60_000;

const Typed = v.optional(
  v.pipe(
    v.string(),
    v.transform((text) => text.replaceAll("\r\n", "\n").trim()),
    v.maxLength(MAX_COMMENT_LENGTH),
  ),
  "",
);
const AdjustmentForm = v.object({ exercise: v.string(), score: Typed, comment: Typed });
const ExtensionForm = v.object({ exercise: v.string(), deadline: Typed, series: Typed });

export function studentIn({ users }: Site, request: FastifyRequest): User {
  const user = users.byId(idIn(request));
  if (!user || user.kind === "staff") throw new Refusal("not-found", (words) => words.noPage);
  return user;
}

export function mistake(say: (words: StaffWords) => string): Refusal {
  return new Refusal("bad-request", (_, language) => say(STAFF_WORDS[language]));
}

export function addStudents(app: FastifyInstance, context: Context): void {
  const { site } = context;
  const { catalogue, decisions } = site;
  const backTo = (reply: FastifyReply, { id }: User, exercise: Offer): FastifyReply =>
    reply.redirect(`${studentPath(id)}#${encodeURIComponent(anchorOf(exercise.id))}`, 303);

  app.get(studentPath(":id"), async (request, reply) => {
    const student = studentIn(site, request);
    const dossiers = catalogue.exercises
      .map((exercise) => dossierOf(site, student, exercise))
      .filter(({ exercise, receipts }) => catalogue.isListed(exercise) || receipts.length > 0);
    return reply.type(HTML).send(studentPage(visitOf(context, reply), student, dossiers));
  });

  app.post(`${studentPath(":id")}/adjustment`, async (request, reply) => {
    const student = studentIn(site, request);
    const typed = parsed(AdjustmentForm, request.body);
    const exercise = openExercise(site, userOf(request), typed.exercise);
    const score = readScore(typed.score, pointsOf([exercise]));
    if (score === undefined && typed.score !== "")
      throw mistake((words) => words.adjust.badScore(clip(typed.score, 40)));
    decisions.adjust(student.id, exercise.id, { score, comment: typed.comment });
    return backTo(reply, student, exercise);
  });

  app.post(`${studentPath(":id")}/extension`, async (request, reply) => {
    const student = studentIn(site, request);
    const typed = parsed(ExtensionForm, request.body);
    const exercise = openExercise(site, userOf(request), typed.exercise);
    const deadline = typed.deadline === "" ? undefined : endOfMinute(typed.deadline, catalogue.schedule.timezone);
    if (deadline !== undefined && deadline <= (exercise.series?.deadline ?? Infinity))
      throw mistake((words) => words.extend.tooEarly);
    decisions.extend(student.id, extensionsFor(catalogue, exercise, deadline, typed.series !== ""));
    return backTo(reply, student, exercise);
  });
}

/** Of a time that the clocks show twice, the later. */
function endOfMinute(typed: string, timezone: string): number {
  const wall = DateTime.fromFormat(typed.replace(" ", "T"), "yyyy-MM-dd'T'HH:mm", { zone: "utc" });
  const readings = wall.isValid ? readingsOf(wall, timezone) : [];
  if (readings.length === 0) throw mistake((words) => words.extend.badTime);
  return Math.max(...readings) + MINUTE_MS - 1;
}
