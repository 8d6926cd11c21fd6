// An empty tuple gives undefined, and only the top of an object is frozen.
export type First<T extends readonly unknown[]> = T[0];
export type Frozen<T> = Readonly<T>;

export function pluck<T>(rows: readonly T[], key: keyof T): T[keyof T][] {
  return rows.map((row) => row[key]);
}
