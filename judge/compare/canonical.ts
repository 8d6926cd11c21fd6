import { isTagged, itemsOf, keysOf, type Value } from "../values/value.ts";

/** Text that is the same for values that are equal without any tolerance. */
export function canonical(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (!isTagged(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  if (value.t === "number") return String(Number(value.text) + 0);
  if (!("items" in value) && value.t !== "error") return JSON.stringify(value);
  const keys = keysOf(value);
  const parts = itemsOf(value).map(
    (item, index) => ("keys" in value ? `${canonical(keys[index] ?? null)}:` : "") + canonical(item),
  );
  if (value.t === "error") parts.push(canonical(value.text));
  const kind = value.t === "dict" ? "map" : value.t;
  return `${kind}${"name" in value ? JSON.stringify(value.name) : ""}(${(value.t === "typed" ? parts : parts.sort()).join()})`;
}
