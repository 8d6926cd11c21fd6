// Other means to the same types, and nothing is exported.
type First<T extends ReadonlyArray<unknown>> = T["length"] extends 0 ? never : T[0];

type Frozen<T> = T extends object ? Readonly<{ [K in keyof T]: Frozen<T[K]> }> : T;

const pluck = <K extends PropertyKey, T extends Record<K, unknown>>(rows: ReadonlyArray<T>, key: K) => {
  const values: Array<T[K]> = [];
  for (const row of rows) values.push(row[key]);
  return values;
};
