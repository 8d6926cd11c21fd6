import { membersOf, TEXT_FORM, type MembersByClass } from "../values/members.ts";
import { classOf, isTagged, keysOf, kindOf, withKeys, type Value } from "../values/value.ts";
import type { Tolerance } from "./numbers.ts";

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
  if (rules.asText && [expected, actual].every((value) => keysOf(value).includes(TEXT_FORM)))
    return shared(
      withKeys(expected, (key) => key === TEXT_FORM),
      actual,
      [],
      false,
    );
  return shared(expected, actual, members.optional, false);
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
