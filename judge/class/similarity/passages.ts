import { Positions } from "../../base/positions.ts";
import { MAX_COMPARED, REACH, type Run } from "./prints.ts";
import type { Rarity } from "./weights.ts";

/** A function is only marked if it shares this many fingerprints with one on the other side. */
const MIN_PRINTS = 3;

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
export function markPassages(left: Side, right: Side, rarity: Rarity): [Marked[], Marked[]] {
  const owners = new Map<number, Run[]>();
  for (const run of left.runs) {
    for (const print of rarity.ofPrints([run]).keys()) {
      const runs = owners.get(print) ?? [];
      // Code that is repeated all over would make the work quadratic.
      if (runs.length < 10) owners.set(print, [...runs, run]);
    }
  }
  const links = right.runs.flatMap((to) => {
    const shared = new Map<Run, Set<number>>();
    for (const print of rarity.ofPrints([to]).keys())
      for (const from of owners.get(print) ?? []) shared.set(from, (shared.get(from) ?? new Set<number>()).add(print));
    return [...shared].map(([from, prints]) => ({ from, to, prints }));
  });
  // The strongest links come first. A weaker one only counts for a function that has none yet, as after a split.
  const passageOf = new Map<Run, Run>();
  const kept = links
    .sort((a, b) => b.prints.size - a.prints.size)
    .filter(({ from, to, prints }) => {
      if (prints.size < MIN_PRINTS || (passageOf.has(from) && passageOf.has(to))) return false;
      const passage = passageOf.get(from) ?? passageOf.get(to) ?? from;
      passageOf.set(from, passage).set(to, passage);
      return true;
    });
  const order = left.runs.filter((run) => passageOf.get(run) === run);
  const marks = kept.flatMap(({ from, to, prints }) =>
    [from, to].map((run) => ({ run, prints, passage: order.indexOf(passageOf.get(run) as Run) + 1 })),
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

/** Those of which most tokens lie under one of the fingerprints. */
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
  return [...balance].flatMap(([line, lead]) => (lead > 0 ? [line] : []));
}
