import { groupBy } from "../../base/group-by.ts";
import type { ClassWords } from "../../messages/class.ts";
import { totalOf, type Row } from "../gradebook/rows.ts";

const BINS = 10;
const MAX_WHOLE_BINS = 12;

/** Every student is in exactly one of these. */
export interface Spread {
  scores: number[];
  missing: number;
  ungraded: number;
}

export function spreadOf(rows: Row[]): Spread {
  const spread: Spread = { scores: [], missing: 0, ungraded: 0 };
  for (const row of rows) {
    const total = totalOf(row);
    if (total === undefined) spread.ungraded++;
    else if (row.cells.some(({ graded, adjustment }) => graded || adjustment?.score !== undefined))
      spread.scores.push(total);
    else spread.missing++;
  }
  return spread;
}

/** One bar for each score where there are few, and otherwise one for each tenth and one for full marks or more. */
export function histogram({ scores, missing, ungraded }: Spread, possible: number, words: ClassWords): string {
  const isWhole =
    possible <= MAX_WHOLE_BINS && [possible, ...scores].every((score) => Number.isInteger(score) && score <= possible);
  const tenthOf = (score: number): number => (score >= possible ? BINS : Math.floor((BINS * score) / possible + 1e-9));
  const bins = groupBy(scores, (score) => Math.max(0, isWhole ? score : tenthOf(score)));
  const bars = [
    { label: words.noGrade, count: ungraded, isApart: true },
    { label: words.histogram.missing, count: missing, isApart: true },
    ...Array.from({ length: (isWhole ? possible : BINS) + 1 }, (_, bin) => ({
      label: isWhole ? bin : (bin * 100) / BINS,
      count: bins.get(bin)?.length ?? 0,
      isApart: false,
    })),
  ].filter(({ count, isApart }) => count > 0 || !isApart);
  const most = Math.max(1, ...bars.map(({ count }) => count));
  const items = bars.map(({ label, count, isApart }) => {
    const height = count === 0 ? 0 : Math.max(1, Math.round((100 * count) / most));
    const bar = `<svg viewBox="0 0 1 100" preserveAspectRatio="none" aria-hidden="true"><rect y="${100 - height}" width="1" height="${height}"/></svg>`;
    return `<li${isApart ? ' class="apart"' : ""} aria-label="${label}${isWhole || isApart ? "" : "%"}: ${words.students(count)}"><b>${count}</b>${bar}<span>${label}</span></li>`;
  });
  const caption = words.histogram[isWhole ? "byScore" : "byShare"](possible);
  return `<figure class="card" aria-label="${words.histogram.title}"><ol class="histogram">${items.join("")}</ol><figcaption class="muted">${caption}</figcaption></figure>`;
}
