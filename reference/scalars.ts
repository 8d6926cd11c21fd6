import * as fc from "fast-check";
import { type Generated, isArbitrary, lengths, requireRange, toArbitrary } from "./arguments.ts";
import { Choice } from "./choice.ts";

const LETTERS = "abcdefghijklmnopqrstuvwxyz";
// Spaces and lower case weigh more, so that a text has words.
const PROSE = `${LETTERS.repeat(3)}${LETTERS.toUpperCase()}0123456789${" ".repeat(20)}.,;:!?'"()-`;

/** A whole number; both bounds are included. */
export function int(min: number, max: number): fc.Arbitrary<number> {
  requireRange("int", min, max);
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max)) {
    throw new RangeError(`int needs whole numbers, but got ${min} and ${max}`);
  }
  return fc.integer({ min, max });
}

/** A number with few decimals, spread evenly: `fc.double` mostly gives tiny ones that nobody can read. */
export function float(min: number, max: number, decimals = 2): fc.Arbitrary<number> {
  requireRange("float", min, max);
  const scale = 10 ** decimals;
  const nearest = (bound: number): number => Math.round(bound * scale);
  const low = nearest(min) + (nearest(min) / scale < min ? 1 : 0);
  const high = nearest(max) - (nearest(max) / scale > max ? 1 : 0);
  if (!Number.isInteger(scale) || !Number.isSafeInteger(low) || !Number.isSafeInteger(high) || low > high) {
    throw new RangeError(`float cannot give numbers from ${min} to ${max} with ${decimals} decimals`);
  }
  return fc.integer({ min: low, max: high }).map((units) => units / scale);
}

export function bool(): fc.Arbitrary<boolean> {
  return fc.boolean();
}

/** One of the values or generators, each as often; shrinks towards the first. */
export function oneOf<const T extends unknown[]>(...choices: T): fc.Arbitrary<Generated<T[number]>> {
  if (choices.length === 0) throw new RangeError("oneOf needs at least one choice");
  const chosen = choices.some(isArbitrary)
    ? fc.oneof({ withCrossShrink: true }, ...choices.map(toArbitrary))
    : new Choice(choices);
  return chosen as fc.Arbitrary<Generated<T[number]>>;
}

/** Lower-case letters. */
export function word(min = 1, max = min + 7): fc.Arbitrary<string> {
  return fc.string({ unit: fc.constantFrom(...LETTERS), ...lengths("word", min, max) });
}

/** One line of letters, digits, spaces and punctuation, or a string over the given characters. */
export function text(min = 0, max = min + 30, characters = PROSE): fc.Arbitrary<string> {
  if (characters === "") throw new RangeError("text needs at least one character to choose from");
  return fc.string({ unit: fc.constantFrom(...characters), ...lengths("text", min, max) });
}

/** Source code, such as a callback. It reaches the submission as code, also from inside a list or an object. */
export function code(source: string): Record<symbol, string> {
  return { [Symbol.for("assay.code")]: source };
}
