import { STRING, allows, type Type } from "../../../source/types/types.ts";
import { quote } from "../../../values/print.ts";
import { RADIX, readFormatSpec, type FormatSpec } from "../runtime/format.ts";
import type { Expression, Field } from "../syntax/ast.ts";
import type { Context } from "./context.ts";
import { hasForm, lookOf, memberOf, partOf, present, shapeOf } from "./shapes.ts";
import {
  LEVEL,
  array,
  at,
  atom,
  both,
  choice,
  entries,
  helper,
  once,
  owner,
  refuse,
  term,
  type Shown,
  type Term,
} from "./term.ts";

export const lookText = (type: Type): string | undefined => JSON.stringify(lookOf(type));

/** `str(value)` or `repr(value)`. */
export function textOf(value: Term, how: "str" | "repr"): Term {
  return term(helper(how, value, lookText(value.type)), shownText(value, how), STRING);
}

function shownText(value: Term, how: "str" | "repr", depth = 0): Shown {
  const options = present(value.type);
  const [first] = options;
  if (allows(value.type, "null") || allows(value.type, "undefined")) {
    if (!first && !value.ts.includes("(")) return atom('"None"');
    const otherwise = (given: Term): Shown => shownText({ ...given, type: { kind: "union", options } }, how, depth);
    return once(value, (given) =>
      choice(at(LEVEL.compare, `${owner(given)} == null`), atom('"None"'), otherwise(given)),
    );
  }
  const inner = (ts: string, type: Type): string => shownText(both(ts, type), "repr", depth + 1).ts;
  const listed = (marks: string, items: string, parameter: string, each: string): Shown =>
    atom(`\`${marks[0]}\${${items}.map((${parameter}) => ${each}).join(", ")}${marks[1]}\``);
  const shape = depth > 3 ? "unknown" : shapeOf(value.type);
  if (shape === "string") return how === "str" ? value : atom(`\`'\${${value.ts}}'\``);
  if (shape === "boolean") return choice(value, atom('"True"'), atom('"False"'));
  if (shape === "array" && first?.kind === "tuple" && lookOf(value.type)?.tuple) {
    const names = first.items.map((_, index) => `item${index}`);
    const parts = names.map((name, index) => `\${${inner(name, partOf(value.type, index))}}`);
    return atom(`(([${names.join(", ")}]) => \`(${parts.join(", ")}${names.length === 1 ? "," : ""})\`)(${value.ts})`);
  }
  if (shape === "array" || shape === "set") {
    return listed(shape === "set" ? "{}" : "[]", array(value), "item", inner("item", partOf(value.type)));
  }
  if (shape === "map" || shape === "object") {
    const each = `\`\${${inner("key", memberOf(value.type))}}: \${${inner("item", partOf(value.type))}}\``;
    return listed("{}", entries(value), "[key, item]", each);
  }
  return atom(`String(${value.ts})${hasForm(value.type, "float") ? '.replace(/^-?\\d+$/, "$&.0")' : ""}`);
}

export function formatted(value: Term, text: string): Term {
  if (text === "") return textOf(value, "str");
  const spec =
    readFormatSpec(text) ??
    refuse(`cannot translate the format '${text}'`, "Use a width, an alignment and one of d, f, e, %, b, o, x and s.");
  return term(helper("format", value, quote(text), lookText(value.type)), shownFormat(value, spec), STRING);
}

function shownFormat(value: Term, spec: FormatSpec): Shown {
  const { type, precision = 6, width, fill } = spec;
  const isNumber = /number|bigint/.test(shapeOf(value.type)) || /[^s]/.test(type);
  const conversions: Record<string, string> = {
    f: `${owner(value)}.toFixed(${precision})`,
    e: `${owner(value)}.toExponential(${precision}).replace(/(?<=e.)\\d$/, "0$&")`,
    "%": `\`\${(${owner(value)} * 100).toFixed(${precision})}%\``,
    s: `${owner(value)}${spec.precision === undefined ? "" : `.slice(0, ${precision})`}`,
  };
  let text = conversions[type] ?? owner(shownText(value, "str"));
  if (/[boxX]/.test(type)) text = `${owner(value)}.toString(${RADIX[type]})${type === "X" ? ".toUpperCase()" : ""}`;
  if (spec.grouping) text += `.replace(/(?<!\\.\\d*)\\B(?=(\\d{3})+\\b)/g, "${spec.grouping}")`;
  if (spec.sign) text += `.replace(/^(?!-)/, "${spec.sign}")`;
  if (width === 0) return atom(text);
  const align = spec.align ?? (isNumber ? ">" : "<");
  const padding = (side: string, to: string | number): string =>
    `.pad${side}(${to}${fill === " " ? "" : `, ${quote(fill)}`})`;
  if (align === "=") return atom(`${text}${padding("Start", width)}.replace(/^(0+)([-+ ])/, "$2$1")`);
  if (align !== "^") return atom(text + padding(align === ">" ? "Start" : "End", width));
  return once(
    both(text, STRING),
    ({ ts }) => ts + padding("Start", `(${ts}.length + ${width}) >> 1`) + padding("End", width),
  );
}

export function template(context: Context, parts: (string | Field)[]): Term {
  const pieces = parts.map((part) => {
    if (typeof part === "string") {
      const text = quote(part)
        .slice(1, -1)
        .replaceAll('\\"', '"')
        .replace(/`|\$(?=\{|$)/g, "\\$&");
      return { js: text, ts: text };
    }
    const value = context.read(part.value);
    const text = formatted(
      part.conversion ? textOf(value, part.conversion === "r" ? "repr" : "str") : value,
      part.spec,
    );
    return { js: `\${${text.js}}`, ts: `\${${text.ts === `String(${value.ts})` ? value.ts : text.ts}}` };
  });
  const text = (side: "js" | "ts"): string => `\`${pieces.map((piece) => piece[side]).join("")}\``;
  return term(text("js"), text("ts"), STRING);
}

/** `'{} {:.2f}'.format(a, b)` as the parts of an f-string. */
export function formatParts(pattern: string, values: Expression[]): (string | Field)[] {
  let used = 0;
  const parts = pattern.split(/(\{\{|\}\}|\{[^{}]*\})/).map((piece, index): string | Field => {
    if (index % 2 === 0 && !/[{}]/.test(piece)) return piece;
    if (piece === "{{" || piece === "}}") return piece.slice(1);
    const match = /^\{(\d*)(?:!([rs]))?(?::(.*))?\}$/.exec(piece);
    const value = match && (!match[1] || Number(match[1]) === used) ? values[used++] : undefined;
    if (!match || !value) return refuse(`cannot translate ${piece} in a format string`, "Write it as an f-string.");
    return { value, conversion: match[2] as Field["conversion"], spec: match[3] ?? "" };
  });
  return used === values.length
    ? parts
    : refuse("this format string leaves a value unused", "Write it as an f-string.");
}
