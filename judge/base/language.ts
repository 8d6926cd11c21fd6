export const LANGUAGES = ["en", "nl"] as const;
export type Language = (typeof LANGUAGES)[number];

/** Text that an instructor wrote for students: one string, or one per language. */
export type Localised = string | Partial<Record<Language, string>>;

export function localise(text: Localised, language: Language): string {
  return typeof text === "string" ? text : (text[language] ?? text.en ?? text.nl ?? "");
}

/** A message for readers whose language is not known yet. */
export function inEveryLanguage<Words>(catalogue: Record<Language, Words>, say: (words: Words) => string): Localised {
  return { en: say(catalogue.en), nl: say(catalogue.nl) };
}

export function localiseAll(texts: Localised[], language: Language): string[] {
  return texts.map((text) => localise(text, language));
}
