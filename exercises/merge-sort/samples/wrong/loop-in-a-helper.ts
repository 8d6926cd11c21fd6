// Sorts well, but merges with a loop.
export function mergeSort(numbers: number[]): number[] {
  if (numbers.length < 2) return numbers.slice();
  const middle = Math.floor(numbers.length / 2);
  return merge(mergeSort(numbers.slice(0, middle)), mergeSort(numbers.slice(middle)));
}

function merge(left: number[], right: number[]): number[] {
  const merged: number[] = [];
  while (left.length > 0 && right.length > 0) merged.push((left[0]! <= right[0]! ? left : right).shift()!);
  return [...merged, ...left, ...right];
}
