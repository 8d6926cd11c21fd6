import { canonical } from "../compare/canonical.ts";
import { equal, sameMembers } from "../compare/equal.ts";
import { fitted, type Rules } from "../compare/fit.ts";
import { showInline } from "../values/print.ts";
import { classOf, itemsOf, keysOf, kindOf, type Value } from "../values/value.ts";

/** The deepest place that explains why two values differ. */
export interface Difference {
  /** The way to it, such as `[2].name`. It starts with a name only if that is not the result. */
  path: string;
  expected: Value;
  actual: Value;
  rules: Rules;
}

export const ROOT_PATH = "";

export function firstDifference(expected: Value, actual: Value, rules: Rules, path = ROOT_PATH): Difference {
  const fit = (found: Difference): Difference => {
    const [wanted, given] = fitted(found.expected, found.actual, rules);
    return { ...found, expected: wanted, actual: given };
  };
  let here = fit({ path, expected, actual, rules });
  for (let deeper = descend(here); deeper; deeper = descend(here)) here = fit(deeper);
  return here;
}

/** How many items two lists share at their start, and apart from those at their end. */
export function sharedEnds(expected: Value[], actual: Value[], rules: Rules): [start: number, end: number] {
  const most = Math.min(expected.length, actual.length);
  let [start, end] = [0, 0];
  while (start < most && equal(expected[start] ?? null, actual[start] ?? null, rules)) start++;
  while (start + end < most && equal(expected.at(-1 - end) ?? null, actual.at(-1 - end) ?? null, rules)) end++;
  return [start, end];
}

export function sameKind(a: Value, b: Value): boolean {
  return kindOf(a) === kindOf(b) && classOf(a) === classOf(b);
}

/** Stays at a container whose length, order or keys are what is wrong. */
function descend({ path, expected, actual, rules }: Difference): Difference | undefined {
  const [items, actualItems] = [itemsOf(expected), itemsOf(actual)];
  const kind = kindOf(expected);
  if (!sameKind(expected, actual) || items.length !== actualItems.length || kind === "set") return undefined;
  const keyed = kind === "map" || kind === "object" || kind === "error";
  if (!keyed && sameMembers(items, actualItems, rules)) return undefined;

  const keys = keysOf(expected);
  const positions = new Map(keysOf(actual).map((key, index) => [canonical(key), index]));
  const partners = items.map(
    (_, index) => actualItems[keyed ? (positions.get(canonical(keys[index] ?? null)) ?? -1) : index],
  );
  if (partners.includes(undefined)) return undefined;
  const index = items.findIndex((item, at) => !equal(item, partners[at] ?? null, rules));
  if (index < 0) return undefined;
  const step = keyed ? accessor(kind, keys[index] ?? null) : `[${index}]`;
  return { path: path + step, expected: items[index] ?? null, actual: partners[index] ?? null, rules };
}

function accessor(kind: "map" | "object" | "error", key: Value): string {
  if (kind === "map") return `.get(${showInline(key)})`;
  return typeof key === "string" && /^[A-Za-z_$][\w$]{0,60}(\(\))?$/.test(key) ? `.${key}` : `[${showInline(key)}]`;
}
