import { membersOf, TEXT_FORM, THROWS, type Members, type MembersByClass } from "../values/members.ts";
import {
  classOf,
  isTagged,
  itemsOf,
  keysOf,
  kindOf,
  numberOf,
  withItems,
  withKeys,
  type Value,
} from "../values/value.ts";
import { sameButForRounding, type Tolerance } from "./numbers.ts";

/** How closely two values must agree. */
export interface Rules extends Tolerance {
  members?: MembersByClass | undefined;
  asText?: true | undefined;
}

/** A relative tolerance and nothing else, not even noise around zero. */
export const strictly = (relative: number): Rules => ({ relative, absolute: 0 });

/** The two values without what does not count between them, at their top level. */
export function fitted(expected: Value, actual: Value, rules: Rules): [expected: Value, actual: Value] {
  if (!isTagged(expected) || !isTagged(actual)) return [expected, actual];
  if (expected.t === "dict") {
    const { keys, items } = expected;
    const asObject = actual.t === "object" && keys.every((key) => typeof key !== "object");
    return [asObject ? { t: "object", keys: keys.map(String), items } : { t: "map", keys, items }, actual];
  }
  if (expected.t === "error" && actual.t === "error") {
    const name = actual.parents?.includes(expected.name) ? expected.name : actual.name;
    return shared(expected, { ...actual, name }, ["cause"], true);
  }
  const members = expected.t === "object" ? membersOf(rules.members, expected.name) : undefined;
  if (!members || classOf(actual) !== classOf(expected)) return [expected, actual];
  const isText = rules.asText && [expected, actual].every((value) => keysOf(value).includes(TEXT_FORM));
  const counted = isText ? withKeys(expected, (key) => key === TEXT_FORM) : withoutDoubtful(expected, actual, members);
  const items = keysOf(counted).map((key) => {
    const [wanted = null, own] = [at(counted, key), at(actual, key)];
    const isWorded = members.derived.includes(String(key)) && typeof wanted === "string" && typeof own === "string";
    return isWorded && sameButForRounding(wanted, own, rules) ? own : wanted;
  });
  return shared(withItems(counted, items), actual, isText ? [] : members.optional, false);
}

function at(value: Value, key: Value): Value | undefined {
  return itemsOf(value)[keysOf(value).indexOf(key)];
}

/** Where the fields already say everything, it leaves out the computed members that may rightly differ. */
function withoutDoubtful(expected: Value, actual: Value, { fields, derived, isOpen }: Members): Value {
  if (!isOpen || fields.length === 0 || !keysOf(expected).some((key) => derived.includes(String(key)))) return expected;
  // Fields that are only equal within a tolerance, or in another order, can give quite another text or angle.
  const isShaken = fields.some((key) => !isIdentical(at(expected, key), at(actual, key)));
  return withKeys(expected, (key, item) => {
    const own = at(actual, key) ?? null;
    const isStub = isTagged(own) && own.t === "opaque" && own.text === THROWS;
    const isHelper = kindOf(own) === "undefined" && classOf(item) !== undefined;
    return !derived.includes(String(key)) || !(isShaken || isStub || isHelper);
  });
}

function isIdentical(a: Value = null, b: Value = null): boolean {
  if (numberOf(a) !== undefined) return Object.is(numberOf(a), numberOf(b));
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  const same = (own: Value[], other: Value[]): boolean =>
    own.length === other.length && own.every((part, index) => isIdentical(part, other[index]));
  return same(keysOf(a), keysOf(b)) && same(itemsOf(a), itemsOf(b));
}

/** What the submission adds does not count. Neither does an optional member that it lacks, if another is left. */
export function shared(
  expected: Value,
  actual: Value,
  optional: readonly Value[],
  mayAllLack: boolean,
): [Value, Value] {
  const [wanted, found] = [keysOf(expected), keysOf(actual)];
  const needed = withKeys(
    expected,
    (key, item) => found.includes(key) || !(optional.includes(key) || kindOf(item) === "undefined"),
  );
  const isBlind = !mayAllLack && keysOf(needed).length === 0;
  return [
    isBlind ? withKeys(expected, (_, item) => kindOf(item) !== "undefined") : needed,
    withKeys(actual, (key) => wanted.includes(key)),
  ];
}
