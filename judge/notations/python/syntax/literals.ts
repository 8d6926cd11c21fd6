import { NotationError } from "../../notation.ts";
import type { Expression } from "./ast.ts";

export function readNumber(source: string): Expression {
  const text = source.replaceAll("_", "");
  if (/^(0x[\da-f]+|0o[0-7]+|0b[01]+|0+|[1-9]\d*)$/i.test(text)) return { kind: "int", value: BigInt(text) };
  if (/^\d+$/.test(text)) {
    throw new NotationError(`an integer cannot start with a zero: ${source}`, {
      remedy: "Drop the zero, or add quotes if it is a string.",
    });
  }
  if (/^[\d.]+(e[-+]?\d+)?$/i.test(text)) return { kind: "float", value: Number(text) };
  throw new NotationError(`JavaScript has no number like ${source}`, { remedy: "Use an int or a float." });
}

export interface Quoting {
  raw: boolean;
  /** The lengths of the prefix with the opening quotes, and of the closing quotes. */
  opening: number;
  closing: number;
}

export function readQuoting(literal: string): Quoting {
  const [opening = "", prefix = "", quotes = ""] = /^([a-z]*)('''|"""|'|")/i.exec(literal) ?? [];
  if (/b/i.test(prefix)) throw new NotationError("bytes cannot be translated", { remedy: "Use a string or a list." });
  return { raw: /r/i.test(prefix), opening: opening.length, closing: quotes.length };
}

const SIMPLE: Record<string, string> = {
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

export function unescape(text: string): string {
  return text.replace(/\\([0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/gs, (whole, code: string) => {
    if (/^[0-7]/.test(code)) return String.fromCodePoint(parseInt(code, 8));
    // Python keeps the backslash of an escape that it does not know.
    if (!/^[xuUN]/.test(code)) return SIMPLE[code] ?? whole;
    const point = parseInt(code.slice(1), 16);
    if (point <= 0x10ffff) return String.fromCodePoint(point);
    throw new NotationError(`cannot read the escape ${whole}`, {
      remedy: "Write the character itself, or its number as \\xHH, \\uHHHH or \\UHHHHHHHH.",
    });
  });
}
