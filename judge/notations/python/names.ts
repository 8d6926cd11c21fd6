/** Two names are twins when they differ only as `snake_case` and `camelCase` do. */
export function areTwins(a: string, b: string): boolean {
  const plain = (name: string): string => name.replace(/(?<=[^_])_+([^_])/g, (_, next: string) => next.toUpperCase());
  return plain(a) === plain(b);
}

/** The name itself if it is among the candidates, else its twin. */
export function spellingIn(candidates: readonly string[], name: string): string | undefined {
  return candidates.includes(name) ? name : candidates.find((candidate) => areTwins(candidate, name));
}
