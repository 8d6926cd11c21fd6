import type { Language } from "../base/language.ts";
import { submit as en } from "./en/submit.ts";
import { submit as nl } from "./nl/submit.ts";

/** The text of `assay submit`. */
export const SUBMIT_WORDS: Record<Language, typeof en> = { en, nl };
