/** How many to take from each list to have `limit` in all, taking from each in turn. */
export function spread(lengths: number[], limit: number): number[] {
  if (lengths.reduce((sum, length) => sum + length, 0) <= limit) return lengths;
  const shares = lengths.map(() => 0);
  for (let round = 0, left = limit; left > 0; round++) {
    lengths.forEach((length, index) => {
      if (length <= round || left === 0) return;
      shares[index] = round + 1;
      left--;
    });
  }
  return shares;
}

/** At most `limit` entries in their own order, of which the urgent ones are chosen first. */
export function prefer<T>(entries: T[], limit: number, isUrgent: (entry: T) => boolean): T[] {
  if (entries.length <= limit) return entries;
  let urgent = Math.min(limit, entries.filter(isUrgent).length);
  let others = limit - urgent;
  return entries.filter((entry) => (isUrgent(entry) ? urgent-- : others--) > 0);
}
