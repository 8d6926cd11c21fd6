export type First<Items> = unknown;

export type Frozen<Value> = unknown;

export function pluck(rows: unknown, key: unknown) {
  throw new Error("not implemented");
}
