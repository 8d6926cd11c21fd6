import { clip } from "../../../base/text.ts";
import type { Notation } from "../../../notations/brackets.ts";
import { namesException, startsTraceback } from "../../../notations/python/traceback.ts";
import type { Example } from "./example.ts";
import { isSentence, leadingValue } from "./prose.ts";
import { parses, readCode, readValue } from "./reading.ts";
import { toTranscript, unmark } from "./repl.ts";

/** Undoes what a page did to an example, and says so wherever that is a guess. */
export function repair(example: Example, notation: Notation): void {
  straighten(example, notation);
  const isRemark = (line: string): boolean => line === "" || /^\s*(# |\/\/ )/.test(line);
  const printsText = /^(print|console\.log)\(/.test(example.source);
  if (notation === "typescript") unmark(example);
  const remarks = example.below.findLastIndex((line) => !isRemark(line)) + 1;
  if (!printsText || example.below[remarks] === "") example.below.length = remarks;
  if (example.below.length > 0 && !cutAfterException(example) && (printsText || !cutAfterValue(example, notation))) {
    const hasResult = readCode(example.source, notation)?.result !== undefined;
    const prose = example.below.findIndex((line, index) => (index > 0 || !printsText) && isSentence(line));
    if (prose >= 0 && (!example.inBlock || (!hasResult && prose === 0))) cut(example, prose, 0);
  }
  if (notation === "typescript") toTranscript(example, printsText);
}

function straighten(example: Example, notation: Notation): void {
  const straight = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”„]/g, '"').replaceAll("−", "-");
  const message = "curly quotes or a typographic minus were replaced by plain ones";
  if (!parses(example.source, notation) && parses(straight(example.source), notation)) {
    example.source = straight(example.source);
    example.doubts.push({ line: example.line, message });
  }
  const below = example.below.join("\n");
  if (straight(below) !== below && !readValue(below, notation) && readValue(straight(below), notation)) {
    example.below = example.below.map(straight);
    example.doubts.push({ line: example.belowLines[0] ?? example.line, message });
  }
}

function cutAfterException(example: Example): boolean {
  const { below, inBlock } = example;
  const header = below.findIndex(startsTraceback);
  const at = below.findIndex((line, index) =>
    header >= 0 ? index > header && /^\p{L}/u.test(line) : namesException(line.replace(/^Uncaught /, "")),
  );
  if (at < 0) return false;
  const line = below[at] ?? "";
  const glued = /(?<=: .*[\p{Ll}\d"')])\p{Lu}\p{Ll}* /u.exec(line);
  const after = below.findIndex((text, index) => index > at && (!inBlock || text === ""));
  if (!inBlock && glued && isSentence(line.slice(glued.index))) cut(example, at, glued.index);
  else if (after >= 0) cut(example, after, 0);
  return true;
}

/** Whether the lines start with a value, and now hold only that. */
function cutAfterValue(example: Example, notation: Notation): boolean {
  const text = example.below.join("\n");
  if (readValue(text, notation)) return true;
  const { value, rest } = leadingValue(text) ?? {};
  if (value === undefined || rest === undefined || !readValue(value, notation)) return false;
  const [sameLine = "", ...later] = rest.split("\n");
  const next = later.find((line) => line !== "") ?? "";
  // After a number or a word, text may as well be the rest of a printed line.
  const isProse = sameLine
    ? /^\p{Lu}\p{Ll}/u.test(sameLine) ||
      isSentence(sameLine) ||
      (/\W$/.test(value) && /^ *\p{L}|^\d{1,2}$|^\.$/u.test(sameLine))
    : isSentence(next) || (/^\p{L}/u.test(next) && !readValue(next, notation) && (!example.inBlock || later[0] === ""));
  if (!isProse) return false;
  const kept = value.split("\n");
  if (sameLine) cut(example, kept.length - 1, kept.at(-1)?.length ?? 0);
  else cut(example, kept.length, 0);
  return true;
}

function cut(example: Example, row: number, column: number): void {
  const line = example.below[row] ?? "";
  const leftOut = [line.slice(column), ...example.below.slice(row + 1)];
  const first = leftOut.findIndex((text) => text !== "");
  const start = clip((leftOut[first] ?? "").trim(), 40);
  const what = /^\d+$/.test(start) ? "a footnote's number" : "prose";
  example.doubts.push({
    line: example.belowLines[row + first] ?? example.line,
    message: `${what} ${column > 0 ? "is glued to the value" : "follows the example"}, and was left out: "${start}"`,
    remedy: "Check where the expected result ends.",
    leftOut: leftOut.slice(first),
  });
  example.below = [...example.below.slice(0, row), ...(column > 0 ? [line.slice(0, column)] : [])];
  while (example.below.at(-1) === "") example.below.pop();
}
