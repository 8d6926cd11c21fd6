/** Like `Promise.all`, but it fails with the first fault in the list, not the first in time. */
export async function inOrder<Result>(promises: Promise<Result>[]): Promise<Result[]> {
  for (const promise of promises) promise.catch(() => undefined);
  const results: Result[] = [];
  for (const promise of promises) results.push(await promise);
  return results;
}
