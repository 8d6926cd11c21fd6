import { clip } from "../base/text.ts";
import { equal } from "../compare/equal.ts";
import { fieldsOf, isInstance, isSlip, lacksMethod } from "../compare/exception.ts";
import { resultOf, rulesOf, type ChannelVerdict, type Standard } from "../compare/step.ts";
import type { Words } from "../messages/feedback.ts";
import type { Code } from "../model/code.ts";
import type { Outcome } from "../model/outcome.ts";
import type { ExpectedException } from "../model/plan.ts";
import type { Message } from "../model/result.ts";
import { kindOf } from "../values/value.ts";
import { subtleDifference } from "./text-rules.ts";
import { ERROR_PATH, explainValue } from "./value-rules.ts";

/** Why the result of a call is wrong. */
export function explainResult(
  standard: Standard,
  outcome: Outcome,
  { flaw }: ChannelVerdict,
  code: Code | undefined,
  words: Words,
): Message | undefined {
  const { expected, options } = standard;
  const { ending, stdout } = outcome;
  if (ending.kind !== "returned" || expected.value === undefined) return undefined;
  if (flaw)
    return { text: { promise: words.isPromise, "no promise": words.isNoPromise, copy: words.returnsCopy }[flaw] };
  if (expected.pattern?.is === "nothing") return { text: words.unwantedValue };
  const [actual, rules] = [resultOf(expected, outcome), rulesOf(standard)];
  if (expected.pattern && kindOf(actual) === "number" && equal(expected.value, actual, rules))
    return { text: words.wholeOrReal };
  const wrong = { expected: expected.value, actual, stdout, rules, anyOrder: options.anyOrder };
  if (!expected.inPlace)
    return explainValue(
      { ...wrong, isReturned: code?.call !== undefined && !["Array", "Map", "String"].includes(ending.receiver ?? "") },
      words,
    );
  if (outcome.arguments?.every(({ before, after }) => JSON.stringify(before) === JSON.stringify(after)))
    return { text: equal(expected.value, ending.value, rules) ? words.returnsInstead : words.leavesArgument };
  return explainValue({ ...wrong, path: nameOfChanged(standard, code) }, words);
}

/** The source of what a call has to change in place. */
export function changedArguments({ expected: { inPlace = [] } }: Standard, code: Code | undefined): string {
  const names = inPlace.map((index) => code?.watched[index] ?? "").join(", ");
  return inPlace.length > 1 ? `[${names}]` : names;
}

/** A path that starts with a bracket is one into the result. */
function nameOfChanged(standard: Standard, code: Code | undefined): string {
  const source = clip(changedArguments(standard, code), 30);
  return source.startsWith("[") ? `(${source})` : source;
}

/** Why a step did not throw what it had to. */
export function explainException(standard: Standard, { ending }: Outcome, words: Words): Message | undefined {
  const expected: ExpectedException = standard.expected.exception ?? {};
  if (ending.kind !== "threw")
    return ending.kind === "returned" && kindOf(ending.value) === "error" ? { text: words.returnsError } : undefined;
  const { error } = ending;
  const mode = standard.options.exceptions;
  if (!standard.expected.exception || error.stray) return undefined;
  if (isSlip(expected, error)) return lacksMethod(error) ? { text: words.lacksMethod } : undefined;
  const sameMessage = mode === "class" || (expected.message ?? error.message) === error.message;
  if (error.sort === "string" && error.message === expected.message) return { text: words.thrownString };
  if (mode && !isInstance(expected, error)) return { text: words.otherClass(expected.name ?? "Error") };
  if (!sameMessage) return subtleDifference(expected.message ?? "", error.message, words);
  const [wanted, actual] = fieldsOf(expected, error);
  const rules = rulesOf(standard);
  if (equal(wanted, actual, rules)) return undefined;
  return explainValue({ expected: wanted, actual, stdout: "", rules, anyOrder: false, path: ERROR_PATH }, words);
}
