export function mergeSort(numbers: readonly number[]): number[] {
  if (numbers.length < 2) return [...numbers];
  const middle = Math.floor(numbers.length / 2);
  return merge(mergeSort(numbers.slice(0, middle)), mergeSort(numbers.slice(middle)));
}

function merge(left: readonly number[], right: readonly number[]): number[] {
  const [a, b] = [left[0], right[0]];
  if (a === undefined || b === undefined) return [...left, ...right];
  return a <= b ? [a, ...merge(left.slice(1), right)] : [b, ...merge(left, right.slice(1))];
}
