import type { Language } from "../base/language.ts";
import { causes as en } from "./en/causes.ts";
import { causes as nl } from "./nl/causes.ts";

/** What is said of a faulty line. Backticks surround code. */
export type Words = typeof en;
export type MistakeName = keyof Words["mistakes"];

export const CAUSE_WORDS: Record<Language, Words> = { en, nl };
