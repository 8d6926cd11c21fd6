import { bool, fc, int, oneOf, shuffled, tuple } from "assay-judge/reference";
import { omgekeerd } from "./solution.ts";

type Plan = Map<string, string>;
type Pan = string[] | Set<string>;
type Coin = { pattern: string; label: string };
type Naming = (index: number) => string;

/** Counts A, B, AA, AB, BA, ... with any two symbols. */
function spell(index: number, symbols: string): string {
  return index < 0 ? "" : spell((index >> 1) - 1, symbols) + symbols.charAt(index % 2);
}

/**
 * Labels that contain each other, differ only in case, or look like numbers and patterns. That already shows in the
 * first three, so that a counterexample can shrink to three coins.
 */
const namings: fc.Arbitrary<Naming> = oneOf(
  (index: number) => spell(index, "AB"),
  (index: number) => spell(index, "Aa"),
  (index: number) => spell(index, "01"),
  (index: number) => `munt${index === 0 ? 1 : index + 9}`,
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

const NUMBERS = [...Array(120).keys()];

/** Each size comes with three turns for `arrange`, so that shrinking tries a small size in three orders. */
function sizes(...choices: number[]): fc.Arbitrary<[number, number]> {
  return oneOf(...choices.flatMap((size) => [0, 1, 2].map((turn): [number, number] => [size, turn])));
}

function arrange<T>(items: T[], order: number[], turn: number): T[] {
  const all = order.filter((index) => index < items.length).map((index) => items[index]!);
  return [...all.slice(turn), ...all.slice(0, turn)];
}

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

/** The coins of a plan, and one of them. About one plan in eleven has 120 coins, as many have 39, and most have under 10. */
const coinLists: fc.Arbitrary<[Coin[], Coin]> = tuple(
  oneOf(...NUMBERS),
  sizes(1, 1, 1, 2, 2, 3, 6, Infinity, Infinity, Infinity, Infinity),
  oneOf(...[2, 3, 4, 5].map(groupsOfThree)),
  namings,
  shuffled(NUMBERS),
  tuple(int(0, 3), int(0, 39), int(0, 31)),
).map(([chosen, [count, turn], groups, name, order, [splits, start, swaps]]) => {
  const first = start % groups.length;
  let patterns = [...groups.slice(first), ...groups.slice(0, first)].slice(0, count).flat();
  for (let at = 1; at <= splits; at++) patterns = splitFirst(patterns, at);
  const coins = patterns.map((pattern, index) => ({ pattern: swapPans(pattern, swaps), label: name(index) }));
  return [arrange(coins, order, turn), coins[chosen % coins.length]!];
});

const toPlan = (coins: Coin[]): Plan => new Map(coins.map(({ pattern, label }) => [pattern, label]));

/** Valid plans for 2 to 5 weighings, full and partial. No weighing has empty pans. */
export function plans(): fc.Arbitrary<Plan> {
  return coinLists.map(([coins]) => toPlan(coins));
}

/** The text of a plan's file, with or without its last newline. */
export function planFiles(): fc.Arbitrary<string> {
  return tuple(coinLists, oneOf("\n", "")).map(
    ([[coins], end]) => coins.map(({ pattern, label }) => `${label},${pattern}`).join("\n") + end,
  );
}

/** A plan, one of its coins, whether that coin is heavier, and the pattern that the scale then shows. */
export function observations(): fc.Arbitrary<[Plan, string, boolean, string]> {
  return tuple(coinLists, bool()).map(([[coins, { pattern, label }], heavier]) => {
    return [toPlan(coins), label, heavier, heavier ? pattern : omgekeerd(pattern)];
  });
}

/** An observation without its pattern. */
export function forgeries(): fc.Arbitrary<[Plan, string, boolean]> {
  return observations().map(([plan, label, heavier]) => [plan, label, heavier]);
}

/** Two equally full pans, and a coin that is as often on the left as on the right or on neither. */
export function weighings(): fc.Arbitrary<[Pan, Pan, string]> {
  const parts = tuple(oneOf(...NUMBERS), sizes(1, 2, 3, 4, 5, 13, 40), namings, shuffled(NUMBERS), bool(), bool());
  return parts.map(([chosen, [perPan, turn], name, order, ...asSet]) => {
    const all = arrange(NUMBERS.slice(0, 3 * perPan).map(name), order, turn);
    const pan = (side: 0 | 1): Pan => {
      const labels = all.slice(side * perPan, (side + 1) * perPan);
      return asSet[side] ? new Set(labels) : labels;
    };
    return [pan(0), pan(1), name(chosen % all.length)];
  });
}
