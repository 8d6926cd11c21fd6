import type { FastifyReply, FastifyRequest } from "fastify";
import * as v from "valibot";
import { LANGUAGES, type Language } from "../../base/language.ts";
import { clip } from "../../base/text.ts";
import type { Visit } from "../contract/views.ts";
import { Refusal } from "../course/refusal.ts";
import type { Site } from "../course/site.ts";
import type { Access } from "./access.ts";

export const HTML = "text/html; charset=utf-8";

/** What every group of routes gets. */
export interface Context {
  site: Site;
  access: Access;
}

/** The one that was asked for, now or earlier; else the browser's; else the site's. */
export function languageOf({ site, access }: Context, request: FastifyRequest): Language {
  const accepted = (request.headers["accept-language"] ?? "")
    .split(",")
    .map((tag) => tag.trim().toLowerCase().split(/[-;]/)[0]);
  const wishes = [askedLanguage(request), request.cookies?.[access.cookie("language")], ...accepted];
  return wishes.find(isLanguage) ?? site.settings.language;
}

export function askedLanguage({ query }: FastifyRequest): Language | undefined {
  return [(query as { lang?: unknown } | null)?.lang].find(isLanguage);
}

function isLanguage(wish: unknown): wish is Language {
  return LANGUAGES.some((language) => language === wish);
}

export function visitOf(context: Context, reply: FastifyReply): Visit {
  const { request } = reply;
  const { user, method } = request;
  const { title, timezone } = context.site.catalogue.schedule;
  return {
    language: languageOf(context, request),
    title: title ?? context.site.catalogue.name,
    timezone,
    now: Date.now(),
    answersForm: method === "POST",
    isStaff:
      user?.kind === "staff" || (user?.kind === "trial" && context.access.signedIn(request, "staff") !== undefined),
    user: user && { id: user.id, name: user.name, role: user.kind === "staff" ? "staff" : "student" },
    csrf: reply.generateCsrf(),
    styleNonce: reply.cspNonce.style,
  };
}

/** A page that brings its own policy, such as a report. A report shows students' text, so it gets no origin either. */
export function sendDocument(
  reply: FastifyReply,
  page: string,
  { isSandboxed }: { isSandboxed: boolean },
): FastifyReply {
  const policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; frame-ancestors 'self'";
  return reply
    .header("content-security-policy", isSandboxed ? `${policy}; sandbox allow-scripts` : policy)
    .type(HTML)
    .send(page);
}

/** A request's body, query or path in the shape that a route takes. */
export function parsed<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, input, { abortEarly: true });
  if (success) return output;
  const place = v.getDotPath(issues[0]);
  throw new Refusal("bad-request", (words) =>
    words.badRequest(clip(`${place ? `${place}: ` : ""}${issues[0].message}`, 200)),
  );
}

/** The number in a route's path. Zero, which nothing has, for anything else. */
export function idIn({ params }: FastifyRequest): number {
  const { id = "" } = params as { id?: string };
  return /^\d{1,15}$/.test(id) ? Number(id) : 0;
}

export function restOf({ params }: FastifyRequest): string {
  return (params as { "*": string })["*"];
}
