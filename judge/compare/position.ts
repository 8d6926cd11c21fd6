import { deriveSeed } from "../base/seed.ts";
import { isTagged, itemsOf, keysOf, kindOf, numberOf, type Value } from "../values/value.ts";

/** Values that differ only by rounding have the same `exact`, and nearly the same `near`. */
export interface Position {
  exact: number;
  near: number;
}

/** Sets and Maps within one another. Each is matched in its turn, so looking deeper would cost each level again. */
const MAX_DEPTH = 4;

/** Only a guess at where a value's partner is: it never decides that two values differ. */
export function positionOf(value: Value): Position {
  const position = { exact: 0, near: 0 };
  const add = (part: Value, place: number, depth: number): void => {
    const [number, text] = [numberOf(part), textOf(part)];
    // An uneven weight for each place keeps the points of a grid apart.
    if (number !== undefined) position.near += Number.isFinite(number) ? Math.asinh(number) * (1 + place / 2 ** 32) : 0;
    else if (text !== undefined) position.exact = (position.exact + deriveSeed(place, text.slice(0, 100))) | 0;
    else if (depth < MAX_DEPTH) {
      const keys = keysOf(part);
      const isUnordered = isTagged(part) && part.t !== "typed";
      const below = ["set", "map", "dict"].includes(kindOf(part)) ? depth + 1 : depth;
      itemsOf(part).forEach((item, index) => {
        const label = isUnordered ? keys[index] : index;
        add(item, deriveSeed(place, typeof label === "object" ? "" : String(label).slice(0, 100)), below);
      });
    }
  };
  add(value, 0, 0);
  return position;
}

function textOf(part: Value): string | undefined {
  if (typeof part !== "object") return String(part);
  return isTagged(part) && "text" in part ? part.text : undefined;
}

export function byPosition(a: Position, b: Position): number {
  return a.exact - b.exact || a.near - b.near;
}
