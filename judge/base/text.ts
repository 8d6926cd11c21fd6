/** Shortens text to about `length` characters, without splitting a surrogate pair. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

const UNSAFE = /(?![\n\t])[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\uFFFE\uFFFF]/gu;

/** Spells out the characters that a terminal, a browser or an XML parser would act on or refuse. */
export function harmless(text: string): string {
  return text.replace(UNSAFE, escapeCharacter);
}

export function escapeCharacter(character: string): string {
  if (character === "\r") return "\\r";
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  return hex.length > 4 ? `\\u{${hex}}` : `\\u${hex.padStart(4, "0")}`;
}

const FRAME_WIDTH = 100;

/** The line before, the line itself, and a caret under the column. Both count from 1. */
export function codeFrame(source: string, line: number, column = 1): string {
  const lines = source.split("\n", line);
  const from = Math.max(0, column - FRAME_WIDTH + 20);
  const gutter = String(line).length;
  const rows = [line - 1, line].flatMap((number) => {
    const text = lines[number - 1]?.slice(from).replaceAll("\t", " ");
    return text === undefined ? [] : [`${String(number).padStart(gutter)} | ${clip(text, FRAME_WIDTH)}`.trimEnd()];
  });
  return [...rows, `${" ".repeat(gutter)} | ${" ".repeat(Math.max(0, column - 1 - from))}^`].join("\n");
}
