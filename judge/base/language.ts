export const LANGUAGES = ["en", "nl"] as const;
export type Language = (typeof LANGUAGES)[number];

/** Text that an instructor wrote for students: one string, or one per language. */
export type Localised = string | Partial<Record<Language, string>>;

export function localise(text: Localised, language: Language): string {
  return typeof text === "string" ? text : (text[language] ?? text.en ?? text.nl ?? "");
}
