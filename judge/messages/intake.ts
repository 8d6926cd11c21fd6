import type { Language } from "../base/language.ts";
import { intake as en } from "./en/intake.ts";
import { intake as nl } from "./nl/intake.ts";

/** Notes for staff on which of a student's files were graded. */
export type IntakeWords = typeof en;

export const INTAKE_WORDS: Record<Language, IntakeWords> = { en, nl };
