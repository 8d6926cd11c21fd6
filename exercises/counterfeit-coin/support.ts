import { bool, fc, int, oneOf, shuffled, tuple } from "assay-judge/reference";
import { omgekeerd } from "./solution.ts";

type Plan = Map<string, string>;
type Pan = string[] | Set<string>;
type Naming = (index: number) => string;

/** Counts A, B, ..., Z, AA, AB, ... in any alphabet. */
function spell(index: number, alphabet: string): string {
  if (index < 0) return "";
  return spell(Math.floor(index / alphabet.length) - 1, alphabet) + alphabet.charAt(index % alphabet.length);
}

/** Labels that contain each other, differ only in case, or look like numbers and patterns. */
const namings: fc.Arbitrary<Naming> = oneOf(
  (index: number) => spell(index, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
  (index: number) => spell(index, "Aa"),
  (index: number) => spell(index, "012"),
  (index: number) => `munt${index + 1}`,
);

/**
 * The full plan for this many weighings, in groups of three that keep both pans equally full: a pattern whose first
 * change of digit is 01, and that pattern with 1 and with 2 added to every digit. None is the reverse of another.
 */
function groupsOfThree(weighings: number): string[][] {
  const add = (pattern: string, amount: number): string =>
    pattern.replace(/./g, (digit) => String((Number(digit) + amount) % 3));
  return Array.from({ length: 3 ** (weighings - 1) }, (_, value) => value.toString(3).padStart(weighings, "0"))
    .filter((pattern) => /^0+1/.test(pattern))
    .map((pattern) => [pattern, add(pattern, 1), add(pattern, 2)]);
}

const FULL_PLANS = [2, 3, 4, 5].map(groupsOfThree);

/** How many groups a plan takes. About one plan in eleven has 120 coins, and as many have 39. */
const GROUP_COUNTS = [1, 1, 1, 2, 2, 3, 6, Infinity, Infinity, Infinity, Infinity];

/** Lets two coins share the work of the first, if their patterns are free. Pans then differ between weighings. */
function splitFirst(patterns: string[], at: number): string[] {
  const [first = "", ...others] = patterns;
  const halves = [first.slice(0, at).padEnd(first.length, "0"), first.slice(at).padStart(first.length, "0")];
  const isFree = (half: string): boolean =>
    /[12]/.test(half) && !others.includes(half) && !others.includes(omgekeerd(half));
  return halves.every(isFree) ? [...others, ...halves] : [...others, first];
}

/** Exchanges the pans in every weighing whose bit is set. */
function swapPans(pattern: string, bits: number): string {
  let swapped = "";
  for (let weighing = 0; weighing < pattern.length; weighing++) {
    swapped += ((bits >> weighing) & 1 ? "021" : "012").charAt(Number(pattern[weighing]));
  }
  return swapped;
}

const patternLists: fc.Arbitrary<string[]> = fc
  .noBias(tuple(int(0, GROUP_COUNTS.length - 1), int(0, 3), int(0, 3), int(0, 39), int(0, 31)))
  .map(([size, which, splits, start, swaps]) => {
    const groups = FULL_PLANS[which]!;
    const first = start % groups.length;
    let patterns = [...groups.slice(first), ...groups.slice(0, first)].slice(0, GROUP_COUNTS[size]).flat();
    for (let at = 1; at <= splits; at++) patterns = splitFirst(patterns, at);
    return patterns.map((pattern) => swapPans(pattern, swaps));
  });

/** Valid plans for 2 to 5 weighings, full and partial. No weighing has empty pans. */
export function plans(): fc.Arbitrary<Plan> {
  return tuple(shuffled(patternLists), namings).map(
    ([patterns, name]) => new Map(patterns.map((pattern, index) => [pattern, name(index)])),
  );
}

/** The text of a plan's file, with or without its last newline. */
export function planFiles(): fc.Arbitrary<string> {
  return tuple(plans(), oneOf("\n", "")).map(
    ([plan, end]) => Array.from(plan, ([pattern, label]) => `${label},${pattern}`).join("\n") + end,
  );
}

/** A plan, one of its coins, and whether that coin is heavier. */
export function forgeries(): fc.Arbitrary<[Plan, string, boolean]> {
  return tuple(plans(), int(0, 119), bool()).map(([plan, index, heavier]) => {
    return [plan, [...plan.values()][index % plan.size]!, heavier];
  });
}

/** A forgery, and the pattern that the scale then shows. */
export function observations(): fc.Arbitrary<[Plan, string, boolean, string]> {
  return forgeries().map(([plan, label, heavier]) => {
    const [pattern] = [...plan].find(([, other]) => other === label)!;
    return [plan, label, heavier, heavier ? pattern : omgekeerd(pattern)];
  });
}

/** Two equally full pans, and a coin that is as often on the left as on the right or on neither. */
export function weighings(): fc.Arbitrary<[Pan, Pan, string]> {
  const coins = tuple(oneOf(1, 2, 3, 4, 5, 13, 40), namings).map(([perPan, name]) =>
    Array.from({ length: 3 * perPan }, (_, index) => name(index)),
  );
  const asPan = (labels: string[], asSet: boolean): Pan => (asSet ? new Set(labels) : labels);
  return tuple(shuffled(coins), int(0, 119), bool(), bool()).map(([all, index, leftAsSet, rightAsSet]) => {
    const perPan = all.length / 3;
    const [left, right] = [all.slice(0, perPan), all.slice(perPan, 2 * perPan)];
    return [asPan(left, leftAsSet), asPan(right, rightAsSet), all[index % all.length]!];
  });
}
