import type { Pause } from "./pace.ts";
import type { Run } from "./prints.ts";
import type { Rarity } from "./weights.ts";

const MIN_SIMILARITY = 0.3;
/** In tokens, by their weight. Less than this is shared by chance, however little else there is. */
const MIN_SHARED = 25;
/** For each student, so that one large ring cannot push the other pairs out. */
const MAX_PARTNERS = 10;

/** Two submissions, by their indexes. */
export interface Match {
  first: number;
  second: number;
  similarity: number;
}

/** Highest first. The work goes by shared fingerprints, and no more than one student's scores are held at a time. */
export async function findMatches(submissions: Run[][], rarity: Rarity, pause: Pause): Promise<Match[]> {
  const holders = new Map<number, { students: number[]; weights: number[] }>();
  const totals = new Float64Array(submissions.length);
  for (const [student, runs] of submissions.entries()) {
    await pause();
    for (const [print, weight] of rarity.ofPrints(runs)) {
      (totals[student] as number) += weight;
      if (!rarity.isShared(print)) continue;
      const known = holders.get(print) ?? { students: [], weights: [] };
      holders.set(print, known);
      known.students.push(student);
      known.weights.push(weight);
    }
  }
  const matches = new Map<number, Match & { shared: number }>();
  for (const [student, runs] of submissions.entries()) {
    const sums = new Float64Array(submissions.length);
    await pause();
    for (const [print, weight] of rarity.ofPrints(runs)) {
      const { students = [], weights = [] } = holders.get(print) ?? {};
      for (let index = 0; index < students.length; index++)
        (sums[students[index] as number] as number) += weight + (weights[index] as number);
    }
    const close: (Match & { shared: number })[] = [];
    sums.forEach((sum, other) => {
      const similarity = Math.round((1000 * sum) / ((totals[student] as number) + (totals[other] as number))) / 1000;
      if (other === student || sum / 2 < MIN_SHARED || similarity < MIN_SIMILARITY) return;
      close.push({
        first: Math.min(student, other),
        second: Math.max(student, other),
        similarity,
        shared: Math.round(sum / 2),
      });
    });
    for (const match of close.sort(closestFirst).slice(0, MAX_PARTNERS))
      matches.set(match.first * submissions.length + match.second, match);
  }
  return [...matches.values()].sort(closestFirst);
}

function closestFirst(a: Match & { shared: number }, b: Match & { shared: number }): number {
  return b.similarity - a.similarity || b.shared - a.shared || a.first - b.first || a.second - b.second;
}
