export function mergeSort(numbers: readonly number[]): number[] {
  throw new Error("not implemented");
}
