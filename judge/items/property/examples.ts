import { showCall } from "../../explain/call.ts";
import type { Code } from "../../model/code.ts";
import type { Example } from "../../model/example.ts";
import type { Case, Property, Step } from "../../model/plan.ts";
import { readable, withValues } from "../answering/given.ts";
import type { Answered } from "../kind.ts";
import { forTrials, type Answer } from "./probe.ts";
import { sizeOf } from "./shrink.ts";

const CANDIDATES = 20;
const PUBLISHED = 3;
const MAX_PUBLISHED = 12;
const READABLE_LENGTH = 1500;
const MAX_EXAMPLE_LENGTH = 100_000;

/** Undefined for one that is too large to keep. */
export function exampleOf({ call }: Property, answer: Answer): Example | undefined {
  if (JSON.stringify(answer).length > MAX_EXAMPLE_LENGTH) return undefined;
  const { given, files, stdin, args, expected } = answer;
  // What the reference changes in place cannot be written under the prompt of its call.
  const step = expected.seen?.arguments?.some(({ isChanged }) => isChanged)
    ? { expected: {}, ask: { result: true as const } }
    : { expected: { ...expected, seen: undefined } };
  return { steps: [{ call: call?.shown, given: withValues(given), ...step }], files, stdin, args };
}

export function publishProperty(
  { item, answer: answers, probes }: Answered<Property, Answer[]>,
  needed: readonly number[][] = [],
): Case[] {
  const standards = probes.flatMap((probe) => probe.standards);
  const settled = answers.map((answer, index) => ({
    ...answer,
    data: undefined,
    expected: standards[index]?.expected ?? {},
  }));
  const chosen = choose(settled.slice(0, CANDIDATES));
  // Those that few inputs catch come first, because their example often catches others too.
  for (const steps of needed.toSorted((a, b) => a.length - b.length)) {
    const catchers = steps.flatMap((step) => settled[step] ?? []).sort((a, b) => sizeOf(a) - sizeOf(b));
    const [smallest] = catchers;
    const isCaught = catchers.some((answer) => chosen.includes(answer));
    if (smallest && !isCaught && sizeOf(smallest) < READABLE_LENGTH && chosen.length < MAX_PUBLISHED)
      chosen.push(smallest);
  }
  return item.options.check ? [] : chosen.map((answer) => toCase(item, answer));
}

/** Distinct inputs that are short enough to read, with results that differ where they can. */
function choose(answers: Answer[]): Answer[] {
  const lengthOf = (each: Answer): number => Math.max(JSON.stringify(each).length, READABLE_LENGTH);
  const distinct = [...new Map(answers.map((each) => [JSON.stringify(each), each])).values()];
  distinct.sort((a, b) => lengthOf(a) - lengthOf(b));
  const firstOf = (keyOf: (each: Answer) => unknown): Answer[] =>
    distinct.filter((each) => distinct.find((other) => keyOf(other) === keyOf(each)) === each);
  const byKind = firstOf(({ expected }) => expected.exception !== undefined || expected.exit !== undefined);
  const byResult = firstOf(({ expected }) => JSON.stringify(expected));
  return [...new Set([...byKind, ...byResult, ...distinct])].slice(0, PUBLISHED);
}

function toCase({ call, options }: Property, answer: Answer): Case {
  const { given, files, stdin, args, expected } = answer;
  const step: Step = call
    ? {
        line: 0,
        shown: showCall(call.shown, readable(given)),
        code: settingFirst(forTrials(call.code, [answer]), given),
        expected,
      }
    : { line: 0, shown: "", expected };
  return { kind: "case", line: 0, options, files, stdin, args, steps: [step] };
}

/** Only the values that the call reads: another could be the answer that the input was built from. */
function settingFirst(code: Code, given: Record<string, string>): Code {
  const values = code.reads.map((name) => `${name} = (${given[name]});`).join("");
  return { ...code, body: values + code.body, declares: [...new Set([...code.reads, ...code.declares])], reads: [] };
}
