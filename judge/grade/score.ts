import { localise, type Language } from "../base/language.ts";
import type { Findings } from "../items/kind.ts";
import { labelOf } from "../items/kinds.ts";
import type { Tab } from "../model/plan.ts";
import { worstStatus, type Score, type TabResult } from "../model/result.ts";

const PRECISION = 10_000;

export function scoreTab(tab: Tab, found: Findings[], language: Language): TabResult {
  const items = tab.items.map((item, index) => ({ label: labelOf(item, language), ...(found[index] as Findings) }));
  const passed = items.filter(({ status }) => status === "correct").length;
  // Rounded down, so that a tab with a failure never shows full marks.
  const partial =
    tab.scoring === "proportional"
      ? Math.floor((tab.points * passed * PRECISION) / items.length + 1e-6) / PRECISION
      : 0;
  return {
    name: localise(tab.name, language),
    hidden: tab.hidden,
    status: worstStatus(items.map(({ status }) => status)),
    score: { earned: passed === items.length ? tab.points : partial, possible: tab.points },
    passed,
    total: items.length,
    items,
  };
}

export function totalScore(tabs: readonly TabResult[]): Score {
  const sum = (part: keyof Score): number =>
    Math.round(tabs.reduce((total, { score }) => total + score[part], 0) * PRECISION) / PRECISION;
  return { earned: sum("earned"), possible: sum("possible") };
}
