import { LANGUAGES, type Localised } from "../../base/language.ts";
import type { CheckAnswer } from "../../compare/step.ts";
import type { Formula } from "../../model/plan.ts";
import { decode } from "../../values/decode.ts";
import { itemsOf, keysOf, kindOf, type Value } from "../../values/value.ts";
import type { Service } from "./formulas.ts";
import { valuesOf } from "./given.ts";

interface Checking {
  formula: Formula;
  given: Record<string, string>;
  actual: Value;
  expected: Value | undefined;
}

/** Calls an exercise's `check` on encoded values. A check that breaks is a fault, never a verdict. */
export const applyCheck: Service<Checking, CheckAnswer> = (evaluator, { formula, given, actual, expected }) =>
  evaluator.guard(formula.line, "the check", () => {
    const check = evaluator.evaluate(formula, valuesOf(given));
    if (typeof check !== "function") throw new Error("it is not a function; write it as (actual, expected) => ...");
    const ask = (value: Value): CheckAnswer =>
      toAnswer(check(decode(value), expected === undefined ? undefined : decode(expected)));
    try {
      return ask(actual);
    } catch (error) {
      // A check need not foresee a result of a wholly different shape, if it works on the right one.
      if (expected !== undefined && !hasShapeOf(expected, actual) && ask(expected) === true) return false;
      throw error;
    }
  });

function toAnswer(answer: unknown): CheckAnswer {
  const isLocalised =
    typeof answer === "object" &&
    answer !== null &&
    LANGUAGES.some((language) => typeof Reflect.get(answer, language) === "string");
  if (typeof answer === "boolean" || typeof answer === "string") return answer;
  if (isLocalised) return JSON.parse(JSON.stringify(answer, [...LANGUAGES])) as Localised;
  throw new Error(
    `it must return true, false or a reason, but returned ${answer instanceof Promise ? "a promise" : String(answer)}`,
  );
}

function hasShapeOf(expected: Value, actual: Value): boolean {
  if (kindOf(expected) !== kindOf(actual)) return false;
  const [items, actualItems] = [itemsOf(expected), itemsOf(actual)];
  if (kindOf(expected) === "object")
    return keysOf(expected).every(
      (key, index) =>
        keysOf(actual).includes(key) &&
        hasShapeOf(items[index] ?? null, actualItems[keysOf(actual).indexOf(key)] ?? null),
    );
  return (
    items.length === actualItems.length && items.every((item, index) => hasShapeOf(item, actualItems[index] ?? null))
  );
}
