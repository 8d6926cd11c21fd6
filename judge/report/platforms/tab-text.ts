import { tallyLabel } from "../labels.ts";
import { findingBlocks } from "../text/findings.ts";
import { FAILURES, joined, plainPen } from "../text/pen.ts";
import { remarkBlocks } from "../text/summary.ts";
import type { TabView, View } from "../view/view.ts";

/** For platforms that show a tab as one test with plain text under it. */
export function tabText(tab: TabView, view: View): string {
  const pen = plainPen(view.words);
  return joined([
    [tallyLabel(tab, view.words)],
    tab.redacted ? [view.words.hiddenTab] : [],
    ...findingBlocks([tab], FAILURES, pen),
    ...remarkBlocks({ ...view, tabs: [tab] }, pen),
  ]);
}
