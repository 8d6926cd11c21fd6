import type { Exercise } from "../gradebook/exercises.ts";
import type { Row } from "../gradebook/rows.ts";
import type { Store } from "../gradebook/store.ts";
import { comparedIn, readingOf } from "./compared.ts";
import { givenCode } from "./given.ts";
import { findMatches } from "./matches.ts";
import { distinctNames } from "./names.ts";
import { pacer } from "./pace.ts";
import { markPassages, type Marked, type Side } from "./passages.ts";
import { fingerprint, lengthFor, pack, type Packed, type Run } from "./prints.ts";
import { Rarity } from "./weights.ts";

const MAX_MARKED = 20;

/** Two students whose code for one exercise is alike. */
export interface Pair {
  first: Row;
  second: Row;
  /** With the id, where somebody else in the class has the same name. */
  names: [first: string, second: string];
  /** From 0 to 1. */
  similarity: number;
  /** Only for the closest pairs. */
  code?: [first: Marked[], second: Marked[]];
}

/** Highest first. */
export async function findPairs(
  rows: Row[],
  exercise: Exercise,
  column: number,
  store: Pick<Store, "result">,
  { handedOut, taken }: { handedOut?: Record<string, string>[]; taken?: ReadonlyMap<string, Packed> } = {},
): Promise<Pair[]> {
  const keys = rows.map(({ cells }) => cells[column]?.graded?.key);
  const students = keys.filter(Boolean).length;
  if (students < 2) return [];
  const pause = pacer();
  const reading = readingOf(exercise);
  const read = async (key: string | undefined): Promise<Side> => {
    await pause();
    const sources = comparedIn(key ? store.result(key) : undefined, exercise);
    return { sources, runs: await fingerprint(sources, reading, pause, lengthFor(students)) };
  };

  const given: Run[] = [];
  for (const files of handedOut ?? givenCode(exercise)) given.push(...(await fingerprint(files, reading, pause)));
  const rarity = new Rarity(pack(given));
  const byKey = new Map<string | undefined, Packed>(taken);
  const submissions: Packed[] = [];
  for (const key of keys) {
    const prints = byKey.get(key) ?? pack((await read(key)).runs);
    await pause();
    byKey.set(key, prints);
    submissions.push(prints);
    rarity.count(prints);
  }

  // A ring of five takes four pairs to show, and leaves the other places to other students.
  let rings = [...rows.keys()];
  let marked = 0;
  const nameOf = distinctNames(rows);
  const pairs: Pair[] = [];
  for (const { first, second, similarity } of await findMatches(submissions, rarity, pause)) {
    const [one, another] = [rows[first] as Row, rows[second] as Row];
    const pair: Pair = { first: one, second: another, names: [nameOf(one), nameOf(another)], similarity };
    const [ring, other] = [rings[first] as number, rings[second] as number];
    if (marked < MAX_MARKED && ring !== other) {
      marked++;
      rings = rings.map((each) => (each === other ? ring : each));
      pair.code = await markPassages(await read(keys[first]), await read(keys[second]), rarity, pause);
    }
    pairs.push(pair);
  }
  return pairs;
}
