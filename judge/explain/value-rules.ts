import { format } from "node:util";
import { canonical } from "../compare/canonical.ts";
import { matchingOf, sameMembers } from "../compare/equal.ts";
import type { Rules } from "../compare/fit.ts";
import type { Words } from "../messages/feedback.ts";
import type { Message } from "../model/result.ts";
import { decode } from "../values/decode.ts";
import { membersOf } from "../values/members.ts";
import { showInline } from "../values/print.ts";
import { classOf, contains, isCut, isTagged, itemsOf, keysOf, kindOf, type Value } from "../values/value.ts";
import { firstDifference, ROOT_PATH, sameKind, sharedEnds, type Difference } from "./difference.ts";
import { subtleDifference } from "./text-rules.ts";

export interface WrongValue {
  expected: Value;
  actual: Value;
  stdout: string;
  rules: Rules;
  anyOrder: boolean;
  /** False for what was read from a result, and not returned by the submission. */
  isReturned?: boolean;
  /** What to call the value, if it is not the result. */
  path?: string;
}

/** A rule gives a diagnosis when it is sure, and otherwise nothing. The first one that speaks is shown. */
type Rule<Evidence> = (evidence: Evidence, words: Words) => Message | string | false | undefined;

export const ERROR_PATH = "error";

const isPromise = (value: Value): boolean => isTagged(value) && value.t === "opaque" && value.text === "Promise";

const ABOUT_THE_WHOLE: Rule<WrongValue>[] = [
  function printsTheAnswer({ expected, actual, stdout }, words) {
    if (kindOf(actual) !== "undefined" || stdout === "") return undefined;
    const forms = [format(decode(expected)), showInline(expected, 10_000)].filter(Boolean);
    return forms.some((form) => `\n${stdout.trimEnd()}`.endsWith(`\n${form}`)) && words.printsAnswer;
  },
  function returnsNothing({ expected, actual, isReturned }, words) {
    return (
      isReturned &&
      kindOf(actual) === "undefined" &&
      `${wrongKind({ path: ROOT_PATH, expected, actual }, words)} ${words.returnsNothing}`
    );
  },
  function holdsPromises({ actual }, words) {
    return contains(actual, isPromise) && words.promises;
  },
  function isTooLarge({ actual }, words) {
    return isCut(actual) && words.tooBig;
  },
  function hasOtherMembers({ expected, actual, anyOrder, rules, path = ROOT_PATH }, words) {
    return (
      anyOrder &&
      Array.isArray(expected) &&
      Array.isArray(actual) &&
      leftovers(path, expected, actual, rules, words.lacks, words.surplus, words)
    );
  },
];

const ABOUT_THE_DIFFERENCE: Rule<Difference>[] = [
  function throwsWhenRead({ path, actual }, words) {
    return (
      isTagged(actual) &&
      actual.t === "opaque" &&
      actual.text.includes("throws") &&
      words.unreadable(subjectOf(path, words))
    );
  },
  function hasAnotherType(difference, words) {
    return !sameKind(difference.expected, difference.actual) && wrongKind(difference, words);
  },
  function differsSubtly({ path, expected, actual }, words) {
    const message =
      typeof expected === "string" && typeof actual === "string" && subtleDifference(expected, actual, words);
    return (
      message && (path === ROOT_PATH ? message : { ...message, text: `${subjectOf(path, words)}: ${message.text}` })
    );
  },
  function isReordered({ path, expected, actual, rules }, words) {
    return (
      Array.isArray(expected) &&
      sameMembers(expected, itemsOf(actual), rules) &&
      words.wrongOrder(subjectOf(path, words))
    );
  },
  function holdsAMemberTwice({ path, expected, actual }, words) {
    if (kindOf(actual) !== "set" || repeated(itemsOf(expected)) !== undefined) return undefined;
    const member = repeated(itemsOf(actual));
    return member !== undefined && words.duplicate(subjectOf(path, words), showInline(member));
  },
  function hasOtherMembers({ path, expected, actual, rules }, words) {
    return (
      kindOf(expected) === "set" &&
      leftovers(path, itemsOf(expected), itemsOf(actual), rules, words.lacks, words.surplus, words)
    );
  },
  function lacksMembers({ path, expected, actual, rules }, words) {
    const hasMembers =
      membersOf(rules.members, classOf(expected)) !== undefined || kindOf(expected) === "error" || path === ERROR_PATH;
    const lacking = hasMembers ? keysOf(expected).filter((key) => !keysOf(actual).includes(key)) : [];
    return (
      lacking.length > 0 &&
      words.lacksMembers(
        subjectOf(path, words),
        lacking
          .slice(0, MAX_LISTED)
          .map((key) => `\`${String(key)}\``)
          .join(", "),
      )
    );
  },
  function hasOtherKeys({ path, expected, actual, rules }, words) {
    return leftovers(path, keysOf(expected), keysOf(actual), rules, words.lacksKeys, words.surplusKeys, words);
  },
  function lacksOrAddsAStretch({ path, expected, actual, rules }, words) {
    if (!Array.isArray(expected) || !Array.isArray(actual) || expected.length === actual.length) return undefined;
    const [start, end] = sharedEnds(expected, actual, rules);
    const [longer, say] = expected.length > actual.length ? [expected, words.lacksAt] : [actual, words.surplusAt];
    const isOneStretch = start + end > 0 && start + end === Math.min(expected.length, actual.length);
    return isOneStretch && say(subjectOf(path, words), listed(longer.slice(start, longer.length - end), words), start);
  },
  function hasAnotherLength({ path, expected, actual }, words) {
    const [wanted, found] = [itemsOf(expected).length, itemsOf(actual).length];
    return wanted !== found && words.wrongLength(subjectOf(path, words), wanted, found);
  },
  function differsDeepInside({ path, expected, actual }, words) {
    return path !== ROOT_PATH && words.differsAt(path, showInline(expected), showInline(actual));
  },
];

export function explainValue(wrong: WrongValue, words: Words): Message | undefined {
  return (
    consult(ABOUT_THE_WHOLE, wrong, words) ??
    consult(ABOUT_THE_DIFFERENCE, firstDifference(wrong.expected, wrong.actual, wrong.rules, wrong.path), words)
  );
}

function consult<Evidence>(rules: Rule<Evidence>[], evidence: Evidence, words: Words): Message | undefined {
  for (const rule of rules) {
    const said = rule(evidence, words);
    if (said) return typeof said === "string" ? { text: said } : said;
  }
  return undefined;
}

/** In words, because `result` would read like a variable of the student's. */
function subjectOf(path: string, words: Words): string {
  if (path === ROOT_PATH) return words.result;
  return /^[.[]/.test(path) ? words.inResult(path) : `\`${path}\``;
}

function wrongKind({ path, expected, actual }: Omit<Difference, "rules">, words: Words): string {
  const name = (value: Value): string => {
    const className = classOf(value);
    return className ? words.instanceOf(className) : words.kinds[kindOf(value)];
  };
  return words.wrongKind(subjectOf(path, words), name(expected), name(actual));
}

function repeated(members: Value[]): Value | undefined {
  const seen = new Set<string>();
  return members.find((member) => seen.size === seen.add(canonical(member)).size);
}

const MAX_LISTED = 5;

function listed(members: Value[], words: Words): string {
  const first = members
    .slice(0, MAX_LISTED)
    .map((member) => `\`${showInline(member)}\``)
    .join(", ");
  return members.length > MAX_LISTED ? words.andMore(first, members.length - MAX_LISTED) : first;
}

function leftovers(
  path: string,
  expected: Value[],
  actual: Value[],
  rules: Rules,
  lacks: Words["lacks"],
  surplus: Words["surplus"],
  words: Words,
): string {
  const { missing = [], extra = [] } = matchingOf(expected, actual, rules).leftovers() ?? {};
  return [
    missing.length > 0 && lacks(subjectOf(path, words), listed(missing, words)),
    extra.length > 0 && surplus(subjectOf(path, words), listed(extra, words)),
  ]
    .filter(Boolean)
    .join(" ");
}
