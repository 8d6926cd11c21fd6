import { isTagged, type Value } from "./value.ts";

/**
 * Named values as JSON, which is read many times faster than source is compiled. After the values comes a list of
 * the arrays that stand for a Map or a Set, the innermost first, each by its path.
 */
type Data = [values: Record<string, unknown>, conversions: [kind: "Map" | "Set", ...path: (string | number)[]][]];

class NotData extends Error {}

/** Undefined if one of them needs source: a function, a date, `undefined` and so on. */
export function toData(values: Record<string, Value>): string | undefined {
  const conversions: Data[1] = [];
  const plain = (value: Value, path: (string | number)[]): unknown => {
    const list = (items: Value[]): unknown[] => items.map((item, index) => plain(item, [...path, index]));
    if (!isTagged(value)) return Array.isArray(value) ? list(value) : value;
    if (value.t === "object" && value.name === undefined)
      return Object.fromEntries(
        value.keys.map((key, index) => [key, plain(value.items[index] ?? null, [...path, key])]),
      );
    if (value.t !== "set" && value.t !== "map") throw new NotData();
    const items = list(
      value.t === "set" ? value.items : value.items.map((item, index) => [value.keys[index] ?? null, item]),
    );
    conversions.push([value.t === "set" ? "Set" : "Map", ...path]);
    return items;
  };
  try {
    return JSON.stringify([
      plain({ t: "object", keys: Object.keys(values), items: Object.values(values) }, []),
      conversions,
    ]);
  } catch (error) {
    if (error instanceof NotData) return undefined;
    throw error;
  }
}

/** Gives the function that makes such values in this realm, whatever is done to its globals later. */
export function dataReader({ JSON: { parse }, Map, Set }: typeof globalThis): (data: string) => Data[0] {
  return (data) => {
    const { 0: values, 1: conversions } = parse(data) as Data;
    for (let index = 0; index < conversions.length; index++) {
      const path = conversions[index] as Data[1][number];
      let holder = values;
      for (let depth = 1; depth < path.length - 1; depth++) holder = holder[path[depth] as string] as Data[0];
      const key = path[path.length - 1] as string;
      holder[key] = path[0] === "Map" ? new Map(holder[key] as []) : new Set(holder[key] as []);
    }
    return values;
  };
}
