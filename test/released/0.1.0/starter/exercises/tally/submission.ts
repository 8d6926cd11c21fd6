export function tally(text: string): Map<string, number> {
  throw new Error("not implemented");
}
