import type { Rules } from "../compare/fit.ts";
import { show, type Focus } from "../values/print.ts";
import { itemsOf, type Value } from "../values/value.ts";
import { sameKind, sharedEnds } from "./difference.ts";

const MAX_DEPTH = 8;

/** Two values that differ, wrapped alike. Of lists that do not fit the room, it keeps the part where they differ. */
export function showBeside(expected: Value, actual: Value, room: number, rules: Rules): [string, string] {
  const shared: Focus["shared"] = new Map();
  for (let [left, right, depth] = [expected, actual, 0]; depth < MAX_DEPTH && sameKind(left, right); depth++) {
    const [wanted, given] = [itemsOf(left), itemsOf(right)];
    const ends = sharedEnds(wanted, given, rules);
    shared.set(wanted, ends).set(given, ends);
    if (ends[0] >= Math.min(wanted.length, given.length)) break;
    [left, right] = [wanted[ends[0]] ?? null, given[ends[0]] ?? null];
  }
  const both = (focus: Focus): [string, string] => [show(expected, room, focus), show(actual, room, focus)];
  const isNarrow = both({ shared }).some((text) => text.length >= room * 0.9);
  const texts = both({ shared, isNarrow });
  return texts.some((text) => text.includes("\n")) ? both({ shared, isNarrow, isWrapped: true }) : texts;
}
