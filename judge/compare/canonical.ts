import { createHash } from "node:crypto";
import { isTagged, itemsOf, keysOf, type Value } from "../values/value.ts";

/** Longer text is replaced by its hash, so that no level of a deep value copies all that is below it. */
const MAX_LENGTH = 400;

/** Only for the long ones: a short text is as quickly made again. */
const hashes = new WeakMap<object, string>();

/** Short text that is the same for values that are equal without any tolerance. */
export function canonical(value: Value): string {
  if (typeof value === "string") return value.length > MAX_LENGTH ? `"${hashOf(value)}` : JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  const known = hashes.get(value);
  if (known !== undefined) return known;
  const text = spelledOut(value);
  if (text.length <= MAX_LENGTH && !text.includes(HASHED)) return text;
  const hash = hashOf(text);
  hashes.set(value, hash);
  return hash;
}

/** JSON escapes this character. */
const HASHED = "\0";

function hashOf(text: string): string {
  return HASHED + createHash("sha256").update(text, "utf16le").digest("base64");
}

function spelledOut(value: Value): string {
  if (!isTagged(value)) return `[${itemsOf(value).map(canonical).join()}]`;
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
