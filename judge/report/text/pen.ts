import { clip } from "../../base/text.ts";
import type { Words } from "../../messages/report.ts";
import type { Message } from "../../model/result.ts";

type Paint = Record<"red" | "green" | "yellow" | "cyan" | "dim" | "bold" | "inverse", (text: string) => string>;

/** What plain text is written with. */
export interface Pen {
  words: Words;
  paint: Paint;
}

export function plainPen(words: Words): Pen {
  const same = (text: string): string => text;
  return { words, paint: { red: same, green: same, yellow: same, cyan: same, dim: same, bold: same, inverse: same } };
}

/** How many a terminal shows. */
export const FAILURES = 5;
export const MAX_LINES = 40;
const LINE_LENGTH = 2000;

export function indent(lines: string[], prefix = "  "): string[] {
  return lines.map((line) => line && prefix + line);
}

/** Joins paragraphs with an empty line between them. */
export function paragraphs(blocks: string[][]): string[] {
  return blocks.filter((block) => block.length > 0).flatMap((block, index) => (index > 0 ? ["", ...block] : block));
}

export function firstLines(lines: string[], limit: number, { words, paint }: Pen): string[] {
  if (lines.length <= limit + 1) return lines;
  return [...lines.slice(0, limit), paint.dim(`… ${words.moreLines(lines.length - limit)}`)];
}

/** Preformatted text, as far as it is worth scrolling through. */
export function blockLines(text: string, pen: Pen, limit = MAX_LINES): string[] {
  return firstLines(text.replace(/\n$/, "").split("\n"), limit, pen).map((line) => clip(line, LINE_LENGTH));
}

export function messageLines({ text, code }: Message, pen: Pen, limit = MAX_LINES): string[] {
  const prose = blockLines(text, pen).map((line) => line.replace(/`` .+? ``|`[^`]+`/g, (span) => pen.paint.cyan(span)));
  return code === undefined ? prose : [...prose, ...indent(blockLines(code, pen, limit))];
}

export function joined(blocks: string[][]): string {
  return paragraphs(blocks).join("\n");
}
