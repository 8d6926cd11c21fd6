import { clip } from "../base/text.ts";
import type { Words } from "../messages/causes.ts";
import type { Cause } from "../model/result.ts";
import { applyEdits, type Edit } from "../source/edits.ts";
import type { Outline } from "../source/outline.ts";
import { isNamed } from "./inquiry.ts";
import type { Instrumented } from "./instrumented.ts";
import type { Blame } from "./search.ts";

const MAX_QUOTED = 60;
const MAX_FIX = 200;
/** Changes further apart than this are told one by one. */
const NEAR = 80;
const MAX_CHANGES = 3;

/** `sources` are the files as their author wrote them. */
export function describeBlame(code: Instrumented, blame: Blame, sources: Record<string, string>, words: Words): Cause {
  const { candidate, basis, isTogether, isSingle } = blame;
  const { file, at, mistake, edits } = candidate;
  // An edit may mend a part by luck, unless it undoes a known mistake. Some number nearly always mends one step.
  const isLucky = basis === "partial" ? !isNamed(candidate) : isSingle && mistake?.name === "offByOne";
  const named = mistake && !isLucky ? words.mistakes[mistake.name] : undefined;
  const text =
    typeof named === "function"
      ? named(quotable(mistake?.quoted ?? "", MAX_QUOTED))
      : (named ?? (isTogether ? words.repairedTogether : words.repaired));
  const outline = code.outlines.get(file) as Outline;
  const place = code.placeOf(file, at);
  // An edit that removes an operand starts at the space before it, and a source map leads there for an operator.
  const rest = (sources[file] ?? "").split("\n", place.line)[place.line - 1]?.slice(place.column - 1) ?? "";
  return {
    ...place,
    column: place.column + Math.max(0, rest.search(/\S/)),
    text,
    fix: basis === "repair" ? describeFix(outline, edits, sources[file] ?? "", words) : undefined,
  };
}

function describeFix(outline: Outline, edits: readonly Edit[], written: string, words: Words): string {
  const clusters: Edit[][] = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    const last = clusters.at(-1);
    if (last && edit.start - (last.at(-1)?.end ?? 0) < NEAR) last.push(edit);
    else clusters.push([edit]);
  }
  const sentences = clusters.slice(0, MAX_CHANGES).map((cluster) => {
    const [from, to] = extentOf(outline, (cluster[0] as Edit).start, (cluster.at(-1) as Edit).end, written);
    const before = outline.text.slice(from, to);
    const after = applyEdits(
      before,
      cluster.map((edit) => ({ ...edit, start: edit.start - from, end: edit.end - from })),
    );
    const [old, mended] = [quotable(before, MAX_FIX), quotable(after.replace(/([;{]\s*);(?![^(]*\))/g, "$1"), MAX_FIX)];
    return mended === "" || mended === "{}" ? words.remove(old) : words.change(old, mended);
  });
  return sentences.join(" ") + (clusters.length > MAX_CHANGES ? " …" : "");
}

/** The lines of a change. If those are long or lost their types in compiling, the most around it that the author wrote so. */
function extentOf({ text, nodes }: Outline, start: number, end: number, written: string): [number, number] {
  const squeezed = (code: string): string => code.replace(/[\s;]/g, "");
  const own = squeezed(written);
  const lineStart = text.lastIndexOf("\n", start - 1) + 1;
  // Compiling leaves a semicolon in the place of `export`.
  const indent = text.slice(lineStart, start).search(/[^\s;]|$/);
  const lines: [number, number] = [lineStart + indent, `${text}\n`.indexOf("\n", end)];
  const inner = nodes.filter(
    (node) => node.start <= start && node.end >= end && node.start >= lines[0] && node.end <= lines[1],
  );
  const extents = [lines, ...inner.map((node): [number, number] => [node.start, node.end])];
  const fits = ([from, to]: [number, number]): boolean =>
    to - from <= end - start + 2 * NEAR && own.includes(squeezed(text.slice(from, to)));
  return extents.find(fits) ?? extents.at(-1) ?? lines;
}

/** On one line, for between backticks. Code with a backtick of its own gets a second pair. */
function quotable(code: string, length: number): string {
  const line = clip(code.trim().replace(/\s+/g, " "), length);
  return line.includes("`") ? `\` ${line} \`` : line;
}
