import { hasFailed } from "../../model/result.ts";
import { digest, type Failure } from "../digest.ts";
import { placeLabel } from "../labels.ts";
import type { TabView } from "../view/view.ts";
import { itemLines } from "./item.ts";
import { indent, messageLines, type Pen } from "./pen.ts";

/** The first failures of these tabs, why items were skipped, and how much more there is. */
export function findingBlocks(tabs: TabView[], limit: number, pen: Pen): string[][] {
  const { words, paint } = pen;
  const { failures, skips, more } = digest(tabs, limit);
  return [
    ...failures.map((failure) => [heading(failure, pen), "", ...indent(itemLines(failure.item, pen))]),
    ...skips.map(({ count, reasons }) => [
      paint.yellow(`↓ ${words.skipped(count)}`),
      ...indent(reasons.flatMap((reason) => messageLines(reason, pen))),
    ]),
    more > 0 ? [paint.dim(words.moreFailures(more))] : [],
  ];
}

function heading({ tab, item, alike }: Failure, { words, paint }: Pen): string {
  const place = paint.bold(placeLabel(tab, item, words));
  const line = `${paint.red("✗")} ${place}: ${paint.red(words.status[item.status])}`;
  const others = item.steps.find(hasFailed)?.cause ? words.sameLine : words.alike;
  return alike > 0 ? `${line} ${paint.dim(`(${others(alike)})`)}` : line;
}
