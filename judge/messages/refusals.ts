import type { Language } from "../base/language.ts";
import { refusals as en } from "./en/refusals.ts";
import { refusals as nl } from "./nl/refusals.ts";

/** Why the site does not do what it was asked. */
export type RefusalWords = typeof en;

export const REFUSAL_WORDS: Record<Language, RefusalWords> = { en, nl };
