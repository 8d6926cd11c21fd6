export type First<Items> = unknown;

export type Frozen<Value> = unknown;

export function pluck(rows, key) {
  throw new Error("not implemented");
}
