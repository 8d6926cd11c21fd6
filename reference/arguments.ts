import * as fc from "fast-check";

/** Wherever a generator is asked for, a plain value stands for itself. */
export type Source<T> = fc.Arbitrary<T> | T;

export type Generated<S> = S extends fc.Arbitrary<infer T> ? T : S;

/** Not `instanceof`: a course may bring its own copy of fast-check. */
export function isArbitrary<T>(source: Source<T>): source is fc.Arbitrary<T> {
  return typeof (source as Partial<fc.Arbitrary<T>> | null | undefined)?.canShrinkWithoutContext === "function";
}

export function toArbitrary<T>(source: Source<T>): fc.Arbitrary<T> {
  return isArbitrary(source) ? source : fc.constant(source);
}

export function requireRange(name: string, min: number, max: number): void {
  if (typeof min !== "number" || typeof max !== "number" || !(min <= max)) {
    throw new RangeError(`${name} needs a minimum and a maximum, in that order, but got ${min} and ${max}`);
  }
}

/** Without `size`, fast-check stays far below a large maximum. */
export function lengths(name: string, min: number, max = min + 10): Required<Pick<fc.ArrayConstraints, LengthKey>> {
  requireRange(name, min, max);
  if (!Number.isInteger(min) || !Number.isInteger(max) || min < 0) {
    throw new RangeError(`${name} needs lengths that are whole numbers from 0, but got ${min} and ${max}`);
  }
  return { minLength: min, maxLength: max, size: "max" };
}

type LengthKey = "minLength" | "maxLength" | "size";
