import type { Words } from "../../messages/report.ts";
import type { ChannelResult } from "../../model/result.ts";
import { diffLines, differingPart, type Hunk, withVisibleEnd } from "../diff.ts";
import { channelLabel } from "../labels.ts";
import { escapeMarkup } from "./escape.ts";

/** Of one stretch of changed lines. */
const MAX_ROWS = 100;
const MAX_ITEMS = 100;
const SHORT = 30;

/** Expected and actual side by side. */
export function comparison(test: ChannelResult, words: Words): string {
  const caption = test.channel === "value" ? "" : `<caption>${escapeMarkup(channelLabel(test, words))}</caption>`;
  const head = `<thead><tr><th class="good">${words.expected}</th><th class="bad">${words.actual}</th></tr></thead>`;
  const nothing = (style: string): string => `<td class="${style}"><i>${words.nothing}</i></td>`;
  const whole = (style: string, text: string): string => (text ? cell(style, text.replace(/\n$/, "")) : nothing(style));
  // A check can reject a result that reads the same as the expected one.
  const comparable = test.expected !== "" && test.actual !== "" && test.expected !== test.actual;
  const body = comparable
    ? diffLines(test.expected, test.actual).flatMap((hunk) => rows(hunk, words))
    : [`<tr>${whole("want", test.expected)}${whole("got", test.actual)}</tr>`];
  return `<table class="diff">${caption}${head}<tbody>${body.join("")}</tbody></table>`;
}

function rows(hunk: Hunk, words: Words): string[] {
  if (hunk.kind === "folded") return [fold(words.sameLines(hunk.count))];
  if (hunk.kind === "equal") {
    return hunk.lines.map(escapeMarkup).map((line) => `<tr class="same"><td>${line}</td><td>${line}</td></tr>`);
  }
  const count = Math.max(hunk.expected.length, hunk.actual.length);
  const changed = Array.from({ length: Math.min(count, MAX_ROWS) }, (_, index) => {
    const [expected, actual] = [hunk.expected[index], hunk.actual[index]];
    return `<tr>${cell("want", expected, actual)}${cell("got", actual, expected)}</tr>`;
  });
  return count > MAX_ROWS ? [...changed, fold(words.moreLines(count - MAX_ROWS))] : changed;
}

function fold(text: string): string {
  return `<tr><td class="fold" colspan="2">… ${text}</td></tr>`;
}

function cell(style: string, line: string | undefined, other?: string): string {
  if (line === undefined) return '<td class="none"></td>';
  const shown = withVisibleEnd(line);
  const [start, middle, end] = differingPart(shown, withVisibleEnd(other ?? ""));
  const [from, to] = start || end ? [start.length, start.length + middle.length] : [0, 0];
  let offset = 0;
  const items = shown.split(/(?<=, )/).map((item) => {
    const part = (first: number, last: number): string =>
      escapeMarkup(item.slice(Math.max(0, first - offset), Math.max(0, last - offset)));
    const marked = part(from, to);
    const markup = marked ? `${part(0, from)}<mark>${marked}</mark>${part(to, Infinity)}` : escapeMarkup(item);
    offset += item.length;
    return markup;
  });
  // A narrow cell then wraps between items, and not inside one.
  const isList = items.length > 1 && items.length <= MAX_ITEMS && shown.length > SHORT;
  return `<td class="${style}">${items.map((item) => (isList ? `<span>${item}</span>` : item)).join("")}</td>`;
}
