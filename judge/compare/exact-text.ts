import type { ExactText } from "../model/plan.ts";

const DIGITS = String.raw`\d+(?:_\d+)*`;
const NUMBER = new RegExp(
  `^[+-]?(?:(?:${DIGITS}(?:\\.(?:${DIGITS})?)?|\\.${DIGITS})(?:e[+-]?${DIGITS})?|inf|infinity|nan)$`,
  "i",
);
const MAX_NUMBER_LENGTH = 1000;
const MAX_DECIMALS = 100;
const TOLERANCE = 1e-9;

/** Compares to the last newline, apart from what the rules allow. */
export function sameExactText(expected: string, actual: string, rules: ExactText): boolean {
  const [wanted, found] = [expected, actual.replace(/\r\n?/g, "\n")];
  if (!rules.byLine) return samePiece(wanted, found, rules);
  const linesOf = (text: string): string[] =>
    (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) =>
      rules.byLine === "without ends" ? line.replace(/\n$/, "") : line,
    );
  const [lines, foundLines] = [linesOf(wanted), linesOf(found)];
  return (
    lines.length === foundLines.length && lines.every((line, index) => samePiece(line, foundLines[index] ?? "", rules))
  );
}

function samePiece(expected: string, actual: string, { trimEnd, ignoreCase, asNumber, roundTo }: ExactText): boolean {
  const prepare = (text: string): string => {
    const trimmed = trimEnd ? text.trimEnd() : text;
    return ignoreCase ? trimmed.toLowerCase() : trimmed;
  };
  const [a, b] = asNumber ? [toNumber(expected, roundTo), toNumber(actual, roundTo)] : [];
  if (a === undefined || b === undefined) return prepare(expected) === prepare(actual);
  return a === b || (Number.isFinite(a - b) && Math.abs(a - b) <= TOLERANCE * Math.max(Math.abs(a), Math.abs(b)));
}

function toNumber(text: string, decimals: number | undefined): number | undefined {
  const word = text.trim();
  if (word.length > MAX_NUMBER_LENGTH || !NUMBER.test(word)) return undefined;
  const number = Number(word.replaceAll("_", "").replace(/inf(inity)?/i, "Infinity"));
  return decimals === undefined || !Number.isFinite(number) ? number : roundHalfToEven(number, decimals);
}

/** `toFixed` works on the exact binary value, but sends a true tie away from zero. */
function roundHalfToEven(number: number, decimals: number): number {
  if (decimals < 0) return roundHalfToEven(number / 10 ** -decimals, 0) * 10 ** -decimals;
  if (decimals > MAX_DECIMALS / 2 || Math.abs(number) >= 1e21) return number;
  const exact = number.toFixed(MAX_DECIMALS);
  const end = exact.indexOf(".") + 1 + decimals;
  const kept = exact.slice(0, end).replace(/\.$/, "");
  return Number(/^50*$/.test(exact.slice(end)) && /[02468]$/.test(kept) ? kept : number.toFixed(decimals));
}
