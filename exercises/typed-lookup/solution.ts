export type First<Items extends readonly unknown[]> = Items extends readonly [infer Head, ...unknown[]] ? Head : never;

export type Frozen<Value> = { readonly [Key in keyof Value]: Frozen<Value[Key]> };

export function pluck<Row, Key extends keyof Row>(rows: readonly Row[], key: Key): Row[Key][] {
  return rows.map((row) => row[key]);
}
