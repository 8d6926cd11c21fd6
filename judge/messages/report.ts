import type { Language } from "../base/language.ts";
import { report as en } from "./en/report.ts";
import { report as nl } from "./nl/report.ts";

/** Every fixed word of a report. */
export type Words = typeof en;

export const WORDS: Record<Language, Words> = { en, nl };
