import { arithmetic } from "./arithmetic.ts";
import { filled, type Containers } from "./containers.ts";
import {
  describe,
  entriesOf,
  equal,
  findKey,
  integer,
  isDict,
  isList,
  isNone,
  isNumeric,
  isSet,
  isSubset,
  iterate,
  numeric,
  order,
  raise,
  truthy,
  viaMethod,
} from "./values.ts";

export interface Operators {
  binary(operator: string, a: unknown, b: unknown, integers?: boolean): unknown;
  /** `a += b` and the like, which change a list, a set or a dict in place. */
  update(operator: string, a: unknown, b: unknown, integers?: boolean): unknown;
  unary(operator: string, value: unknown): unknown;
  /** A chain of comparisons. Operands after the second are functions, because Python may never evaluate them. */
  compare(first: unknown, operator: string, second: unknown, ...rest: unknown[]): boolean;
  and(left: unknown, right: () => unknown): unknown;
  or(left: unknown, right: () => unknown): unknown;
}

export function operators({ list, set, dict }: Containers): Operators {
  function binary(operator: string, a: unknown, b: unknown, integers = false): unknown {
    if (isNumeric(a) && isNumeric(b)) {
      const result = arithmetic(operator, a, b, integers);
      return typeof a === "boolean" && typeof b === "boolean" && "&|^".includes(operator) ? Boolean(result) : result;
    }
    if (operator === "+" && typeof a === "string" && typeof b === "string") return a + b;
    if (operator === "+" && isList(a) && isList(b)) return list([...a, ...b]);
    if (operator === "*" && (isNumeric(a) || isNumeric(b))) {
      const [sequence, count] = isNumeric(a) ? [b, a] : [a, b];
      const length = Math.max(0, integer(count));
      if (typeof sequence === "string") return sequence.repeat(length);
      if (isList(sequence)) return list(Array.from({ length }, () => [...sequence]).flat());
    }
    if (isSet(a) && isSet(b) && ["|", "&", "-", "^"].includes(operator)) return set(combined(operator, a, b));
    if (operator === "|" && isDict(a) && isDict(b)) return dict([...entriesOf(a), ...entriesOf(b)]);
    return raise("TypeError", `cannot apply ${operator} to ${describe(a)} and ${describe(b)}`);
  }

  return {
    binary,
    update(operator, a, b, integers) {
      if (isDict(a) && operator === "|") return filled(a, b);
      const result = binary(operator, a, isList(a) && operator === "+" ? list(b) : b, integers);
      return Array.isArray(a) || isSet(a) ? refill(a, result as Iterable<unknown>) : result;
    },
    unary(operator, value) {
      if (operator === "~") return arithmetic("-", -1, value);
      return operator === "-" ? -numeric(value) : numeric(value);
    },
    compare(first, operator, second, ...rest) {
      let [holds, left] = [comparison(operator, first, second), second];
      for (let at = 0; holds && at < rest.length; at += 2) {
        const right = (rest[at + 1] as () => unknown)();
        [holds, left] = [comparison(String(rest[at]), left, right), right];
      }
      return holds;
    },
    and: (left, right) => (truthy(left) ? right() : left),
    or: (left, right) => (truthy(left) ? left : right()),
  };
}

export function refill(container: unknown[] | Set<unknown>, items: Iterable<unknown>): unknown {
  const all = [...items];
  if (isSet(container)) {
    container.clear();
    for (const item of all) container.add(item);
  } else {
    container.length = 0;
    all.forEach((item, index) => (container[index] = item));
  }
  return container;
}

export function combined(operator: string, a: Set<unknown>, b: Set<unknown>): unknown[] {
  if (operator === "|") return [...a, ...combined("-", b, a)];
  if (operator === "^") return [...combined("-", a, b), ...combined("-", b, a)];
  return [...a].filter((item) => (findKey(b, item) !== undefined) === (operator === "&"));
}

function contains(container: unknown, item: unknown): boolean {
  if (typeof container === "string") {
    if (typeof item === "string") return container.includes(item);
    raise("TypeError", `cannot look for ${describe(item)} in a string`);
  }
  if (isSet(container) || isDict(container)) return findKey(container, item) !== undefined;
  const own = isList(container) ? undefined : viaMethod(container, ["has", "includes", "contains"], item);
  if (own) return Boolean(own.result);
  for (const candidate of iterate(container)) if (equal(candidate, item)) return true;
  return false;
}

function comparison(operator: string, a: unknown, b: unknown): boolean {
  if (operator === "==" || operator === "!=") return equal(a, b) === (operator === "==");
  if (operator === "in" || operator === "not in") return contains(b, a) === (operator === "in");
  if (operator === "is" || operator === "is not") return (a === b || (isNone(a) && isNone(b))) === (operator === "is");
  if (operator.startsWith(">")) return comparison(operator.replace(">", "<"), b, a);
  if (isSet(a) && isSet(b)) return isSubset(a, b) && (operator === "<=" || a.size < b.size);
  return operator === "<" ? order(a, b) < 0 : order(a, b) <= 0;
}
