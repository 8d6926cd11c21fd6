import { types } from "node:util";
import { clip } from "../../base/text.ts";
import type { Glimpse, Sort } from "../../model/footprint.ts";
import { className } from "../../values/classes.ts";
import { quote } from "../../values/print.ts";

const ROOM = 90;
const MAX_DEPTH = 3;

/**
 * The start of a value, in bounded time and without running any of its code. Only instances of `classes` are opened:
 * Node's own objects hold times and handles, which differ from run to run.
 */
export function glimpse(value: unknown, classes: readonly string[]): Glimpse {
  let room = ROOM;

  function list<Item>(open: string, items: Iterable<Item>, show: (item: Item) => string, close: string): string {
    const parts: string[] = [];
    room -= open.length + close.length;
    for (const item of items) {
      parts.push(room > 0 ? show(item) : "…");
      if (parts.at(-1) === "…") break;
    }
    return parts.length > 0 ? open + parts.join(", ") + close : open.trimEnd() + close.trimStart();
  }

  function field(owner: object, key: string | number, depth: number): string {
    const found = Object.getOwnPropertyDescriptor(owner, key);
    return found && "value" in found ? describe(found.value, depth) : leaf(found ? "[Getter]" : "<empty>");
  }

  function leaf(text: string): string {
    room -= text.length + 2;
    return text;
  }

  function describe(part: unknown, depth: number): string {
    if (typeof part === "string") return leaf(quote(clip(part, Math.max(room, 10))));
    if (typeof part === "bigint") return leaf(BigInt.asIntN(300, part) === part ? `${part}n` : "[BigInt]");
    if (typeof part === "function") return leaf("[Function]");
    if (typeof part !== "object" || part === null) return leaf(Object.is(part, -0) ? "-0" : clip(String(part), ROOM));
    if (types.isProxy(part)) return leaf("[Proxy]");
    if (depth === MAX_DEPTH) return leaf(Array.isArray(part) ? "[…]" : "{…}");
    const inner = (item: unknown): string => describe(item, depth + 1);
    if (Array.isArray(part) || types.isTypedArray(part))
      return list("[", Array.prototype.keys.call(part), (index) => field(part, index, depth + 1), "]");
    if (types.isSet(part)) return list("new Set([", Set.prototype.values.call(part), inner, "])");
    if (types.isMap(part))
      return list("new Map([", Map.prototype.entries.call(part), (pair) => `[${pair.map(inner).join(", ")}]`, "])");
    if (types.isDate(part)) return leaf(`new Date(${Date.prototype.getTime.call(part)})`);
    const name = className(part);
    if (name !== undefined && !classes.includes(name)) return leaf(`[${clip(name, 40)}]`);
    const keys = Object.keys(part).filter((key) => key !== "stack");
    const entry = (key: string): string => `${leaf(clip(key, 40))}: ${field(part, key, depth + 1)}`;
    return list(name ? `${name} { ` : "{ ", keys, entry, " }");
  }

  const sort = sortOf(value);
  const first = sort === "array" ? Object.getOwnPropertyDescriptor(value, 0) : undefined;
  return { text: clip(describe(value, 0), 2 * ROOM), sort, holds: first && sortOf(first.value) };
}

function sortOf(value: unknown): Sort {
  if (value === null || value === undefined) return "nothing";
  const type = typeof value;
  if (type === "number" || type === "string" || type === "boolean" || type === "function") return type;
  if (type !== "object" || types.isProxy(value)) return "other";
  if (Array.isArray(value)) return "array";
  if (types.isPromise(value)) return "promise";
  return types.isSet(value) ? "set" : types.isMap(value) ? "map" : "object";
}
