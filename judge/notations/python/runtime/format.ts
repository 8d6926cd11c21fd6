import { floatText, str, type Look } from "./text.ts";
import { integer, isNumeric, numeric, raise } from "./values.ts";

export interface FormatSpec {
  fill: string;
  align?: string;
  sign: string;
  width: number;
  grouping?: string;
  precision?: number;
  type: string;
}

const SPEC = /^(?:(.)?([<>^]))?([-+ ])?(0)?(\d+)?([,_])?(?:\.(\d+))?([sdfe%boxX])?$/u;

/** Reads the supported part of Python's format mini-language. */
export function readFormatSpec(text: string): FormatSpec | undefined {
  const match = SPEC.exec(text);
  if (!match) return undefined;
  const [, fill, align, sign = "-", zero, width = "0", grouping, precision, type = ""] = match;
  if (grouping && (zero || /[boxX]/.test(type))) return undefined;
  if (precision && !/[sfe%]/.test(type)) return undefined;
  return {
    fill: fill ?? zero ?? " ",
    align: align ?? (zero && "="),
    sign: sign === "-" ? "" : sign,
    width: Number(width),
    grouping,
    precision: precision === undefined ? undefined : Number(precision),
    type,
  };
}

export function format(value: unknown, text = "", look: Look = {}): string {
  if (text === "") return str(value, look);
  const spec = readFormatSpec(text) ?? raise("ValueError", `unsupported format '${text}'`);
  if (!isNumeric(value) && /^s?$/.test(spec.type)) {
    return pad([...str(value, look)].slice(0, spec.precision).join(""), spec.width, spec.fill, spec.align ?? "<");
  }
  const number = numeric(value);
  const negative = number < 0 || (Object.is(number, -0) && look.float);
  const sign = negative ? "-" : spec.sign;
  const plain = digitsOf(typeof number === "number" ? Math.abs(number) : negative ? -number : number, spec, look);
  const digits = plain.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, spec.grouping ?? ""));
  if (spec.align === "=") return sign + pad(digits, spec.width - sign.length, spec.fill, ">");
  return pad(sign + digits, spec.width, spec.fill, spec.align ?? ">");
}

export const RADIX: Record<string, number> = { b: 2, o: 8, d: 10, x: 16, X: 16 };

function digitsOf(size: number | bigint, { type, precision = 6 }: FormatSpec, look: Look): string {
  if (typeof size === "number" && !Number.isFinite(size)) return floatText(size);
  if (type === "f") return fixed(Number(size), precision);
  if (type === "%") return `${fixed(Number(size) * 100, precision)}%`;
  if (type === "e") return scientific(Number(size), precision);
  if (type === "") return str(size, look);
  const digits = BigInt(typeof size === "bigint" ? size : integer(size)).toString(RADIX[type]);
  return type === "X" ? digits.toUpperCase() : digits;
}

export function pad(text: string, width: number, fill: string, align: string): string {
  const room = Math.max(0, width - [...text].length);
  const before = align === ">" ? room : align === "^" ? Math.floor(room / 2) : 0;
  return fill.repeat(before) + text + fill.repeat(room - before);
}

/** `size` times ten to the power `places`, rounded exactly. A tie goes to the even side, unlike in `toFixed`. */
export function scaled(size: number | bigint, places: number): bigint {
  let [top, bottom] = [size, 1n];
  for (; typeof top === "number" && !Number.isInteger(top); bottom *= 2n) top *= 2;
  const numerator = BigInt(top) * 10n ** BigInt(Math.max(places, 0));
  const denominator = bottom * 10n ** BigInt(Math.max(-places, 0));
  const [whole, twiceRest] = [numerator / denominator, (numerator % denominator) * 2n];
  return twiceRest > denominator || (twiceRest === denominator && whole % 2n === 1n) ? whole + 1n : whole;
}

function withPoint(digits: bigint, places: number): string {
  const text = String(digits).padStart(places + 1, "0");
  return places === 0 ? text : `${text.slice(0, -places)}.${text.slice(-places)}`;
}

function fixed(size: number, places: number): string {
  return withPoint(scaled(size, places), places);
}

function scientific(size: number, places: number): string {
  const exponent = Number(size.toExponential(places).split("e")[1]);
  const power = String(Math.abs(exponent)).padStart(2, "0");
  return `${withPoint(scaled(size, places - exponent), places)}e${exponent < 0 ? "-" : "+"}${power}`;
}
