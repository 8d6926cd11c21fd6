import type { Language } from "../base/language.ts";
import { staff as en } from "./en/staff.ts";
import { staff as nl } from "./nl/staff.ts";

/** The site's pages for staff. */
export type StaffWords = typeof en;

export const STAFF_WORDS: Record<Language, StaffWords> = { en, nl };
