import { isTagged, numberOf, type Value } from "../values/value.ts";

const USUAL_TOLERANCE = 1e-9;
/** What rounding leaves of a zero, where nothing is known of the other answers. */
export const NOISE = 1e-12;

export interface Tolerance {
  relative: number;
  /** Absent for the default, which only forgives noise. */
  absolute?: number | undefined;
}

export function sameNumber(expected: Value, actual: Value, { relative, absolute }: Tolerance): boolean {
  const [a = NaN, b] = [numberOf(expected), numberOf(actual)];
  if (b === undefined) return false;
  if (a === b || Object.is(a, b)) return true;
  if (!Number.isFinite(a) || !Number.isFinite(b)) return false;
  const [gap, size] = [Math.abs(a - b), Math.max(Math.abs(a), Math.abs(b))];
  const noise = isTagged(expected) && expected.t === "number" ? expected.noise : undefined;
  if (gap <= (absolute ?? noise ?? (a === 0 ? NOISE : 0))) return true;
  if (noise !== undefined) return gap <= relative * size;
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return false;
  // Beside a large integer, the usual tolerance would let through far more than a rounding error.
  const besideInteger = relative <= USUAL_TOLERANCE && size < 2 ** 64 && (Number.isInteger(a) || Number.isInteger(b));
  return gap <= relative * size && (!besideInteger || gap <= Math.max(1e-6, 1e-14 * size));
}

/** Whether two texts differ only in the rounding of the numbers in them. */
export function sameButForRounding(expected: string, actual: string, tolerance: Tolerance): boolean {
  if (actual.length > 25 * expected.length) return false;
  const [wanted = [], found = []] = [expected, actual].map((text) => text.split(/(-?\d+(?:\.\d+)?(?:e[-+]\d+)?)/));
  // Rounding leaves many digits. Without them, `1.50` for `1.5` is another format.
  const isRounded = (a: string, b: string): boolean =>
    Math.max(a.length, b.length) > 12 && /\./.test(a + b) && sameNumber(Number(a), Number(b), tolerance);
  return (
    wanted.length === found.length &&
    wanted.every((part, index) => part === found[index] || (index % 2 === 1 && isRounded(part, found[index] ?? "")))
  );
}
