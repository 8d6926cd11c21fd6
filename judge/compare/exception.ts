import type { Thrown } from "../model/outcome.ts";
import type { ExpectedException, Options } from "../model/plan.ts";
import type { Value } from "../values/value.ts";
import { equal } from "./equal.ts";
import { shared, type Rules } from "./fit.ts";

const NO_FIELDS: Value = { t: "object", keys: [], items: [] };

/** A subclass that sets no name of its own still goes by its class. */
export function nameOf({ name, className }: Thrown): string | undefined {
  return name === "Error" && className && className !== "Object" ? className : name;
}

export function overflowsStack({ name, message }: Thrown): boolean {
  return name === "RangeError" && message === "Maximum call stack size exceeded";
}

export function recursTooDeep(thrown: Thrown): boolean {
  return overflowsStack(thrown) && !thrown.isShallow;
}

/** Whether a step, or one method, called another that the submission does not have. */
export function lacksMethod({ name, message, frames, isAccident }: Thrown): boolean {
  if (name !== "TypeError" || !isAccident) return false;
  const text = message.slice(0, 1000);
  return frames.length === 0
    ? / is not a (function|constructor)| has no method /.test(text)
    : /^this\.\S+ is not a function/.test(text);
}

/** A slip that may have the name of the expected exception, but never is it, unless the spec spells it out. */
export function isSlip(expected: ExpectedException, thrown: Thrown): boolean {
  if (expected.message === thrown.message) return false;
  return overflowsStack(thrown) || (lacksMethod(thrown) && !expected.lacksMethod);
}

export function sameException(
  expected: ExpectedException,
  thrown: Thrown,
  mode: Options["exceptions"],
  rules: Rules,
): boolean {
  if (thrown.stray || isSlip(expected, thrown)) return false;
  const sameMessage = mode === "class" || expected.message === undefined || expected.message === thrown.message;
  const isRight = mode ? isInstance(expected, thrown) && sameMessage : isAlike(expected, thrown, sameMessage);
  return isRight && equal(...fieldsOf(expected, thrown), rules);
}

/** The fields that count, of both. */
export function fieldsOf({ fields = NO_FIELDS }: ExpectedException, thrown: Thrown): [Value, Value] {
  return shared(fields, thrown.fields ?? NO_FIELDS, ["cause"], true);
}

/** A subclass counts as its parent. What the language itself raised is no answer to a plain `Error`, though. */
export function isInstance({ name }: ExpectedException, { sort, classes = [], isAccident }: Thrown): boolean {
  return sort === undefined && (name === undefined || (isAccident ? classes[0] === name : classes.includes(name)));
}

function isAlike(expected: ExpectedException, thrown: Thrown, sameMessage: boolean): boolean {
  if (expected.name === undefined) return sameMessage;
  if (thrown.name !== undefined)
    return sameMessage && ([thrown.name, thrown.className].includes(expected.name) || isInstance(expected, thrown));
  // A string has no name, unless it starts with one.
  if (expected.message === undefined) return thrown.message.split(":")[0] === expected.name;
  return sameMessage || thrown.message === `${expected.name}: ${expected.message}`;
}

/** A thrown string counts with its quotes, and only an object that is no `Error` goes by its `name`. */
export function sameByClass(expected: ExpectedException, { sort, name, className, message, stray }: Thrown): boolean {
  const found =
    sort === "string"
      ? { name: "String", message: JSON.stringify(message) }
      : { name: sort === "object" ? name : className, message };
  return (
    !stray &&
    sort !== "falsy" &&
    (expected.name ?? found.name) === found.name &&
    (expected.message ?? found.message) === found.message
  );
}
