import { clip } from "../base/text.ts";
import type { Words } from "../messages/causes.ts";
import type { Cause } from "../model/result.ts";
import { applyEdits, type Edit } from "../source/edits.ts";
import { isNamed } from "./inquiry.ts";
import type { Instrumented } from "./instrumented.ts";
import type { Blame } from "./search.ts";

const MAX_QUOTED = 60;
const MAX_FIX = 200;
/** Changes further apart than this are told one by one. */
const NEAR = 80;
const MAX_CHANGES = 3;

export function describeBlame(code: Instrumented, { candidate, basis, isTogether }: Blame, words: Words): Cause {
  const { file, at, mistake, edits } = candidate;
  // An edit that only mends a part may do so by luck, unless it undoes a known mistake.
  const named = mistake && (basis !== "partial" || isNamed(candidate)) ? words.mistakes[mistake.name] : undefined;
  const text =
    typeof named === "function"
      ? named(clip(oneLine(mistake?.quoted ?? ""), MAX_QUOTED))
      : (named ?? (isTogether ? words.repairedTogether : words.repaired));
  const source = code.outlines.get(file)?.text ?? "";
  // An edit that removes an operand starts at the space before it.
  const start = at + Math.max(0, source.slice(at, at + 200).search(/[^ \t]|$/));
  return {
    ...code.placeOf(file, source[start] === "\n" ? at : start),
    text,
    fix: basis === "repair" ? describeFix(source, edits, words) : undefined,
  };
}

function describeFix(source: string, edits: readonly Edit[], words: Words): string {
  const clusters: Edit[][] = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    const last = clusters.at(-1);
    if (last && edit.start - (last.at(-1)?.end ?? 0) < NEAR) last.push(edit);
    else clusters.push([edit]);
  }
  const sentences = clusters.slice(0, MAX_CHANGES).map((cluster) => {
    const [first, last] = [cluster[0] as Edit, cluster.at(-1) as Edit];
    const lineEnd = source.indexOf("\n", last.end);
    const from = Math.max(source.lastIndexOf("\n", first.start - 1) + 1, first.start - NEAR);
    const before = source.slice(from, Math.min(lineEnd < 0 ? source.length : lineEnd, last.end + NEAR));
    const after = applyEdits(
      before,
      cluster.map((edit) => ({ ...edit, start: edit.start - from, end: edit.end - from })),
    );
    const [old, mended] = [before, after].map((text) => clip(oneLine(text), MAX_FIX)) as [string, string];
    return mended === "" || mended === "{}" ? words.remove(old) : words.change(old, mended);
  });
  return sentences.join(" ") + (clusters.length > MAX_CHANGES ? " …" : "");
}

/** A backtick would end the quotation. */
function oneLine(code: string): string {
  return code.trim().replace(/\s+/g, " ").replaceAll("`", "ˋ");
}
