// Leaves the work to the language.
export const mergeSort = (numbers) => [...numbers].sort((a, b) => a - b);
