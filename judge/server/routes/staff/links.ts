import multipart from "@fastify/multipart";
import type { FastifyInstance } from "fastify";
import { InputError } from "../../../base/problem.ts";
import { MAX_TABLE_BYTES } from "../../../class/gradebook/table.ts";
import { readRoster } from "../../../class/roster/read.ts";
import { STAFF_WORDS } from "../../../messages/staff.ts";
import { enrol } from "../../course/enrolment.ts";
import { firstLinks, labelsOf } from "../../course/links.ts";
import { linkWith } from "../../course/site.ts";
import { studentPath } from "../../pages/staff/frame.ts";
import { newLinksPage, studentsPage } from "../../pages/staff/links.ts";
import { userOf } from "../access.ts";
import { HTML, visitOf, type Context } from "../visits.ts";
import { mistake, studentIn } from "./students.ts";

export async function addLinks(app: FastifyInstance, context: Context): Promise<void> {
  const { site, access } = context;
  const { users } = site;

  app.get("/staff/students", async (_, reply) => {
    return reply.type(HTML).send(studentsPage(visitOf(context, reply), users.students(), users.withLinks()));
  });

  app.post(`${studentPath(":id")}/link`, async (request, reply) => {
    const student = studentIn(site, request);
    const made = { student: labelsOf(users.students())(student), link: linkWith(site, users.renew(student)) };
    return reply.type(HTML).send(newLinksPage(visitOf(context, reply), [made]));
  });

  app.post(`${studentPath(":id")}/revoke`, async (request, reply) => {
    users.revoke(studentIn(site, request));
    return reply.redirect("/staff/students", 303);
  });

  app.post("/staff/link", async (request, reply) => {
    const staff = userOf(request);
    const token = users.renew(staff);
    access.signIn(reply, staff, token);
    return reply
      .type(HTML)
      .send(newLinksPage(visitOf(context, reply), [{ student: staff.name, link: linkWith(site, token) }]));
  });

  // In a scope of its own, so that no other route takes a file.
  await app.register(async (scope) => {
    await scope.register(multipart, {
      attachFieldsToBody: "keyValues",
      limits: { fileSize: MAX_TABLE_BYTES, files: 1, fields: 4 },
    });
    scope.post<{ Body: { roster?: unknown } | undefined }>("/staff/roster", async (request, reply) => {
      const bytes = request.body?.roster;
      if (!Buffer.isBuffer(bytes)) throw mistake((words) => words.roster.noFile);
      const visit = visitOf(context, reply);
      const words = STAFF_WORDS[visit.language].roster;
      try {
        const roster = readRoster(bytes, words.title);
        const { added, left, renamed } = enrol(site, roster, words.title);
        const remarks = [
          words.taken(roster.people.length, added.length),
          ...(left.length > 0 ? [words.left(left.map(({ name }) => name).join(", "))] : []),
          ...renamed.map(([before, after]) => words.renamed(before, after)),
        ];
        return reply.type(HTML).send(newLinksPage(visit, firstLinks(site), remarks));
      } catch (error) {
        throw error instanceof InputError ? mistake(() => error.message) : error;
      }
    });
  });
}
