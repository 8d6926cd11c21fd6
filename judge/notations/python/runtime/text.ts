import { entriesOf, hasOwnText, isDict, isList, isNone, isSet } from "./values.ts";

/** What a JavaScript value no longer says: that it is a float, a tuple or a dict by number, and the same for what it holds. */
export interface Look {
  float?: true;
  tuple?: Look[];
  key?: Look;
  numberKeys?: true;
  item?: Look;
}

export function str(value: unknown, look: Look = {}): string {
  return typeof value === "string" ? value : repr(value, look);
}

export function repr(value: unknown, look: Look = {}, ancestors: unknown[] = []): string {
  if (isNone(value)) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "string") return quoted(value);
  if (typeof value === "number") return Number.isSafeInteger(value) && !look.float ? String(value) : floatText(value);
  if (typeof value !== "object") return String(value);
  if (ancestors.includes(value)) return isList(value) ? "[...]" : "{...}";
  const inner = (item: unknown, itsLook = look.item): string => repr(item, itsLook, [...ancestors, value]);
  if (isList(value)) {
    const items = Array.from(value, (item, index) => inner(item, look.tuple?.[index])).join(", ");
    return look.tuple ? `(${items}${value.length === 1 ? "," : ""})` : `[${items}]`;
  }
  if (isSet(value)) return value.size === 0 ? "set()" : `{${Array.from(value, (item) => inner(item)).join(", ")}}`;
  if (!isDict(value) || (Object.hasOwn(value, "toString") && hasOwnText(value))) return String(value);
  const entries = entriesOf(value).map(([key, item]) => `${inner(key, look.key ?? {})}: ${inner(item)}`);
  return `{${entries.join(", ")}}`;
}

export function floatText(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "nan" : value < 0 ? "-inf" : "inf";
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  if (Math.abs(value) >= 1e16 || Math.abs(value) < 1e-4) return value.toExponential().replace(/(?<=e.)\d$/, "0$&");
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

const ESCAPES: Record<string, string> = { "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };

function quoted(text: string): string {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = text.replace(/\\|(?! )[\p{C}\p{Z}]/gu, (character) => {
    const hex = (character.codePointAt(0) ?? 0).toString(16);
    if (hex.length <= 2) return ESCAPES[character] ?? `\\x${hex.padStart(2, "0")}`;
    return hex.length <= 4 ? `\\u${hex.padStart(4, "0")}` : `\\U${hex.padStart(8, "0")}`;
  });
  return mark + escaped.replaceAll(mark, `\\${mark}`) + mark;
}
