// @ts-nocheck
// It runs, and has no types to speak of.
export type First<T> = any;
export type Frozen<T> = any;

export function pluck(rows, key): any {
  return rows.map((row) => row[key]);
}
