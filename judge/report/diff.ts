import { diffArrays } from "diff";

/** Lines that both texts have, or lines of the expected text with what stands in their place. */
export type Hunk =
  | { kind: "equal"; lines: string[] }
  | { kind: "folded"; count: number }
  | { kind: "changed"; expected: string[]; actual: string[] };

/** A count of edits bounds the time of a diff; a clock would make the report vary. */
const MAX_EDITS = 100;
const CONTEXT = 3;

export function diffLines(expected: string, actual: string): Hunk[] {
  const [left, right] = linesOfBoth(expected, actual);
  const changes =
    left.length > 1 || right.length > 1 ? diffArrays(left, right, { maxEditLength: MAX_EDITS }) : undefined;
  if (!changes) return fold(byPosition(left, right));
  const hunks: Hunk[] = [];
  for (const { added, removed, value } of changes) {
    if (added) append(hunks, { kind: "changed", expected: [], actual: value });
    else append(hunks, removed ? { kind: "changed", expected: value, actual: [] } : { kind: "equal", lines: value });
  }
  return fold(hunks);
}

/** A last newline is shown as a line only where it is all that differs. */
function linesOfBoth(expected: string, actual: string): [string[], string[]] {
  const trimmed = [expected, actual].map((text) => text.replace(/\n$/, ""));
  const [left = "", right = ""] = trimmed[0] === trimmed[1] && expected !== actual ? [expected, actual] : trimmed;
  return [expected === "" ? [] : left.split("\n"), actual === "" ? [] : right.split("\n")];
}

function byPosition(left: string[], right: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  for (let index = 0; index < Math.max(left.length, right.length); index++) {
    const [expected, actual] = [left.slice(index, index + 1), right.slice(index, index + 1)];
    append(hunks, expected[0] === actual[0] ? { kind: "equal", lines: actual } : { kind: "changed", expected, actual });
  }
  return hunks;
}

function append(hunks: Hunk[], hunk: Hunk): void {
  const last = hunks.at(-1);
  if (last?.kind === "equal" && hunk.kind === "equal") {
    for (const line of hunk.lines) last.lines.push(line);
  } else if (last?.kind === "changed" && hunk.kind === "changed") {
    for (const line of hunk.expected) last.expected.push(line);
    for (const line of hunk.actual) last.actual.push(line);
  } else hunks.push(hunk);
}

function fold(hunks: Hunk[]): Hunk[] {
  return hunks.flatMap((hunk, index): Hunk[] => {
    if (hunk.kind !== "equal") return [hunk];
    const head = index === 0 && hunks.length > 1 ? 0 : CONTEXT;
    const tail = index === hunks.length - 1 ? 0 : CONTEXT;
    const count = hunk.lines.length - head - tail;
    if (count <= CONTEXT) return [hunk];
    return [
      { kind: "equal", lines: hunk.lines.slice(0, head) },
      { kind: "folded", count },
      { kind: "equal", lines: hunk.lines.slice(head + count) },
    ];
  });
}

/** A word, or a number with its sign and decimals. */
const TOKEN = /-?\d+(\.\d+)?(e[+-]?\d+)?n?(?![\p{L}_$])|[\p{L}\p{M}\p{N}_$]{1,40}|[^]/gu;

/** Splits a line into the start that it shares with another, the whole tokens that differ, and the end that they share. */
export function differingPart(line: string, other: string): [string, string, string] {
  const [own, others] = [line, other].map((text): string[] => text.match(TOKEN) ?? []) as [string[], string[]];
  const most = Math.min(own.length, others.length);
  let [start, end] = [0, 0];
  while (start < most && own[start] === others[start]) start++;
  while (start + end < most && own.at(-1 - end) === others.at(-1 - end)) end++;
  const between = (from: number, to: number): string => own.slice(from, to).join("");
  return [between(0, start), between(start, own.length - end), between(own.length - end, own.length)];
}

/** Shows the spaces and tabs at the end of a line. */
export function withVisibleEnd(line: string): string {
  let end = line.length;
  while (line[end - 1] === " " || line[end - 1] === "\t") end--;
  return line.slice(0, end) + line.slice(end).replaceAll(" ", "·").replaceAll("\t", "→");
}
