import type { ChannelResult } from "../../model/result.ts";
import { diffLines, differingPart, type Hunk, withVisibleEnd } from "../diff.ts";
import { channelLabel } from "../labels.ts";
import { excerpts } from "../view/excerpt.ts";
import { blockLines, firstLines, indent, MAX_LINES, type Pen } from "./pen.ts";

/** From this length on, a reader needs help to find the difference in a line. */
const LONG = 40;
const WIDTH = 100;

export function comparisonLines(test: ChannelResult, pen: Pen): string[] {
  const [expected, actual] = [test.expected, test.actual].map((text) => text.replace(/\n$/, "")) as [string, string];
  const differ = test.expected !== test.actual;
  const multiline = expected.includes("\n") || actual.includes("\n") || (differ && expected === actual);
  const comparable = expected !== "" && actual !== "" && differ;
  const lines = multiline && comparable ? diff(test, pen) : pair(expected, actual, pen);
  return test.channel === "value" ? lines : [`${channelLabel(test, pen.words)}:`, ...indent(lines)];
}

function pair(expected: string, actual: string, pen: Pen): string[] {
  const { words, paint } = pen;
  const margin = Math.max(words.expected.length, words.actual.length) + 2;
  const side = (label: string, text: string, colour: (text: string) => string): string[] => {
    const lines = text === "" ? [paint.dim(words.nothing)] : blockLines(text, pen).map(withVisibleEnd).map(colour);
    return lines.map((line, index) => (index === 0 ? `${label}:` : "").padEnd(margin) + line);
  };
  const comparable = expected !== "" && actual !== "" && expected !== actual;
  const [left, right] = comparable ? excerpts(expected, actual, WIDTH, words) : [expected, actual];
  const lines = [...side(words.expected, left, paint.green), ...side(words.actual, right, paint.red)];
  const [same] = differingPart(left, right);
  const long = Math.min(left.length, right.length) > LONG;
  return comparable && long ? [...lines, " ".repeat(margin) + same.replace(/[^\t]/gu, " ") + "^"] : lines;
}

function diff({ expected, actual }: ChannelResult, pen: Pen): string[] {
  const { words, paint } = pen;
  const hunks = diffLines(expected, actual);
  const lines = hunks.flatMap((hunk) => hunkLines(hunk, pen));
  return [paint.green(`- ${words.expected}`), paint.red(`+ ${words.actual}`), "", ...firstLines(lines, MAX_LINES, pen)];
}

function hunkLines(hunk: Hunk, pen: Pen): string[] {
  const { words, paint } = pen;
  if (hunk.kind === "folded") return [paint.dim(`  … ${words.sameLines(hunk.count)}`)];
  if (hunk.kind === "equal") return hunk.lines.map((line) => paint.dim(`  ${excerpts(line, line, WIDTH, words)[0]}`));
  const side = (sign: string, own: string[], others: string[], colour: (text: string) => string): string[] => {
    const lines = own.map((whole, index) => {
      const [line, other] = excerpts(withVisibleEnd(whole), withVisibleEnd(others[index] ?? ""), WIDTH, words);
      const [start, middle, end] = differingPart(line, other);
      return colour(`${sign} ${middle && (start || end) ? start + paint.inverse(middle) + end : line}`);
    });
    return firstLines(lines, MAX_LINES / 2 - 4, pen);
  };
  return [...side("-", hunk.expected, hunk.actual, paint.green), ...side("+", hunk.actual, hunk.expected, paint.red)];
}
