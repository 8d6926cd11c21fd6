import { isTagged, type Value } from "../values/value.ts";

/** Text that is the same for values that are equal without any tolerance. */
export function canonical(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (!isTagged(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  if (!("items" in value)) return value.t === "number" && value.text === "-0" ? "0" : JSON.stringify(value);
  const parts = value.items.map(
    (item, index) => ("keys" in value ? `${canonical(value.keys[index] ?? null)}:` : "") + canonical(item),
  );
  const kind = value.t === "dict" ? "map" : value.t;
  return `${kind}${"name" in value ? JSON.stringify(value.name) : ""}(${(value.t === "typed" ? parts : parts.sort()).join()})`;
}
