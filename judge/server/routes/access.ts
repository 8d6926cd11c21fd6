import { randomBytes } from "node:crypto";
import type { CookieSerializeOptions } from "@fastify/cookie";
import type { FastifyReply, FastifyRequest } from "fastify";
import { LINK_PATH, USER_HEADER } from "../contract/api.ts";
import { Refusal } from "../course/refusal.ts";
import type { Site } from "../course/site.ts";
import type { User } from "../data/users.ts";

/** Who may use a route. `user` is a student or staff. */
export type Audience = "anybody" | "user" | "staff";

declare module "fastify" {
  interface FastifyContextConfig {
    /** A route that does not say is for staff. */
    audience?: Audience;
  }
  interface FastifyRequest {
    user: User | undefined;
  }
}

const COOKIE_SECONDS = 180 * 86_400;

export const FOR_ANYBODY = { config: { audience: "anybody" } } as const;
export const FOR_USERS = { config: { audience: "user" } } as const;

/**
 * Tells who is asking. A cookie holds the link's token, so revoking the link ends it too. Staff have a cookie of
 * their own, so that they can try the site as a student in the same browser.
 */
export class Access {
  readonly cookieOptions: CookieSerializeOptions;
  /** Browsers send a host's cookies to all of its ports, where other courses may run. */
  private readonly prefix: string;

  constructor(
    private readonly site: Site,
    isSecure: boolean,
  ) {
    const id = site.database.setting<string>("site") ?? randomBytes(4).toString("hex");
    site.database.keepSetting("site", id);
    // With this prefix, a neighbouring host cannot plant a cookie.
    this.prefix = `${isSecure ? "__Host-" : ""}assay-${id}`;
    this.cookieOptions = { path: "/", httpOnly: true, sameSite: "lax", secure: isSecure, maxAge: COOKIE_SECONDS };
  }

  cookie(purpose: "student" | "staff" | "csrf" | "language"): string {
    return `${this.prefix}-${purpose}`;
  }

  identify(request: FastifyRequest): User | undefined {
    const { users } = this.site;
    const isLink = request.routeOptions.url === `${LINK_PATH}:token`;
    const token = isLink ? (request.params as { token: string }).token : bearerOf(request);
    if (token !== undefined) return users.admit(token);
    const [student, staff] = [this.signedIn(request, "student"), this.signedIn(request, "staff")];
    return audienceOf(request) === "staff" ? (staff ?? student) : (student ?? staff);
  }

  signedIn(request: FastifyRequest, role: "student" | "staff"): User | undefined {
    const kept = request.cookies?.[this.cookie(role)];
    return kept ? this.site.users.admit(kept) : undefined;
  }

  /** Throws unless the request's user may use its route. */
  check(request: FastifyRequest): void {
    const audience = audienceOf(request);
    if (audience === "anybody") return;
    if (!request.user) {
      const hadLink =
        bearerOf(request) ?? request.cookies[this.cookie("student")] ?? request.cookies[this.cookie("staff")];
      throw new Refusal("wrong-link", (words) => (hadLink === undefined ? words.stranger : words.wrongLink));
    }
    const meant = request.headers[USER_HEADER];
    if (meant !== undefined && meant !== String(request.user.id))
      throw new Refusal("forbidden", (words) => words.otherUser);
    if (audience === "staff" && request.user.kind !== "staff")
      throw new Refusal("forbidden", (words) => words.staffOnly);
  }

  signIn(reply: FastifyReply, { kind }: User, token: string): void {
    if (kind === "staff") this.endTrial(reply);
    // Only the test student is staff in another guise.
    if (kind === "student") reply.clearCookie(this.cookie("staff"), this.cookieOptions);
    reply.setCookie(this.cookie(kind === "staff" ? "staff" : "student"), token, this.cookieOptions);
  }

  endTrial(reply: FastifyReply): void {
    reply.clearCookie(this.cookie("student"), this.cookieOptions);
  }

  signOut(reply: FastifyReply): void {
    for (const role of ["student", "staff"] as const) reply.clearCookie(this.cookie(role), this.cookieOptions);
  }
}

/** No browser sends this by itself, so a request that has it needs no CSRF token. */
export function bearerOf({ headers }: FastifyRequest): string | undefined {
  return /^Bearer (.*)$/i.exec(headers.authorization ?? "")?.[1];
}

/** For routes that are not for anybody. */
export function userOf({ user }: FastifyRequest): User {
  if (!user) throw new Refusal("wrong-link", (words) => words.stranger);
  return user;
}

function audienceOf(request: FastifyRequest): Audience {
  return request.is404 ? "anybody" : (request.routeOptions.config.audience ?? "staff");
}
