import type { Language } from "../base/language.ts";
import { feedback as en } from "./en/feedback.ts";
import { feedback as nl } from "./nl/feedback.ts";

/** Everything that the judge says about a submission. Backticks surround code. */
export type Words = typeof en;

export const WORDS: Record<Language, Words> = { en, nl };
