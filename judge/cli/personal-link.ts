import type { Language } from "../base/language.ts";
import { InputError } from "../base/problem.ts";
import { SUBMIT_WORDS } from "../messages/submit.ts";
import { LINK_PATH } from "../server/contract/api.ts";

export interface PersonalLink {
  /** The site's address, without a slash at its end. */
  site: string;
  token: string;
}

/** Its errors never quote the link. */
export function readLink(typed: string | undefined, language: Language): PersonalLink {
  const words = SUBMIT_WORDS[language];
  // As it is pasted from a mail, or set with quotes in cmd.exe.
  const text = typed?.trim().replace(/^["'<]|["'>]$/g, "");
  if (!text) throw new InputError({ message: words.noLink, remedy: words.giveLink });
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const [, base, token] = new RegExp(`^(.*)${LINK_PATH}([\\w-]+)/?$`).exec(url?.pathname ?? "") ?? [];
  if (!url || !/^https?:$/.test(url.protocol) || !token)
    throw new InputError({ message: words.notALink, remedy: words.linkForm });
  return { site: url.origin + base, token };
}

export function withoutLinks(text: string): string {
  return text.replace(new RegExp(`(https?://\\S*?${LINK_PATH})[\\w-]+`, "gi"), "$1…");
}

/** An error about an exercise or a file would quote it. */
export function refuseLinkAmong(typed: string[], language: Language): void {
  if (typed.some((text) => withoutLinks(text) !== text))
    throw new InputError({ message: SUBMIT_WORDS[language].misplacedLink });
}
