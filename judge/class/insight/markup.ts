import { localise, type Language } from "../../base/language.ts";
import { clip, harmless } from "../../base/text.ts";
import { labelOf } from "../../items/kinds.ts";
import { CLASS_WORDS } from "../../messages/class.ts";
import type { Tab } from "../../model/plan.ts";
import { escapeMarkup } from "../../report/html/escape.ts";

/** Any user's text, as markup. */
export function text(raw: string, length = 300): string {
  return escapeMarkup(harmless(clip(raw, length)));
}

export function reportLink(report: string, label: string): string {
  return `<a href="${report.split("/").map(encodeURIComponent).join("/")}.html">${text(label)}</a>`;
}

/** It only reads 0% or 100% when it is exactly that. */
export function percent(part: number, whole: number): string {
  const rounded = Math.round((100 * part) / (whole || 1));
  return `${part === 0 || part === whole ? rounded : Math.min(99, Math.max(1, rounded))}%`;
}

export function tabName({ name, hidden }: Tab, language: Language): string {
  return `${text(localise(name, language))}${hidden ? ` (${CLASS_WORDS[language].hidden})` : ""}`;
}

/** As a report labels it, as markup. */
export function itemName({ items }: Tab, index: number, language: Language): string {
  const item = items[index];
  return item ? `<code>${text(labelOf(item, language))}</code>` : "";
}
