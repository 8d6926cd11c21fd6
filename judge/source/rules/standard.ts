import { builtin } from "globals/globals.json";

const PROTOTYPES = "Object Array String Number Boolean BigInt Function Map Set WeakMap RegExp Date Promise".split(" ");
/** Those that Node 20 lacks, so that a plan is the same on every version. */
const NEWER = "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom".split(" ");

let members: Set<string> | undefined;

/** The names of what arrays, strings, maps and the like inherit. */
export function standardMembers(): ReadonlySet<string> {
  const namesOf = (name: string): string[] =>
    Object.getOwnPropertyNames((Reflect.get(globalThis, name) as { prototype: object }).prototype);
  return (members ??= new Set([...PROTOTYPES.flatMap(namesOf), ...NEWER]));
}

export function isStandardClass(name: string): boolean {
  return Object.hasOwn(builtin, name) || /^Readonly(Array|Map|Set)$/.test(name);
}

/** They change what they are called on. */
export const MUTATORS: ReadonlySet<string> = new Set(
  "push pop shift unshift splice sort reverse fill copyWithin set add delete clear setDate setMonth setFullYear setHours setMinutes setSeconds setMilliseconds setTime setUTCDate setUTCMonth setUTCFullYear setUTCHours".split(
    " ",
  ),
);

/** They give a new array. */
export const COPIERS: ReadonlySet<string> = new Set(
  "slice concat map filter flat flatMap split match toSorted toReversed toSpliced with from of keys values entries".split(
    " ",
  ),
);

/** They call the function that they are given, before they return. */
export const ITERATORS: ReadonlySet<string> = new Set(
  "map flatMap forEach filter reduce reduceRight some every find findIndex findLast findLastIndex from".split(" "),
);
