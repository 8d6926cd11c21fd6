export function debounce<Args extends unknown[]>(action: (...args: Args) => void, ms: number): (...args: Args) => void {
  throw new Error("not implemented");
}
