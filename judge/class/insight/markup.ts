import { clip, harmless } from "../../base/text.ts";
import type { Tab } from "../../model/plan.ts";
import { escapeMarkup } from "../../report/html/escape.ts";

/** Any user's text, as markup. */
export function text(raw: string, length = 300): string {
  return escapeMarkup(harmless(clip(raw, length)));
}

export function reportLink(report: string, label: string): string {
  return `<a href="${report.split("/").map(encodeURIComponent).join("/")}.html">${text(label)}</a>`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** It only reads 0% or 100% when it is exactly that. */
export function percent(part: number, whole: number): string {
  const rounded = Math.round((100 * part) / (whole || 1));
  return `${part === 0 || part === whole ? rounded : Math.min(99, Math.max(1, rounded))}%`;
}

/** As a report names it. */
export function itemName({ cases }: Tab, item: number): string {
  return item < cases.length ? `case ${item + 1}` : `property ${item - cases.length + 1}`;
}
