import { distance } from "fastest-levenshtein";

/** The candidate that `name` is most likely a misspelling of, if any is close enough to suggest. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const plain = (word: string): string => word.toLowerCase().replace(/[_-]/g, "");
  let best: string | undefined;
  let bestDistance = (name.length < 4 ? 1 : Math.max(2, Math.floor(name.length / 3))) + 1;
  for (const candidate of candidates) {
    const edits = distance(plain(name), plain(candidate));
    if (edits < bestDistance && edits < name.length) [best, bestDistance] = [candidate, edits];
  }
  return best;
}
