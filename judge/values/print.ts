import { clip, escapeCharacter } from "../base/text.ts";
import { contains, isTagged, kindOf, type Tagged, type Value } from "./value.ts";

const WIDTH = 80;
const NAME = /^"[A-Za-z_$][\w$]*"$/;
const MEMBER = /^"[A-Za-z_$][\w$]*(\(\))?"$/;
/** Made when it is needed: looking up Unicode's classes would slow every start. */
const invisible = (): RegExp => /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;

/** A string literal in which every character can be seen. */
export function quote(text: string): string {
  const literal = JSON.stringify(text);
  return /^[ -~]*$/.test(literal) ? literal : literal.replace(invisible(), escapeCharacter);
}

/** Whether `toSource` can write the value. */
export function hasSource(value: Value): boolean {
  const lacksOne = (part: Value): boolean =>
    isTagged(part) && (part.t === "function" ? !part.source : ["opaque", "cycle", "cut", "markup"].includes(part.t));
  return !contains(value, lacksOne);
}

/** A one-line expression that evaluates to an equal value. */
export function toSource(value: Value): string {
  return flat(layout(value, { exact: true, room: Infinity }));
}

/**
 * The value for a reader, in about `room` characters, wrapped over lines. It is an expression too, unless it is
 * shortened or holds a class instance or something that has no source.
 */
export function show(value: Value, room = 4000, focus?: Focus): string {
  return wrapped(layout(value, { exact: false, room, focus }), "", 0, focus?.isWrapped);
}

/** How to show a value beside another, so that a diff of their lines marks little more than what differs. */
export interface Focus {
  /** For lists of items: how many at their start and at their end the other has too. */
  shared: Map<Value[], [start: number, end: number]>;
  /** Leaves those out, apart from a few. */
  isNarrow?: boolean;
  isWrapped?: boolean;
}

const CONTEXT = 3;

export function showInline(value: Value, room = 60): string {
  return flat(layout(value, { exact: false, room }));
}

interface Style {
  exact: boolean;
  /** Characters left; counts down while laying out. */
  room: number;
  focus?: Focus | undefined;
}

/** `rowAt` is a part that starts a row. */
type Layout = string | { open: string; parts: Layout[]; close: string; pad: string; rowAt?: number | undefined };

function layout(value: Value, style: Style): Layout {
  const result = Array.isArray(value)
    ? array(value, style)
    : isTagged(value)
      ? tagged(value, style)
      : typeof value === "string"
        ? quote(clip(value, Math.max(style.room, 20)))
        : String(value);
  style.room -= typeof result === "string" ? result.length + 2 : result.open.length + result.close.length;
  return result;
}

function group(
  open: string,
  items: Value[],
  close: string,
  style: Style,
  part = (item: Value, _index: number): Layout => layout(item, style),
): Layout {
  const parts: Layout[] = [];
  style.room -= 2;
  const [start = 0, end = 0] = style.focus?.shared.get(items) ?? [];
  const leftOut = (count: number): number => (style.focus?.isNarrow && count > 2 * CONTEXT ? count - CONTEXT : 0);
  const [from, to] = [leftOut(start), items.length - leftOut(end)];
  if (from > 0) parts.push(`/* ${from} more */`);
  let rowAt: number | undefined;
  for (let index = from; index < items.length; index++) {
    if (style.room <= 0 || index === to) {
      parts.push(kindOf(items.at(-1) ?? null) === "cut" ? "/* and many more */" : `/* ${items.length - index} more */`);
      break;
    }
    if (index === items.length - end) rowAt = parts.length;
    parts.push(part(items[index] ?? null, index));
  }
  return { open, parts, close, pad: open.endsWith("{") && parts.length > 0 ? " " : "", rowAt };
}

function array(items: Value[], style: Style): Layout {
  // A hole at the end needs a comma of its own.
  const close = style.exact && kindOf(items.at(-1) ?? null) === "hole" ? ",]" : "]";
  return group("[", items, close, style);
}

function tagged(value: Tagged, style: Style): Layout {
  switch (value.t) {
    case "undefined":
      return "undefined";
    case "hole":
      return style.exact ? "" : "<empty>";
    case "number":
      return value.text;
    case "bigint":
      return `${clip(value.text, Math.max(style.room, 20))}n`;
    case "regexp":
    case "markup":
      return clip(value.text, Math.max(style.room, 20));
    case "symbol":
      return `Symbol(${flat(layout(value.text, style))})`;
    case "date":
      return `new Date(${flat(layout(value.text, style))})`;
    case "error": {
      const message = flat(layout(value.text, style));
      const isStandard = /^(|Type|Range|Syntax|Reference)Error$/.test(value.name);
      const keys = [...(isStandard ? [] : ["name"]), ...(value.keys ?? [])];
      const made = `new ${isStandard ? value.name : "Error"}(${message})`;
      const items = [...(isStandard ? [] : [value.name]), ...(value.items ?? [])];
      return keys.length === 0 ? made : `Object.assign(${made}, ${flat(object({ t: "object", keys, items }, style))})`;
    }
    case "function":
      return value.source ?? "[Function]";
    case "opaque":
      return `[${clip(value.text, 100)}]`;
    case "cycle":
      return "[Circular]";
    case "cut":
      return "/* too large to show */";
    case "set":
      return value.items.length === 0 ? "new Set()" : group("new Set([", value.items, "])", style);
    case "typed":
      if (value.name.endsWith("ArrayBuffer")) return group("Uint8Array.from([", value.items, "]).buffer", style);
      return group(`${clip(value.name, 100)}.from([`, value.items, "])", style);
    case "map":
    case "dict":
      if (value.items.length === 0) return "new Map()";
      return group("new Map([", value.items, "])", style, (item, index) =>
        layout([value.keys[index] ?? null, item], style),
      );
    case "object":
      return object(value, style);
  }
}

function object({ name, keys, items }: Extract<Tagged, { t: "object" }>, style: Style): Layout {
  const field = (item: Value, index: number): Layout => {
    const key = keys[index] ?? "";
    const literal = flat(layout(key, style));
    const label =
      key === "__proto__"
        ? `[${literal}]`
        : (name === undefined || style.exact ? NAME : MEMBER).test(literal)
          ? key
          : literal;
    const inner = layout(item, style);
    return typeof inner === "string" ? `${label}: ${inner}` : { ...inner, open: `${label}: ${inner.open}` };
  };
  if (name === undefined) return group("{", items, "}", style, field);
  if (!style.exact) return group(`${clip(name, 100)} {`.trimStart(), items, "}", style, field);
  return group(`Object.assign(new (class ${name} {})(), {`, items, "})", style, field);
}

function flat(part: Layout): string {
  return typeof part === "string"
    ? part
    : part.open + part.pad + part.parts.map(flat).join(", ") + part.pad + part.close;
}

const MAX_WRAPPED_DEPTH = 8;

function wrapped(part: Layout, indent: string, depth: number, isForced = false): string {
  const line = flat(part);
  if (typeof part === "string" || part.parts.length === 0) return line;
  if ((indent.length + line.length <= WIDTH && !isForced) || depth >= MAX_WRAPPED_DEPTH) return line;
  const inner = `${indent}  `;
  const rows: string[] = [];
  // Short items share rows; otherwise a list of numbers would take a screen.
  const share = part.pad === "" && part.parts.every((item) => flat(item).length <= 16 || flat(item).startsWith("/*"));
  for (const [index, item] of part.parts.entries()) {
    const text = `${wrapped(item, inner, depth + 1)},`;
    const last = index === part.rowAt ? undefined : rows.at(-1);
    if (share && last !== undefined && last.length + text.length < WIDTH) rows[rows.length - 1] = `${last} ${text}`;
    else rows.push(inner + text);
  }
  return [part.open, ...rows, indent + part.close].join("\n");
}
