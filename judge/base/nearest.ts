import { distance } from "fastest-levenshtein";

/** The candidate that `name` is most likely a misspelling of, if any is close enough to suggest. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const plain = (word: string): string => word.toLowerCase().replace(/[_-]/g, "");
  const letters = (word: string): string => plain(word).split("").sort().join("");
  let best: string | undefined;
  let bestDistance = (name.length < 4 ? 1 : Math.max(2, Math.floor(name.length / 3))) + 1;
  for (const candidate of candidates) {
    const found = distance(plain(name), plain(candidate));
    // Two letters that changed places are one slip.
    const edits = found === 2 && letters(name) === letters(candidate) ? 1 : found;
    if (edits < bestDistance && edits < name.length) [best, bestDistance] = [candidate, edits];
  }
  return best;
}
