import { inEveryLanguage, type Language, type Localised } from "../base/language.ts";
import { gradebook as en } from "./en/gradebook.ts";
import { gradebook as nl } from "./nl/gradebook.ts";

export const GRADEBOOK_WORDS: Record<Language, typeof en> = { en, nl };

/** For staff. `language` is for the parts that are `Localised` themselves. */
export function gradebookNote(say: (words: typeof en, language: Language) => string): Localised {
  return inEveryLanguage({ en: "en", nl: "nl" } as const, (language) => say(GRADEBOOK_WORDS[language], language));
}
