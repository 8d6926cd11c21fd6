const MAX_SUSPECTS = 50;

/** One earlier call that is enough to make a later one fail, or else the shortest run of them that is found. */
export async function culpritsAmong<Call>(
  earlier: readonly Call[],
  failsAfter: (calls: Call[]) => Promise<boolean>,
): Promise<Call[] | undefined> {
  for (const call of earlier.slice(0, MAX_SUSPECTS)) if (await failsAfter([call])) return [call];
  for (let count = 2; count < 2 * earlier.length; count *= 2)
    if (await failsAfter(earlier.slice(-count))) return earlier.slice(-count);
  return undefined;
}
