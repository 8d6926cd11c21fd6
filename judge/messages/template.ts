import type { Language } from "../base/language.ts";
import { template as en } from "./en/template.ts";
import { template as nl } from "./nl/template.ts";

/** The text of a starter repository. */
export const TEMPLATE_WORDS: Record<Language, typeof en> = { en, nl };
