import type { Language } from "../base/language.ts";
import { checks as en } from "./en/checks.ts";
import { checks as nl } from "./nl/checks.ts";

/** What is said of types, rules and students' own tests. Backticks surround code. */
export type Words = typeof en;

export const CHECK_WORDS: Record<Language, Words> = { en, nl };
