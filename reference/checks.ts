import { requireRange } from "./arguments.ts";

/** `true` accepts. Anything else rejects, and a text is the reason that the student reads. */
export type Verdict = boolean | string | { en: string; nl: string };

export type Check = (actual: unknown, expected: unknown) => Verdict;

/** The chance that one call of `proportion` rejects an honest estimate is below this. */
const FALSE_ALARM = 1e-9;

/** A share that was added up trial by trial is off by a little. */
const ROUNDING = 1e-10;

/** A number; both bounds are included. */
export function between(min: number, max: number): Check {
  requireRange("between", min, max);
  return (actual) => {
    if (typeof actual === "number" && actual >= min && actual <= max) return true;
    return { en: `Expected a number from ${min} to ${max}.`, nl: `Een getal van ${min} tot en met ${max} verwacht.` };
  };
}

/** A number that is at most `margin` from the expected one. */
export function within(margin: number): Check {
  if (!(margin >= 0)) throw new RangeError(`within needs a margin of 0 or more, but got ${margin}`);
  return (actual, expected) => {
    if (typeof expected !== "number") throw new TypeError("within needs an expected value that is a number");
    if (actual === expected || Object.is(actual, expected)) return true;
    // 1.1 - 1 is a little over 0.1 in floating point.
    const rounding = Number.isFinite(expected) ? 2 * Number.EPSILON * (Math.abs(expected) + margin) : 0;
    if (typeof actual === "number" && Math.abs(actual - expected) <= margin + rounding) return true;
    return {
      en: `Expected a number that differs at most ${margin} from ${expected}.`,
      nl: `Een getal verwacht dat hoogstens ${margin} van ${expected} verschilt.`,
    };
  };
}

/** A string in which the pattern is found. */
export function matches(pattern: RegExp): Check {
  if (!(pattern instanceof RegExp)) throw new TypeError("matches needs a regular expression, such as /^a+$/");
  return (actual) => {
    // Unlike `test`, `search` remembers no position between calls.
    if (typeof actual === "string" && actual.search(pattern) >= 0) return true;
    return { en: `Expected a string that matches ${pattern}.`, nl: `Een string verwacht die past op ${pattern}.` };
  };
}

/** The share of successes in `samples` independent trials that each succeed with this chance. */
export function proportion(chance: number, samples: number): Check {
  if (!(chance >= 0 && chance <= 1)) throw new RangeError(`proportion needs a chance from 0 to 1, but got ${chance}`);
  if (!Number.isInteger(samples) || samples < 1) {
    throw new RangeError(`proportion needs a number of samples from 1, but got ${samples}`);
  }
  const [low, high] = [plausibleEdge(chance, samples, 0), plausibleEdge(chance, samples, 1)];
  const [exact, from, to] = [chance, low, high].map((share) => Number(share.toPrecision(4)));
  return (actual) => {
    if (typeof actual === "number" && actual >= low - ROUNDING && actual <= high + ROUNDING) return true;
    return {
      en: `The exact value is ${exact}, so an estimate from ${samples} samples lies between ${from} and ${to}.`,
      nl: `De exacte waarde is ${exact}, dus een schatting uit ${samples} trekkingen ligt tussen ${from} en ${to}.`,
    };
  };
}

/**
 * The last plausible share on the way from `chance` to `end`. By Chernoff's bound, a share of q or beyond has a
 * probability of at most exp(-samples * divergence(q, chance)). Unlike a normal approximation, that holds for rare events.
 */
function plausibleEdge(chance: number, samples: number, end: 0 | 1): number {
  const term = (q: number, p: number): number => (q === 0 ? 0 : q * Math.log(q / p));
  const plausible = (share: number): boolean =>
    samples * (term(share, chance) + term(1 - share, 1 - chance)) <= Math.log(2 / FALSE_ALARM);
  if (plausible(end)) return end;
  let [inside, outside]: [number, number] = [chance, end];
  for (let step = 0; step < 60; step++) {
    const middle = (inside + outside) / 2;
    if (plausible(middle)) inside = middle;
    else outside = middle;
  }
  return inside;
}
