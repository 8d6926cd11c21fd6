import { groupBy } from "../../base/group-by.ts";
import { localise, type Language } from "../../base/language.ts";
import { counted } from "../../messages/counted.ts";
import type { TabSummary } from "../gradebook/rows.ts";
import type { Findings } from "./findings.ts";
import { itemName, percent, text } from "./markup.ts";

const BINS = 10;
const MAX_WHOLE_BINS = 12;
/** A tab with more items than this starts folded. */
const MAX_OPEN_ITEMS = 12;

/** One bar for each score where there are few, and otherwise one for each tenth and one for full marks. */
export function histogram(scores: number[], possible: number): string {
  const isWhole = possible <= MAX_WHOLE_BINS && [possible, ...scores].every(Number.isInteger);
  const binOf = (score: number): number => (isWhole ? score : Math.floor((BINS * score) / possible + 1e-9));
  const bins = groupBy(scores, binOf);
  const most = Math.max(1, ...[...bins.values()].map(({ length }) => length));
  const bars = Array.from({ length: (isWhole ? possible : BINS) + 1 }, (_, bin) => {
    const count = bins.get(bin)?.length ?? 0;
    const height = count === 0 ? 0 : Math.max(1, Math.round((100 * count) / most));
    const label = isWhole ? bin : (bin * 100) / BINS;
    const bar = `<svg viewBox="0 0 1 100" preserveAspectRatio="none" aria-hidden="true"><rect y="${100 - height}" width="1" height="${height}"/></svg>`;
    return `<li aria-label="${label}${isWhole ? "" : "%"}: ${counted(count, "student")}"><b>${count}</b>${bar}<span>${label}</span></li>`;
  });
  const unit = isWhole ? `score, out of ${possible}` : `score, from this percentage of ${possible} points`;
  return `<figure class="card"><ol class="histogram">${bars.join("")}</ol><figcaption class="muted">Students by ${unit}</figcaption></figure>`;
}

/** For each item, the share that failed it among those for whom it ran. */
export function failureRates({ exercise, members, groups }: Findings, language: Language): string {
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
      const flag = flagged.has(item) ? ' <b class="warn">check the spec</b>' : "";
      const rate = ran === 0 ? "never ran" : `${percent(failed, ran)} <span class="muted">${failed}/${ran}</span>`;
      return `<tr><th scope="row">line ${tab.items[item]?.line}${flag}</th><td>${itemName(tab, item, language)}</td><td><progress aria-label="failure rate" value="${failed}" max="${ran || 1}"></progress></td><td>${rate}</td></tr>`;
    });
    const name = `${text(localise(tab.name, language))}${tab.hidden ? " (hidden)" : ""}`;
    return `<details${failing > 0 && items.length <= MAX_OPEN_ITEMS ? " open" : ""}><summary><b>${name}</b> <span class="muted">${failing} of ${members.length} do not pass</span></summary><table>${rows.join("\n")}</table></details>`;
  });
  return `<div class="card rates">${tabs.join("\n")}</div>`;
}
