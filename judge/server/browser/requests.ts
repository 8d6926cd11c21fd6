import { CSRF_HEADER, isRefusal, USER_HEADER, type HandIn } from "../contract/api.ts";
import { page, words } from "./page.ts";

/** Longer than the site holds a request that waits for a verdict. */
const PATIENCE = 45_000;
const LONGEST_PAUSE = 5000;

/** Its message is for the student. */
export class Refused extends Error {
  constructor(
    message: string,
    /** Whether the same request may work later. */
    readonly isPassing: boolean,
  ) {
    super(message);
  }
}

/** Throws `Refused`. Gives nothing when no answer came, or one that is not the site's own. */
export async function request<Answer>(path: string, handIn?: HandIn): Promise<Answer | undefined> {
  const headers = { "accept-language": page.language, [USER_HEADER]: String(page.user) };
  const sending = handIn && {
    method: "POST",
    headers: { ...headers, "content-type": "application/json", [CSRF_HEADER]: page.csrf },
    body: JSON.stringify(handIn),
  };
  const options = { headers, signal: AbortSignal.timeout(PATIENCE), ...sending };
  const response = await fetch(`/api/submissions${path}`, options).catch(() => undefined);
  const body: unknown = await response?.json().catch(() => undefined);
  if (response?.ok) return body as Answer | undefined;
  if (isRefusal(body))
    throw new Refused(
      body.error === "wrong-link" ? words.handIn.signedOut : body.message,
      ["busy", "too-fast", "failed"].includes(body.error),
    );
  // A proxy in front of the site.
  if (response && response.status < 500)
    throw new Refused(words.handIn.stopped(response.status), response.status === 429);
  return undefined;
}

/** Asks until there is an answer. */
export async function insist<Answer>(ask: () => Promise<Answer | undefined>, onSilence: () => void): Promise<Answer> {
  for (let pause = 500; ; pause = Math.min(pause * 2, LONGEST_PAUSE)) {
    const answer = await ask();
    if (answer !== undefined) return answer;
    onSilence();
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
