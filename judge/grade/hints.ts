import { localise, type Language } from "../base/language.ts";
import type { Lead } from "../items/running/lead.ts";
import { WORDS } from "../messages/feedback.ts";
import type { Item, Tab } from "../model/plan.ts";
import { hasFailed, type ItemResult, type StepResult, type TabResult } from "../model/result.ts";

/** What else is known of the steps that failed. */
export interface Evidence {
  leads: ReadonlyMap<StepResult, Lead>;
  /** Those that a known mistake explains. */
  named: ReadonlySet<StepResult>;
}

/**
 * A hint is about what its item adds to the plainer cases of the tab: those without a hint, and earlier ones with
 * another. While one of those fails, or the failure has another explanation, it would mislead.
 */
export function withHints(tab: Tab, result: TabResult, { leads, named }: Evidence, language: Language): TabResult {
  const hintOf = ({ options: { hint } }: Item): string | undefined => hint && localise(hint, language);
  const failed = tab.items.filter((item, index) => item.kind === "case" && result.items[index]?.status !== "correct");
  if (failed.some((item) => hintOf(item) === undefined)) return result;
  const first = failed[0] && hintOf(failed[0]);
  const isExplained = ({ steps }: ItemResult): boolean => {
    const step = steps.find(hasFailed);
    const lead = step && leads.get(step);
    return step !== undefined && (named.has(step) || lead?.ending?.kind === "missing" || lead?.isLoading === true);
  };
  const items = result.items.map((item, index) => {
    const hint = hintOf(tab.items[index] as Item);
    if (hint === undefined || !hasFailed(item) || isExplained(item) || (first ?? hint) !== hint) return item;
    return { ...item, messages: [...item.messages, { text: WORDS[language].hint(hint) }] };
  });
  return { ...result, items };
}
