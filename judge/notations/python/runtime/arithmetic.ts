import { narrowed, numeric, raise } from "./values.ts";

const BITWISE = ["&", "|", "^", "<<", ">>"];

/**
 * Python's operators on numbers. A JavaScript number does not say whether it is an int, so `integers` does: the
 * result is then exact at any size.
 */
export function arithmetic(operator: string, left: unknown, right: unknown, integers = false): number | bigint {
  const [a, b] = [numeric(left), numeric(right)];
  if (Number(b) === 0 && ["/", "//", "%"].includes(operator)) raise("ZeroDivisionError", "division by zero");
  const whole = [a, b].every((value) => typeof value === "bigint" || Number.isInteger(value));
  if (whole && operator !== "/" && !(operator === "**" && b < 0)) {
    if (!integers && (typeof a === "bigint" || typeof b === "bigint"))
      return onIntegers(operator, BigInt(a), BigInt(b));
    if (integers || BITWISE.includes(operator)) return narrowed(onIntegers(operator, BigInt(a), BigInt(b)));
  }
  return onFloats(operator, Number(a), Number(b));
}

export function onIntegers(operator: string, a: bigint, b: bigint): bigint {
  if (b < 0n && (operator === "<<" || operator === ">>")) raise("ValueError", "negative shift count");
  const operations: Record<string, () => bigint> = {
    "+": () => a + b,
    "-": () => a - b,
    "*": () => a * b,
    "//": () => (a - onIntegers("%", a, b)) / b,
    "%": () => ((a % b) + b) % b,
    "**": () => a ** b,
    "&": () => a & b,
    "|": () => a | b,
    "^": () => a ^ b,
    "<<": () => a << b,
    ">>": () => a >> b,
  };
  return operations[operator]?.() ?? raise("TypeError", `${operator} does not give an integer`);
}

function onFloats(operator: string, a: number, b: number): number {
  if (operator === "**" && a === 0 && b < 0) raise("ZeroDivisionError", "0.0 cannot be raised to a negative power");
  const rest = a % b;
  const wraps = rest !== 0 && rest < 0 !== b < 0;
  const operations: Record<string, () => number> = {
    "+": () => a + b,
    "-": () => a - b,
    "*": () => a * b,
    "/": () => a / b,
    "//": () => Math.round((a - rest) / b) - Number(wraps),
    "%": () => (wraps ? rest + b : rest === 0 ? (b < 0 ? -0 : 0) : rest),
    "**": () => a ** b,
  };
  return operations[operator]?.() ?? raise("TypeError", `${operator} needs integers`);
}
