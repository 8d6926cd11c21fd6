import type { Language } from "../base/language.ts";
import { site as en } from "./en/site.ts";
import { site as nl } from "./nl/site.ts";

/** The text of the course site's pages for students. */
export const SITE_WORDS: Record<Language, typeof en> = { en, nl };
