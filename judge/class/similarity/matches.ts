import type { Pause } from "./pace.ts";
import type { Packed } from "./prints.ts";
import type { Rarity } from "./weights.ts";

const MIN_SIMILARITY = 0.4;
/** Below that, a pair still counts if one holds this share of the other, as a padded copy does. */
const MIN_CONTAINED = 0.8;
/** In tokens, by their weight. Less than this is shared by chance, however little else there is. */
const MIN_SHARED = 25;
/** For each student, so that one large ring cannot push the other pairs out. */
const MAX_PARTNERS = 10;

/** Two submissions, by their indexes. */
export interface Match {
  first: number;
  second: number;
  similarity: number;
  /** In tokens, by their weight. */
  shared: number;
}

/** Highest first. The work goes by shared fingerprints, and no more than one student's scores are held at a time. */
export async function findMatches(submissions: Packed[], rarity: Rarity, pause: Pause): Promise<Match[]> {
  const holders = new Map<number, { students: number[]; weights: number[] }>();
  const totals = new Float64Array(submissions.length);
  for (const [student, prints] of submissions.entries()) {
    await pause();
    for (const [print, weight] of rarity.weigh(prints)) {
      (totals[student] as number) += weight;
      if (!rarity.isShared(print)) continue;
      const known = holders.get(print) ?? { students: [], weights: [] };
      holders.set(print, known);
      known.students.push(student);
      known.weights.push(weight);
    }
  }
  const matches = new Map<number, Match>();
  for (const [student, prints] of submissions.entries()) {
    const sums = new Float64Array(submissions.length);
    await pause();
    for (const [print, weight] of rarity.weigh(prints)) {
      const { students = [], weights = [] } = holders.get(print) ?? {};
      for (let index = 0; index < students.length; index++)
        (sums[students[index] as number] as number) += weight + (weights[index] as number);
    }
    const close: Match[] = [];
    sums.forEach((sum, other) => {
      const shared = sum / 2;
      if (other === student || shared < MIN_SHARED) return;
      const [own, theirs] = [totals[student] as number, totals[other] as number];
      const similarity = Math.round((1000 * sum) / (own + theirs)) / 1000;
      if (similarity < MIN_SIMILARITY && shared < MIN_CONTAINED * Math.min(own, theirs)) return;
      const [first, second] = [Math.min(student, other), Math.max(student, other)];
      close.push({ first, second, similarity, shared: Math.round(shared) });
    });
    for (const match of close.sort(closestFirst).slice(0, MAX_PARTNERS))
      matches.set(match.first * submissions.length + match.second, match);
  }
  return [...matches.values()].sort(closestFirst);
}

function closestFirst(a: Match, b: Match): number {
  return b.similarity - a.similarity || b.shared - a.shared || a.first - b.first || a.second - b.second;
}
