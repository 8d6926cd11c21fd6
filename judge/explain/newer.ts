import { missingFeatures, NODE_NAME } from "../compile/libraries.ts";
import type { Words } from "../messages/feedback.ts";
import type { Thrown } from "../model/outcome.ts";

/** V8 quotes the expression that failed. */
const LACKING = /^(.*?) is not (?:a function|a constructor|defined)\b/;
const MAKES_ITERATOR = /\.(keys|values|entries|matchAll)\(\.\.\.\)$/;

/** For an error that comes from using a part of the language that this version of Node lacks. */
export function explainNewerFeature({ name, message, frames }: Thrown, words: Words): string | undefined {
  const used = LACKING.exec(message.slice(0, 1000))?.[1];
  if (used === undefined || frames.length === 0 || (name !== "TypeError" && name !== "ReferenceError"))
    return undefined;
  const missing = missingFeatures();
  if (missing.includes(used)) return words.newerFeature(used, NODE_NAME);
  const dot = used.lastIndexOf(".");
  // Iterators share their methods' names with arrays, where the cause is nearly always another.
  const fits = (path: string): boolean => !path.startsWith("Iterator.") || MAKES_ITERATOR.test(used.slice(0, dot));
  const method =
    dot < 0 ? undefined : missing.find((path) => path.endsWith(`.prototype${used.slice(dot)}`) && fits(path));
  return method && words.perhapsNewer(method, NODE_NAME);
}
