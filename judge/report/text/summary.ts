import { untoldAnnotations } from "../digest.ts";
import { placeLabel, scoreLabel, tabLabel, tabStatusLabel, verdictLabel } from "../labels.ts";
import type { View } from "../view/view.ts";
import { blockLines, indent, messageLines, type Pen } from "./pen.ts";

const ANNOTATIONS = 10;
const REMARKS = 3;
const REMARK_LINES = 10;

export function tabLines({ tabs }: View, { words, paint }: Pen): string[] {
  const rows = tabs.map((tab) => ({ tab, name: tabLabel(tab, words), count: words.passedOf(tab.passed, tab.total) }));
  const nameWidth = Math.min(40, Math.max(0, ...rows.map(({ name }) => name.length)));
  const countWidth = Math.max(0, ...rows.map(({ count }) => count.length));
  return rows.map(({ tab, name, count }) => {
    const line = `${name.padEnd(nameWidth)}  ${paint.dim(count.padStart(countWidth))}  ${scoreLabel(tab.score)}`;
    if (tab.status === "correct") return `${paint.green("✓")} ${line}`;
    return `${paint.red("✗")} ${line}  ${paint.red(tabStatusLabel(tab, words))}`;
  });
}

/** What was said beside steps that passed, such as their debug output. */
export function remarkBlocks({ tabs }: View, pen: Pen): string[][] {
  const { words, paint } = pen;
  const remarks = tabs.flatMap((tab) =>
    tab.items.flatMap((item) => {
      const steps = item.steps.filter(({ status, messages }) => status === "correct" && messages.length > 0);
      return steps.map((step) => ({ tab, item, step }));
    }),
  );
  const blocks = remarks.slice(0, REMARKS).map(({ tab, item, step }) => {
    const messages = step.messages.flatMap((message) => messageLines(message, pen, REMARK_LINES));
    const heading = paint.dim(`• ${placeLabel(tab, item, words)}`);
    return [heading, ...indent([...(step.call ? blockLines(step.call, pen, REMARK_LINES) : []), ...messages])];
  });
  return remarks.length > REMARKS ? [...blocks, [paint.dim(words.remarksLeftOut(remarks.length - REMARKS))]] : blocks;
}

/** What concerns the submission as a whole: messages, and annotations with their code frames. */
export function submissionBlocks(view: View, pen: Pen): string[][] {
  const { words, paint } = pen;
  const colours = { error: paint.red, warning: paint.yellow, info: paint.cyan };
  const annotations = untoldAnnotations(view);
  const blocks = annotations.slice(0, ANNOTATIONS).map(({ file, line, column, type, text, frame, isOfItem }) => {
    const [first, ...rest] = isOfItem ? messageLines({ text }, pen) : blockLines(text, pen);
    const heading = `${paint.bold(`${file}:${line}:${column}`)}: ${colours[type](words.annotation[type])}: ${first}`;
    return [heading, ...indent([...rest, ...(frame?.split("\n") ?? [])])];
  });
  const more = annotations.length - blocks.length;
  if (more > 0) blocks.push([paint.dim(words.annotationsLeftOut(more))]);
  return [...view.messages.map((message) => messageLines(message, pen)), ...blocks];
}

export function scoreLines(view: View, { words, paint }: Pen): string[] {
  const colour = view.status === "correct" ? paint.green : paint.red;
  const timings = Object.entries(view.timings ?? {}).map(([phase, time]) => `${phase} ${Math.round(time)} ms`);
  return [
    ...(timings.length > 0 ? [paint.dim(timings.join(", "))] : []),
    colour(verdictLabel(view)),
    paint.bold(`${words.score}: ${scoreLabel(view.score)}`),
  ];
}
