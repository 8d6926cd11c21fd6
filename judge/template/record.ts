import type { Localised } from "../base/language.ts";
import { showCall } from "../explain/call.ts";
import { DEFAULT_SEED } from "../grade/grader.ts";
import { AnswerKey, type Answer, type TabAnswers } from "../grade/key/answer-key.ts";
import { readable } from "../grade/key/generator.ts";
import type { Toolchain } from "../grade/toolchain.ts";
import type { Case, Plan, Property, Step, Tab } from "../model/plan.ts";
import type { Code } from "../model/code.ts";
import { callOf } from "./labels.ts";

const EXAMPLES = 3;
const CANDIDATES = 20;
const EXAMPLE_SEED = 20_011;
const READABLE_LENGTH = 1500;

export interface Recording {
  /** Only cases, which need no code of the exercise. */
  plan: Plan;
  /** The property that each example stands for. */
  examples: Map<Case, Property>;
  leftOut: { tab: Localised; call: string }[];
}

/** The visible tabs, with the reference's answers filled in and a few examples in place of each property. */
export async function record(plan: Plan, toolchain: Toolchain): Promise<Recording> {
  const visible = plan.tabs.filter(({ hidden }) => !hidden);
  const tabs = visible.map((tab) => ({
    ...tab,
    cases: tab.cases.filter((item) => !needsCheck(item)),
    properties: tab.properties.filter((item) => !needsCheck(item)),
  }));
  const answersOf = (change: (tab: Tab) => Partial<Tab>, seed: number): Promise<TabAnswers[]> =>
    answer({ ...plan, tabs: tabs.map((tab) => ({ ...tab, ...change(tab) })) }, seed, toolchain);
  // The seed also drives Math.random, so cases are answered with the one that they will be graded with.
  const asked = await answersOf(() => ({ properties: [] }), DEFAULT_SEED);
  const drawn = await answersOf(
    ({ properties }) => ({ cases: [], properties: properties.map((each) => ({ ...each, runs: CANDIDATES })) }),
    EXAMPLE_SEED,
  );

  const examples = new Map<Case, Property>();
  const recorded = tabs.map(({ name, points, scoring, cases, properties }, tab): Tab => {
    const answered = cases.map((item, index) => {
      const steps = item.steps.map(({ shown, code, expected }, step): Step => {
        return { line: 0, shown, code, expected: asked[tab]?.cases[index]?.[step] ?? expected };
      });
      return { ...item, line: 0, steps };
    });
    for (const [index, property] of properties.entries()) {
      for (const example of choose(drawn[tab]?.properties[index] ?? []).map((each) => toCase(property, each))) {
        examples.set(example, property);
        answered.push(example);
      }
    }
    // Lines are left out, because a gap in them would show where a hidden tab stands and how long it is.
    return { name, line: 0, points, scoring, hidden: false, cases: answered, properties: [] };
  });
  const { name, title, types, conventions, totalMs, files } = plan;
  return {
    plan: { name, title, file: name, types, conventions, totalMs, files, tabs: recorded },
    examples,
    leftOut: visible.flatMap((tab) =>
      [...tab.cases, ...tab.properties].filter(needsCheck).map((item) => ({ tab: tab.name, call: callOf(item) })),
    ),
  };
}

export async function answer(plan: Plan, seed: number, toolchain: Toolchain): Promise<TabAnswers[]> {
  const key = new AnswerKey(plan, seed, toolchain);
  try {
    return await key.complete;
  } finally {
    key.close();
  }
}

function needsCheck(item: Case | Property): boolean {
  return item.options.check !== undefined || ("steps" in item && item.steps.some(({ check }) => check));
}

/** Distinct inputs that are short enough to read, with results that differ where they can. */
function choose(answers: Answer[]): Answer[] {
  const sizeOf = (each: Answer): number => Math.max(JSON.stringify(each).length, READABLE_LENGTH);
  const distinct = [...new Map(answers.map((each) => [JSON.stringify(each), each])).values()];
  distinct.sort((a, b) => sizeOf(a) - sizeOf(b));
  const firstOf = (keyOf: (each: Answer) => unknown): Answer[] =>
    distinct.filter((each) => distinct.find((other) => keyOf(other) === keyOf(each)) === each);
  const byKind = firstOf(({ expected }) => expected.exception !== undefined || expected.exit !== undefined);
  const byResult = firstOf(({ expected }) => JSON.stringify(expected));
  return [...new Set([...byKind, ...byResult, ...distinct])].slice(0, EXAMPLES);
}

function toCase({ call, options }: Property, { given, files, stdin, args, expected }: Answer): Case {
  const step: Step = call
    ? { line: 0, shown: showCall(call.shown, readable(given)), code: withValues(call.code, given), expected }
    : { line: 0, shown: "", expected };
  return { line: 0, options, files, stdin, args, steps: [step] };
}

/** Only the values that the call reads: another could be the answer that the input was built from. */
function withValues(code: Code, given: Record<string, string>): Code {
  const values = code.reads.map((name) => `${name} = (${given[name]});`).join("");
  return { ...code, body: values + code.body, declares: [...new Set([...code.reads, ...code.declares])], reads: [] };
}
