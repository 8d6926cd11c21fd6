import { format } from "node:util";
import { canonical } from "../compare/canonical.ts";
import { matchingOf, sameMembers } from "../compare/equal.ts";
import type { Words } from "../messages/feedback.ts";
import type { Message } from "../model/result.ts";
import { decode } from "../values/decode.ts";
import { showInline } from "../values/print.ts";
import { contains, isCut, isTagged, itemsOf, keysOf, kindOf, type Value } from "../values/value.ts";
import { classOf, firstDifference, ROOT_PATH, sameKind, type Difference } from "./difference.ts";
import { subtleDifference } from "./text-rules.ts";

export interface WrongValue {
  expected: Value;
  actual: Value;
  stdout: string;
  tolerance: number;
  anyOrder: boolean;
}

/** A rule gives a diagnosis when it is sure, and otherwise nothing. The first one that speaks is shown. */
type Rule<Evidence> = (evidence: Evidence, words: Words) => Message | string | false | undefined;

const isPromise = (value: Value): boolean => isTagged(value) && value.t === "opaque" && value.text === "Promise";

const ABOUT_THE_WHOLE: Rule<WrongValue>[] = [
  function printsTheAnswer({ expected, actual, stdout }, words) {
    if (kindOf(actual) !== "undefined" || stdout === "") return undefined;
    const forms = [format(decode(expected)), showInline(expected, 10_000)].filter(Boolean);
    return forms.some((form) => `\n${stdout.trimEnd()}`.endsWith(`\n${form}`)) && words.printsAnswer;
  },
  function returnsNothing({ expected, actual }, words) {
    return (
      kindOf(actual) === "undefined" &&
      `${words.returnsNothing} ${wrongKind({ path: ROOT_PATH, expected, actual }, words)}`
    );
  },
  function holdsPromises({ actual }, words) {
    return contains(actual, isPromise) && words.promises;
  },
  function isTooLarge({ actual }, words) {
    return isCut(actual) && words.tooBig;
  },
  function hasOtherMembers({ expected, actual, anyOrder, tolerance }, words) {
    return (
      anyOrder &&
      Array.isArray(expected) &&
      Array.isArray(actual) &&
      leftovers(ROOT_PATH, expected, actual, tolerance, words.lacks, words.surplus, words)
    );
  },
];

const ABOUT_THE_DIFFERENCE: Rule<Difference>[] = [
  function throwsWhenRead({ path, actual }, words) {
    return isTagged(actual) && actual.t === "opaque" && actual.text.includes("throws") && words.unreadable(path);
  },
  function hasAnotherType(difference, words) {
    return !sameKind(difference.expected, difference.actual) && wrongKind(difference, words);
  },
  function differsSubtly({ path, expected, actual }, words) {
    const message =
      typeof expected === "string" && typeof actual === "string" && subtleDifference(expected, actual, words);
    return message && (path === ROOT_PATH ? message : { ...message, text: `\`${path}\`: ${message.text}` });
  },
  function isReordered({ path, expected, actual, tolerance }, words) {
    return Array.isArray(expected) && sameMembers(expected, itemsOf(actual), tolerance) && words.wrongOrder(path);
  },
  function holdsAMemberTwice({ path, expected, actual }, words) {
    if (kindOf(actual) !== "set" || repeated(itemsOf(expected)) !== undefined) return undefined;
    const member = repeated(itemsOf(actual));
    return member !== undefined && words.duplicate(path, showInline(member));
  },
  function hasOtherMembers({ path, expected, actual, tolerance }, words) {
    return (
      kindOf(expected) === "set" &&
      leftovers(path, itemsOf(expected), itemsOf(actual), tolerance, words.lacks, words.surplus, words)
    );
  },
  function hasOtherKeys({ path, expected, actual, tolerance }, words) {
    return leftovers(path, keysOf(expected), keysOf(actual), tolerance, words.lacksKeys, words.surplusKeys, words);
  },
  function hasAnotherLength({ path, expected, actual }, words) {
    const [wanted, found] = [itemsOf(expected).length, itemsOf(actual).length];
    return wanted !== found && words.wrongLength(path, wanted, found);
  },
  function differsDeepInside({ path, expected, actual }, words) {
    return path !== ROOT_PATH && words.differsAt(path, showInline(expected), showInline(actual));
  },
];

export function explainValue(wrong: WrongValue, words: Words): Message | undefined {
  return (
    consult(ABOUT_THE_WHOLE, wrong, words) ??
    consult(ABOUT_THE_DIFFERENCE, firstDifference(wrong.expected, wrong.actual, wrong.tolerance), words)
  );
}

function consult<Evidence>(rules: Rule<Evidence>[], evidence: Evidence, words: Words): Message | undefined {
  for (const rule of rules) {
    const said = rule(evidence, words);
    if (said) return typeof said === "string" ? { text: said } : said;
  }
  return undefined;
}

function wrongKind({ path, expected, actual }: Omit<Difference, "tolerance">, words: Words): string {
  const name = (value: Value): string => {
    const className = classOf(value);
    return className ? words.instanceOf(className) : words.kinds[kindOf(value)];
  };
  return words.wrongKind(path, name(expected), name(actual));
}

function repeated(members: Value[]): Value | undefined {
  const seen = new Set<string>();
  return members.find((member) => seen.size === seen.add(canonical(member)).size);
}

const MAX_LISTED = 5;

function leftovers(
  path: string,
  expected: Value[],
  actual: Value[],
  tolerance: number,
  lacks: Words["lacks"],
  surplus: Words["surplus"],
  words: Words,
): string {
  const { missing = [], extra = [] } = matchingOf(expected, actual, tolerance).leftovers() ?? {};
  const list = (members: Value[]): string => {
    const first = members
      .slice(0, MAX_LISTED)
      .map((member) => `\`${showInline(member)}\``)
      .join(", ");
    return members.length > MAX_LISTED ? words.andMore(first, members.length - MAX_LISTED) : first;
  };
  return [missing.length > 0 && lacks(path, list(missing)), extra.length > 0 && surplus(path, list(extra))]
    .filter(Boolean)
    .join(" ");
}
