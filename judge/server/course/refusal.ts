import type { Language } from "../../base/language.ts";
import type { RefusalWords } from "../../messages/refusals.ts";
import type { RefusalBody } from "../contract/api.ts";

/** A request that the site turns down. It is worded once the reader's language is known. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalBody["error"],
    readonly say: (words: RefusalWords, language: Language) => string,
    readonly retrySeconds?: number,
  ) {
    super(code);
  }
}

export function spokenTime(time: number, timeZone: string, language: Language): string {
  const format = { timeZone, dateStyle: "long", timeStyle: "short" } as const;
  return `${new Date(time).toLocaleString(language === "en" ? "en-GB" : language, format)} (${timeZone})`;
}
