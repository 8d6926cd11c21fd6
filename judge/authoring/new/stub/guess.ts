/** Collects what the examples show about one parameter, result or field. Later examples add to it. */
export interface Slot {
  kind: "slot";
  seen: Guess[];
}

export type Guess =
  | Slot
  | { kind: "named"; name: string }
  | { kind: "array" | "set" | "tuple" | "iterator"; items: Guess[] }
  | { kind: "map" | "record"; keys: Guess[]; items: Guess[] }
  | { kind: "object"; fields: Map<string, Guess> };

export const slot = (): Slot => ({ kind: "slot", seen: [] });
export const named = (name: string): Guess => ({ kind: "named", name });

/** The alternatives, without slots. */
export function alternatives(...guesses: Guess[]): Exclude<Guess, Slot>[] {
  const all = new Set(guesses);
  for (const guess of all) if (guess.kind === "slot") for (const inner of guess.seen) all.add(inner);
  return [...all].filter((guess) => guess.kind !== "slot");
}

const MAX_DEPTH = 5;
const MAX_TUPLE = 4;
const MAX_FIELDS = 8;

export const propertyName = (name: string): string =>
  /^[\p{L}_$][\p{L}\w$]*$/u.test(name) ? name : JSON.stringify(name);

/** One TypeScript type that covers all the guesses. */
export function typeOf(guesses: Guess[], depth = 0): string {
  const all = depth > MAX_DEPTH ? [] : alternatives(...guesses);
  if (all.length === 0) return "unknown";
  const inner = (parts: Guess[]): string => typeOf(parts, depth + 1);
  const of = (...kinds: string[]): { keys: Guess[]; items: Guess[] }[] =>
    all.flatMap((guess) => ("items" in guess && kinds.includes(guess.kind) ? { keys: [], ...guess } : []));
  const items = (...kinds: string[]): string => inner(of(...kinds).flatMap((guess) => guess.items));
  const names = new Set(all.flatMap((guess) => (guess.kind === "named" ? guess.name : [])));
  // One type for all sizes, because JavaScript cannot calculate with both.
  if (names.has("bigint")) names.delete("number");
  const types = [...names];

  const lists = of("array", "tuple");
  const length = lists[0]?.items.length ?? 0;
  const isFixed = length > 1 && length <= MAX_TUPLE && lists.every((list) => list.items.length === length);
  if (isFixed && of("array").length === 0) {
    types.push(
      `[${Array.from({ length }, (_, at) => inner(lists.flatMap((list) => list.items[at] ?? []))).join(", ")}]`,
    );
  } else if (lists.length > 0) {
    const item = items("array", "tuple");
    types.push(/[|=]/.test(item) ? `Array<${item}>` : `${item}[]`);
  }
  if (of("set").length > 0) types.push(`Set<${items("set")}>`);
  if (of("iterator").length > 0) types.push(`IterableIterator<${items("iterator")}>`);
  if (of("map").length > 0) types.push(`Map<${inner(of("map").flatMap(({ keys }) => keys))}, ${items("map")}>`);

  const objects = all.flatMap((guess) => (guess.kind === "object" ? [guess.fields] : []));
  const keys = [...new Set(objects.flatMap((fields) => [...fields.keys()]))];
  const values = (...wanted: string[]): Guess[] =>
    objects.flatMap((fields) => wanted.flatMap((key) => fields.get(key) ?? []));
  const isEven = objects.every((fields) => fields.size === keys.length);
  const isUniform = !inner(values(...keys)).includes("|");
  if (
    of("record").length > 0 ||
    (objects.length > 0 && (keys.length > MAX_FIELDS || keys.length === 0 || (!isEven && isUniform)))
  ) {
    types.push(`Record<string, ${inner([...values(...keys), ...of("record").flatMap((record) => record.items)])}>`);
  } else if (objects.length > 0) {
    const mark = (key: string): string => (objects.every((fields) => fields.has(key)) ? "" : "?");
    types.push(`{ ${keys.map((key) => `${propertyName(key)}${mark(key)}: ${inner(values(key))}`).join("; ")} }`);
  }
  const sorted = types.toSorted((a, b) => Number(/^(null|undefined)$/.test(a)) - Number(/^(null|undefined)$/.test(b)));
  return (
    sorted.map((type) => (sorted.length > 1 && type.startsWith("(") ? `(${type})` : type)).join(" | ") || "unknown"
  );
}
