import { groupBy } from "../../base/group-by.ts";
import type { Language } from "../../base/language.ts";
import { CLASS_WORDS } from "../../messages/class.ts";
import type { TabSummary } from "../gradebook/rows.ts";
import type { Findings } from "./findings.ts";
import { itemName, percent, tabName } from "./markup.ts";

/** A tab with more items than this starts folded. */
const MAX_OPEN_ITEMS = 12;

/** For each item, the share that failed it among those for whom it ran. */
export function failureRates({ exercise, members, groups }: Findings, language: Language): string {
  const words = CLASS_WORDS[language].rates;
  const tabs = exercise.plan.tabs.map((tab, index) => {
    const items = tab.items.map(() => ({ failed: 0, ran: members.length }));
    let failing = 0;
    for (const [{ failures, skipped }, { length }] of groupBy(members, ({ tabs }) => tabs[index] as TabSummary)) {
      for (const { item } of failures) (items[item] as (typeof items)[number]).failed += length;
      for (const item of skipped) (items[item] as (typeof items)[number]).ran -= length;
      if (failures.length + skipped.length > 0) failing += length;
    }
    const suspects = groups.filter((group) => group.kind === "suspect" && group.tab === index);
    const flagged = new Set(suspects.flatMap(({ failures }) => failures.map(({ item }) => item)));
    const rows = items.map(({ failed, ran }, item) => {
      const flag = flagged.has(item) ? ` <b class="warn">${words.suspect}</b>` : "";
      const rate = ran === 0 ? words.neverRan : `${percent(failed, ran)} <span class="muted">${failed}/${ran}</span>`;
      return `<tr><th scope="row">${words.line} ${tab.items[item]?.line}${flag}</th><td>${itemName(tab, item, language)}</td><td><progress aria-label="${words.rate}" value="${failed}" max="${ran || 1}"></progress></td><td>${rate}</td></tr>`;
    });
    return `<details${failing > 0 && items.length <= MAX_OPEN_ITEMS ? " open" : ""}><summary><b>${tabName(tab, language)}</b> <span class="muted">${words.failing(failing, members.length)}</span></summary><table>${rows.join("\n")}</table></details>`;
  });
  return `<div class="card rates">${tabs.join("\n")}</div>`;
}
