import { diffArrays } from "diff";
import { firstDifference, wholeCharacter } from "./view/excerpt.ts";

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

/** Splits a line into the start that it shares with another, the part that differs, and the end that they share. */
export function differingPart(line: string, other: string): [string, string, string] {
  const start = firstDifference(line, other);
  const most = Math.min(line.length, other.length) - start;
  let shared = 0;
  while (shared < most && line[line.length - 1 - shared] === other[other.length - 1 - shared]) shared++;
  let end = line.length - shared;
  if (wholeCharacter(line, end) !== end) end++;
  return [line.slice(0, start), line.slice(start, end), line.slice(end)];
}

/** Shows the spaces and tabs at the end of a line. */
export function withVisibleEnd(line: string): string {
  let end = line.length;
  while (line[end - 1] === " " || line[end - 1] === "\t") end--;
  return line.slice(0, end) + line.slice(end).replaceAll(" ", "·").replaceAll("\t", "→");
}
