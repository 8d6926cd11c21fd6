import type { Words } from "../../messages/report.ts";

const BLOCK = 512;

/** The length of the start that two texts share. */
export function firstDifference(a: string, b: string): number {
  const end = Math.min(a.length, b.length);
  let index = 0;
  while (index + BLOCK <= end && a.slice(index, index + BLOCK) === b.slice(index, index + BLOCK)) index += BLOCK;
  while (index < end && a[index] === b[index]) index++;
  return wholeCharacter(a, index);
}

/** Moves a position out of the middle of a surrogate pair. */
export function wholeCharacter(text: string, index: number): number {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
}

/** About `length` characters from `from` on, saying how many are left out on either side. */
export function excerpt(text: string, length: number, words: Words, from = 0): string {
  const start = wholeCharacter(text, from);
  const end = wholeCharacter(text, from + length);
  const gap = (count: number): string => (count > 0 ? words.charactersLeftOut(count) : "");
  return gap(start) + text.slice(start, end) + gap(text.length - end);
}

/** The same stretch of both texts, around their first difference. */
export function excerpts(expected: string, actual: string, length: number, words: Words): [string, string] {
  if (Math.max(expected.length, actual.length) <= length) return [expected, actual];
  const difference = firstDifference(expected, actual);
  const equal = difference === expected.length && difference === actual.length;
  const from = equal || difference < length / 2 ? 0 : difference - Math.floor(length / 4);
  return [excerpt(expected, length, words, from), excerpt(actual, length, words, from)];
}
