import { hasFailed } from "../../model/result.ts";
import { digest } from "../digest.ts";
import { placeLabel, scoreLabel, settingLabel, tabLabel, tabStatusLabel, verdictLabel } from "../labels.ts";
import { safeToLog } from "../text/commands.ts";
import { itemLines } from "../text/item.ts";
import { indent, joined, messageLines, paragraphs, plainPen } from "../text/pen.ts";
import { remarkBlocks, submissionBlocks } from "../text/summary.ts";
import type { Renderer, View } from "../view/view.ts";

const FAILURES = 20;
/** GitHub's parser counts no further than 255 backticks in a fence. */
const LONGEST_FENCE = 200;

/** GitHub-flavoured Markdown, in which all that a submission can write stands in code blocks. */
export const markdown: Renderer = {
  draw(view, { env }) {
    const { words } = view;
    const pen = plainPen(words);
    const { failures, skips, more } = digest(view.tabs, FAILURES);
    const remarks = paragraphs([...submissionBlocks(view, pen), ...remarkBlocks(view, pen)]);
    const text = joined([
      [`## ${sign(view)} ${inline(view.title)}: ${scoreLabel(view.score)}`],
      [verdictLabel(view)],
      table(view),
      ...failures.flatMap(({ tab, item, alike }) => [
        [`### ${inline(placeLabel(tab, item, words))}: ${words.status[item.status]}`],
        codeBlock(itemLines(item, pen)),
        alike > 0 ? [`(${words.alike(alike)})`] : [],
      ]),
      ...skips.flatMap(({ count, reasons }) => [
        [`### ${words.skipped(count)}`],
        codeBlock(reasons.flatMap((reason) => messageLines(reason, pen))),
      ]),
      more > 0 ? [words.moreFailures(more)] : [],
      remarks.length > 0 ? [`### ${words.code}`, "", ...codeBlock(remarks)] : [],
      [`_${settingLabel(view)}_`],
    ]);
    return safeToLog(`${text}\n`, env);
  },
};

function table({ tabs, words }: View): string[] {
  const rows = [
    [words.tab, words.result, words.passed, words.score],
    ["---", "---", "--:", "--:"],
    ...tabs.map((tab) => [
      inline(tabLabel(tab, words)),
      `${sign(tab)} ${tabStatusLabel(tab, words)}`,
      `${tab.passed}/${tab.total}`,
      scoreLabel(tab.score),
    ]),
  ];
  return rows.map((cells) => `| ${cells.join(" | ")} |`);
}

function sign(judged: Pick<View, "status">): string {
  return hasFailed(judged) ? "❌" : "✅";
}

/** For a name, which is one line and never starts one. */
function inline(name: string): string {
  return name.replace(/[&<>]|[\\`*_[\]|~#$@:]|(?<=www)\./gi, (character) => {
    return { "&": "&amp;", "<": "&lt;", ">": "&gt;" }[character] ?? `\\${character}`;
  });
}

function codeBlock(lines: string[]): string[] {
  if (lines.length === 0) return [];
  const runs = lines.flatMap((line) => line.match(/`{3,}/g) ?? []);
  const fence = "`".repeat(runs.reduce((longest, run) => Math.max(longest, run.length + 1), 3));
  return fence.length > LONGEST_FENCE ? indent(lines, "    ") : [`${fence}text`, ...lines, fence];
}
