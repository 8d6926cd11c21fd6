import { Positions } from "../../base/positions.ts";
import type { Pause } from "./pace.ts";
import { MAX_COMPARED, REACH, type Run } from "./prints.ts";
import type { Rarity } from "./weights.ts";

/** A function is only marked if it shares this many fingerprints with one on the other side. */
const MIN_PRINTS = 3;
/** Code that is repeated all over would make the work quadratic. */
const MAX_OWNERS = 10;
/** In lines. A longer stretch without tokens is likely to be another function. */
const MAX_GAP = 4;

/** A file with shared code. */
export interface Marked {
  file: string;
  text: string;
  /** By line, from 1: the number of its passage, which is the same on both sides. */
  passages: Map<number, number>;
}

export interface Side {
  sources: Record<string, string>;
  runs: Run[];
}

/** The lines that the two have in common, function by function. */
export async function markPassages(
  left: Side,
  right: Side,
  rarity: Rarity,
  pause: Pause,
): Promise<[Marked[], Marked[]]> {
  const owners = new Map<number, Run[]>();
  for (const run of left.runs) {
    await pause();
    for (const print of rarity.weigh(run.prints).keys()) {
      const runs = owners.get(print) ?? [];
      if (runs.length < MAX_OWNERS) owners.set(print, [...runs, run]);
    }
  }
  const links: { from: Run; to: Run; prints: Set<number> }[] = [];
  for (const to of right.runs) {
    await pause();
    const shared = new Map<Run, Set<number>>();
    for (const print of rarity.weigh(to.prints).keys())
      for (const from of owners.get(print) ?? []) shared.set(from, (shared.get(from) ?? new Set<number>()).add(print));
    for (const [from, prints] of shared) if (prints.size >= MIN_PRINTS) links.push({ from, to, prints });
  }
  // The strongest links come first. A weaker one only counts for a function that has none yet, as after a split.
  const passageOf = new Map<Run, Run>();
  const kept = links
    .sort((a, b) => b.prints.size - a.prints.size)
    .filter(({ from, to }) => {
      if (passageOf.has(from) && passageOf.has(to)) return false;
      const passage = passageOf.get(from) ?? passageOf.get(to) ?? from;
      passageOf.set(from, passage).set(to, passage);
      return true;
    });
  await pause();
  const numbers = new Map(left.runs.filter((run) => passageOf.get(run) === run).map((run, index) => [run, index + 1]));
  const marks = kept.flatMap(({ from, to, prints }) =>
    [from, to].map((run) => ({ run, prints, passage: numbers.get(passageOf.get(run) as Run) as number })),
  );
  const filesOf = ({ sources, runs }: Side): Marked[] =>
    [...new Set(runs.map(({ file }) => file))].flatMap((file) => {
      const own = new Set(runs.filter((run) => run.file === file));
      const positions = new Positions(file, (sources[file] ?? "").slice(0, MAX_COMPARED));
      const passages = new Map<number, number>();
      for (const { run, prints, passage } of marks.filter(({ run }) => own.has(run)))
        for (const line of linesOf(run, prints, positions)) passages.set(line, passage);
      return passages.size > 0 ? [{ file, text: positions.source, passages }] : [];
    });
  return [filesOf(left), filesOf(right)];
}

/** Those of which most tokens lie under one of the fingerprints, and the braces and comments between them. */
function linesOf({ prints, offsets }: Run, shared: Set<number>, positions: Positions): number[] {
  const covered = new Uint8Array(prints.length);
  prints.forEach((print, index) => {
    if (shared.has(print)) covered.fill(1, Math.max(0, index - REACH), index + REACH + 1);
  });
  const balance = new Map<number, number>();
  offsets.forEach((offset, index) => {
    const { line } = positions.place(offset);
    balance.set(line, (balance.get(line) ?? 0) + (covered[index] ? 1 : -1));
  });
  const lines = [...balance.keys()].sort((a, b) => a - b);
  const isMarked = (line: number | undefined): line is number => (balance.get(line ?? 0) ?? 0) > 0;
  return lines.flatMap((line, index) => {
    const next = lines[index + 1];
    if (!isMarked(line)) return [];
    const isJoined = isMarked(next) && next - line <= MAX_GAP;
    return Array.from({ length: isJoined ? next - line : 1 }, (_, step) => line + step);
  });
}
