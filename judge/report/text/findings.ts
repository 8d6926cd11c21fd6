import { hasFailed } from "../../model/result.ts";
import { digest, type Failure } from "../digest.ts";
import { placeLabel } from "../labels.ts";
import type { Renderer, TabView } from "../view/view.ts";
import { safeToLog } from "./commands.ts";
import { causeLines, itemLines } from "./item.ts";
import { FAILURES, indent, joined, messageLines, plainPen, type Pen } from "./pen.ts";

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

/** Only the faulty lines, for after a report that went without them. */
export const causes: Renderer = {
  draw({ tabs, words }, { env }) {
    const pen = plainPen(words);
    const found = digest(tabs, FAILURES).failures.flatMap(({ item }) => item.steps.find(hasFailed)?.cause ?? []);
    return found.length > 0 ? safeToLog(`\n${joined(found.map((cause) => causeLines(cause, pen)))}\n`, env) : "";
  },
};

function heading({ tab, item, alike }: Failure, { words, paint }: Pen): string {
  const place = paint.bold(placeLabel(tab, item, words));
  const line = `${paint.red("✗")} ${place}: ${paint.red(words.status[item.status])}`;
  const others = item.steps.find(hasFailed)?.cause ? words.sameLine : words.alike;
  return alike > 0 ? `${line} ${paint.dim(`(${others(alike)})`)}` : line;
}
