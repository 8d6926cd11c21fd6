import type { Sources } from "../../base/sources.ts";

export type CheckName = "alike" | "sameText" | "oracles";

const ALIKE = `/**
 * For \`check: alike\`. As in TESTed, a Map passes for an object, a BigInt for a whole number, and null and undefined for
 * each other.
 */
export function alike(actual: unknown, expected: unknown): boolean {
  if (expected === null || expected === undefined) return actual === null || actual === undefined;
  if (typeof expected === "bigint" || Number.isInteger(expected))
    return (typeof actual === "bigint" || typeof actual === "number") && String(actual) === String(expected);
  if (typeof expected === "number") return typeof actual === "number" && isClose(actual, expected);
  if (typeof expected !== "object") return actual === expected;
  if (Array.isArray(expected))
    return Array.isArray(actual) && actual.length === expected.length && expected.every((item, i) => alike(actual[i], item));
  if (expected instanceof Set) return actual instanceof Set && inAnyOrder([...actual], [...expected]);
  if (expected instanceof Map) return actual instanceof Map && inAnyOrder([...actual], [...expected]);
  if (actual instanceof Map) return inAnyOrder([...actual], Object.entries(expected));
  const isObject = typeof actual === "object" && actual !== null && Object.getPrototypeOf(actual) === Object.prototype;
  return isObject && inAnyOrder(Object.entries(actual), Object.entries(expected));
}

function inAnyOrder(actual: unknown[], expected: unknown[]): boolean {
  return (
    expected.every((item) => actual.some((other) => alike(other, item))) &&
    actual.every((other) => expected.some((item) => alike(other, item)))
  );
}
`;

const SAME_TEXT = `interface TextOptions {
  /** Ignores white space at the end of the whole text. */
  trimEnd?: boolean;
  ignoreCase?: boolean;
  /** Text that is one number is compared as a number, after rounding to \`roundTo\` decimals if that is given. */
  asNumber?: boolean;
  roundTo?: number;
}

/** For \`check: "sameText({ ignoreCase: true })"\`, on what a program prints. */
export function sameText({ trimEnd, ignoreCase, asNumber, roundTo }: TextOptions) {
  const tidy = (text: string) => (trimEnd ? text.trimEnd() : text.replace(/\\n$/, ""));
  const fold = (text: string) => (ignoreCase ? text.toLowerCase() : text);
  const round = (number: number) => (roundTo === undefined ? number : Number(number.toFixed(Math.max(roundTo, 0))));
  return (actual: unknown, expected: unknown): boolean => {
    const [found, wanted] = [fold(tidy(String(actual))), fold(tidy(String(expected)))];
    const areNumbers = asNumber && [found, wanted].every((text) => text.trim() !== "" && !Number.isNaN(Number(text)));
    return areNumbers ? isClose(round(Number(found)), round(Number(wanted))) : found === wanted;
  };
}
`;

const IS_CLOSE = `function isClose(a: number, b: number): boolean {
  return Object.is(a, b) || (Number.isFinite(a - b) && Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b)));
}
`;

/** The support.ts of a converted exercise, with only the checks that its spec uses, and the files that they need. */
export function supportFiles(checks: ReadonlySet<CheckName>, oracles: Sources | undefined): Record<string, string> {
  const own = [...(checks.has("alike") ? [ALIKE] : []), ...(checks.has("sameText") ? [SAME_TEXT] : [])];
  const taken = checks.has("oracles") ? oracles : undefined;
  const parts = [
    ...(taken ? [`export * from "./checks/${taken.entry}";\n`] : []),
    ...own,
    ...(own[0] ? [IS_CLOSE] : []),
  ];
  const copies = Object.entries(taken?.files ?? {}).map(([path, text]) => [`checks/${path}`, text]);
  return parts.length === 0 ? {} : { ...Object.fromEntries(copies), "support.ts": parts.join("\n") };
}
