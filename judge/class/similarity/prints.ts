import { RollingHash, TokenHash } from "@dodona/dolos-core";
import { DeadlineError, withDeadline } from "../../base/deadline.ts";
import { languageOf, mendedTree, parseModule } from "../../source/module.ts";
import type { Pause } from "./pace.ts";
import { piecesOf } from "./pieces.ts";
import { runsOf, type Reading, type Token } from "./tokens.ts";

/** A token's fingerprint covers this many tokens on either side. */
export const REACH = 4;
/** Of one submission, in characters. */
export const MAX_COMPARED = 100_000;
export const MIN_COMPARED = 10_000;
const MAX_COMPARED_IN_CLASS = 20_000_000;
/** Only text that makes the parser backtrack without end comes near it. */
const PARSE_LIMIT_MS = 250;

/** A function, or the top level of a file. It has one fingerprint and one offset for each token. */
export interface Run {
  file: string;
  prints: Int32Array;
  offsets: Int32Array;
}

/** The fingerprints of a submission's runs in one array, which is all that is kept of a whole class. */
export type Packed = Int32Array;

export const HASH_RANGE = new RollingHash(1).mod;
const END_OF_RUN = -1;

const hasher = new TokenHash();

/** How much of each submission is compared, so that a large class stays within memory. */
export function lengthFor(students: number): number {
  return Math.max(MIN_COMPARED, Math.min(MAX_COMPARED, Math.floor(MAX_COMPARED_IN_CLASS / students)));
}

export async function fingerprint(
  files: Record<string, string>,
  reading: Reading,
  pause: Pause,
  length = MAX_COMPARED,
): Promise<Run[]> {
  const runs: Run[] = [];
  let room = length;
  for (const file of Object.keys(files).sort()) {
    if (languageOf(file) === "json") continue;
    const compared = (files[file] ?? "").slice(0, room);
    room -= compared.length;
    for (const { start, text } of piecesOf(compared)) {
      await pause();
      try {
        const tree = withDeadline(PARSE_LIMIT_MS, () => mendedTree(parseModule(file, text)));
        await pause();
        for (const tokens of runsOf(tree, reading))
          runs.push({
            file,
            prints: printsOf(tokens),
            offsets: Int32Array.from(tokens, ({ offset }) => start + offset),
          });
      } catch (error) {
        if (error instanceof DeadlineError) return runs;
        throw error;
      }
    }
  }
  return runs;
}

export function pack(runs: Run[]): Packed {
  const packed = new Int32Array(runs.reduce((length, { prints }) => length + prints.length + 1, 0)).fill(END_OF_RUN);
  let start = 0;
  for (const { prints } of runs) {
    packed.set(prints, start);
    start += prints.length + 1;
  }
  return packed;
}

export function isPrint(entry: number | undefined): entry is number {
  return entry !== undefined && entry !== END_OF_RUN;
}

/** Every one is kept: an exercise is too short to lose any to winnowing. */
function printsOf(tokens: Token[]): Int32Array {
  const rolling = new RollingHash(2 * REACH + 1);
  const prints = new Int32Array(tokens.length);
  for (let index = 0; index < tokens.length + REACH; index++) {
    const print = rolling.nextHash(hasher.hashToken(tokens[index]?.kind ?? ""));
    if (index >= REACH) prints[index - REACH] = print;
  }
  return prints;
}
