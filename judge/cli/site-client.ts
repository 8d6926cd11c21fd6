import { setTimeout as pause } from "node:timers/promises";
import type { Language } from "../base/language.ts";
import { InputError, messageOf } from "../base/problem.ts";
import { clip } from "../base/text.ts";
import { SUBMIT_WORDS } from "../messages/submit.ts";
import { withoutCommands } from "../report/text/commands.ts";
import { isRefusal, type HandIn, type RefusalBody } from "../server/contract/api.ts";
import type { PersonalLink } from "./personal-link.ts";
import { log } from "./terminal.ts";

/** Longer than the site holds a request that waits for a verdict. */
const ANSWER_MS = 45_000;
/** Enough for a restart of the site. */
const OUTAGE_MS = 120_000;
const RETRY_MS = 1000;
const MAX_MESSAGE_LENGTH = 500;
/** After these, the site may have got the request. */
const BROKEN_OFF = ["ECONNRESET", "EPIPE", "UND_ERR_SOCKET", "TimeoutError"];
const PASSING: RefusalBody["error"][] = ["busy", "too-fast", "failed"];

/** No answer of the site's own. */
interface Silence {
  cause: string;
  mayHaveArrived: boolean;
}

/** Asks a course site about submissions. What it cannot get is an `InputError`. */
export class SiteClient {
  constructor(
    private readonly link: PersonalLink,
    private readonly language: Language,
  ) {}

  /** Repeats itself through an outage, which for a hand-in is safe because of its key. */
  async ask<Answer>(path: string, read: (text: string) => Answer | undefined, handIn?: HandIn): Promise<Answer> {
    const words = SUBMIT_WORDS[this.language];
    const { site } = this.link;
    let since: number | undefined;
    for (;;) {
      const reply = await this.askOnce(path, handIn);
      if (typeof reply === "string") {
        const answer = read(reply);
        if (answer === undefined) throw new InputError({ message: words.foreign(site, 200) });
        return answer;
      }
      const message = words.unreachable(site, reply.cause);
      if (handIn && since === undefined && !reply.mayHaveArrived)
        throw new InputError({ message, remedy: words.notSubmitted });
      if (since === undefined) log(words.retrying);
      since ??= Date.now();
      if (Date.now() - since > OUTAGE_MS)
        throw new InputError({ message, remedy: handIn ? words.unconfirmed : words.isSafe });
      await pause(RETRY_MS);
    }
  }

  private async askOnce(path: string, handIn: HandIn | undefined): Promise<string | Silence> {
    const words = SUBMIT_WORDS[this.language];
    const { site, token } = this.link;
    let status: number;
    let text: string;
    try {
      const response = await fetch(`${site}/api/submissions${path}`, {
        ...(handIn && { method: "POST", body: JSON.stringify(handIn) }),
        headers: {
          authorization: `Bearer ${token}`,
          "accept-language": this.language,
          ...(handIn && { "content-type": "application/json" }),
        },
        redirect: "manual",
        signal: AbortSignal.timeout(ANSWER_MS),
      });
      [status, text] = [response.status, await response.text()];
    } catch (error) {
      const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
      const code = cause ? (cause.code ?? messageOf(cause)) : name;
      return { cause: code, mayHaveArrived: BROKEN_OFF.includes(code) };
    }
    if (status < 300) return text;
    if (status < 400) throw new InputError({ message: words.redirects(site), remedy: words.checkLink });
    const body = parseJson(text);
    const isOutage = isRefusal(body) ? !handIn && PASSING.includes(body.error) : status >= 502 && status <= 504;
    if (isOutage) return { cause: `HTTP ${status}`, mayHaveArrived: true };
    if (!isRefusal(body)) throw new InputError({ message: words.foreign(site, status) });
    const message = withoutCommands(clip(body.message.replaceAll(token, "…").replace(/\s+/g, " "), MAX_MESSAGE_LENGTH));
    throw body.error === "failed" ? new Error(message) : new InputError({ message });
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
