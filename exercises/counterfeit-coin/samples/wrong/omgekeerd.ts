// Swaps only the first 1 and the first 2.
export function omgekeerd(patroon: string): string {
  return patroon.replace("1", "x").replace("2", "1").replace("x", "2");
}
