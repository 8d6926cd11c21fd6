import Fastify, { type FastifyInstance } from "fastify";
import type { Site } from "./course/site.ts";
import { Access } from "./routes/access.ts";
import { addApi } from "./routes/api.ts";
import { addAssets } from "./routes/assets.ts";
import { addFailures } from "./routes/failures.ts";
import { addGuards } from "./routes/guards.ts";
import { addDownloads } from "./routes/staff/downloads.ts";
import { addGrades } from "./routes/staff/grades.ts";
import { addLinks } from "./routes/staff/links.ts";
import { addStudents } from "./routes/staff/students.ts";
import { addStudentPages } from "./routes/student.ts";

const MAX_FORM_BYTES = 128 * 1024;
const MAX_REQUEST_MS = 60_000;
const MAX_PARAMETER_LENGTH = 1000;

/** The site's routes. It keeps no log of requests, because a link's address holds its token. */
export async function buildApp(site: Site, publicUrl: URL | undefined): Promise<FastifyInstance> {
  const app = Fastify({
    bodyLimit: MAX_FORM_BYTES,
    requestTimeout: MAX_REQUEST_MS,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: MAX_PARAMETER_LENGTH },
    trustProxy: publicUrl ? "loopback" : false,
  });
  const context = { site, access: new Access(site, publicUrl?.protocol === "https:") };
  await addGuards(app, context);
  addFailures(app, context);
  addAssets(app);
  addStudentPages(app, context);
  addApi(app, context);
  addGrades(app, context);
  addStudents(app, context);
  addDownloads(app, context);
  await addLinks(app, context);
  return app;
}
