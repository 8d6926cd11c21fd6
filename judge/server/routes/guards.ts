import cookie from "@fastify/cookie";
import csrf from "@fastify/csrf-protection";
import formbody from "@fastify/formbody";
import helmet from "@fastify/helmet";
import rateLimit from "@fastify/rate-limit";
import type { FastifyInstance } from "fastify";
import { Refusal } from "../course/refusal.ts";
import { bearerOf } from "./access.ts";
import { askedLanguage, type Context } from "./visits.ts";

/** A minute. Strangers count by address, and so only hold up other strangers behind it. */
const MAX_REQUESTS = { stranger: 120, student: 600, staff: 6000 };

const SELF = ["'self'"];
const POLICY = {
  defaultSrc: ["'none'"],
  scriptSrc: SELF,
  styleSrc: SELF,
  // Formulas are laid out with these.
  styleSrcAttr: ["'unsafe-inline'"],
  imgSrc: [...SELF, "data:"],
  fontSrc: SELF,
  mediaSrc: SELF,
  connectSrc: SELF,
  frameSrc: SELF,
  formAction: SELF,
  baseUri: ["'none'"],
  frameAncestors: ["'none'"],
};

/** What holds for every route. Who is asking, and whether they may, is settled before a body is read. */
export async function addGuards(app: FastifyInstance, context: Context): Promise<void> {
  const { access } = context;
  await app.register(helmet, {
    enableCSPNonces: true,
    contentSecurityPolicy: { useDefaults: false, directives: POLICY },
    referrerPolicy: { policy: "no-referrer" },
    // A sandboxed report has no origin, and Chromium warns of this header then.
    originAgentCluster: false,
    // That is for whoever owns the host, in the proxy.
    strictTransportSecurity: false,
  });
  await app.register(cookie);
  await app.register(formbody);
  await app.register(csrf, { cookieKey: access.cookie("csrf"), cookieOpts: access.cookieOptions });
  await app.register(rateLimit, { global: false });
  const limitRate = app.createRateLimit({
    timeWindow: 60_000,
    max: ({ user }) => MAX_REQUESTS[user ? (user.kind === "staff" ? "staff" : "student") : "stranger"],
    keyGenerator: ({ user, ip }) => (user ? `user ${user.id}` : ip),
  });

  app.decorateRequest("user", undefined);
  app.addHook("onRequest", async (request, reply) => {
    reply.header("cache-control", "no-store");
    request.user = access.identify(request);
    const language = askedLanguage(request);
    if (language) reply.setCookie(access.cookie("language"), language, access.cookieOptions);
    const limit = await limitRate(request);
    if (!limit.isAllowed && limit.isExceeded)
      throw new Refusal("too-fast", (words) => words.tooFast(limit.ttlInSeconds), limit.ttlInSeconds);
    access.check(request);
  });
  app.addHook("preHandler", (request, reply, done) => {
    const isHarmless = ["GET", "HEAD"].includes(request.method) || request.is404 || bearerOf(request) !== undefined;
    if (isHarmless) done();
    else app.csrfProtection(request, reply, done);
  });
}
