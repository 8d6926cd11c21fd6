import type { Language } from "../base/language.ts";
import { classPage as en } from "./en/class.ts";
import { classPage as nl } from "./nl/class.ts";

/** Every fixed word of the class page. They go in as markup, and so does what is passed to them. */
export type ClassWords = typeof en;

export const CLASS_WORDS: Record<Language, ClassWords> = { en, nl };
