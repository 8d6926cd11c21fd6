import type { FastifyError, FastifyInstance, FastifyRequest } from "fastify";
import { messageOf, shortageIn } from "../../base/problem.ts";
import { REFUSAL_WORDS } from "../../messages/refusals.ts";
import { REFUSALS, type RefusalBody } from "../contract/api.ts";
import { tooLarge } from "../course/desk.ts";
import { Refusal } from "../course/refusal.ts";
import { noticePage } from "../pages/layout.ts";
import { HTML, languageOf, visitOf, type Context } from "./visits.ts";

/** Every failure is told in words: as JSON by the API, and as a page elsewhere. */
export function addFailures(app: FastifyInstance, context: Context): void {
  app.setNotFoundHandler(() => {
    throw new Refusal("not-found", (words) => words.noPage);
  });
  app.setErrorHandler((error: FastifyError, request, reply) => {
    const { code, say, retrySeconds } = refusalFor(error, request, context);
    const language = languageOf(context, request);
    const body: RefusalBody = { error: code, message: say(REFUSAL_WORDS[language], language) };
    reply.code(REFUSALS[code]).removeHeader("content-disposition");
    // Closing on a client that is still sending would give it a broken connection in place of the reason.
    if (code === "too-large") reply.removeHeader("connection");
    if (retrySeconds !== undefined) reply.header("retry-after", retrySeconds);
    return isApi(request)
      ? reply.type("application/json").send(body)
      : reply.type(HTML).send(noticePage(visitOf(context, reply), body.message));
  });
}

function isApi({ url }: FastifyRequest): boolean {
  return url.startsWith("/api/");
}

function refusalFor(error: FastifyError, request: FastifyRequest, { site }: Context): Refusal {
  if (error instanceof Refusal) return error;
  const { statusCode = 500 } = error;
  if (String(error.code).startsWith("FST_CSRF")) return new Refusal("forbidden", (words) => words.stalePage);
  if (statusCode === 413)
    return isApi(request) ? tooLarge() : new Refusal("too-large", (words) => words.uploadTooLarge);
  if (statusCode < 500) return new Refusal("bad-request", (words) => words.badRequest(error.message));
  // The route's pattern, because an address can hold a token.
  const cause = process.env["ASSAY_DEBUG"] ? error.stack : (shortageIn(error) ?? messageOf(error));
  site.log(`error: ${request.method} ${request.routeOptions.url} failed: ${cause}`);
  return new Refusal("failed", (words) => words.failed);
}
