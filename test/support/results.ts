import { type Format, render, type RenderOptions } from "../../judge/report/formats.ts";
import {
  type ChannelResult,
  type ItemResult,
  type Result,
  type StepResult,
  type TabResult,
  worstStatus,
} from "../../judge/model/result.ts";

// Builders of results whose counts, scores and statuses agree with their parts.

export function channel(expected: string, actual = expected, rest: Partial<ChannelResult> = {}): ChannelResult {
  return { channel: "value", accepted: expected === actual, expected, actual, ...rest };
}

export function step(call: string, channels: ChannelResult[] = [], rest: Partial<StepResult> = {}): StepResult {
  const status = channels.every(({ accepted }) => accepted) ? "correct" : "wrong";
  return { call, program: false, status, channels, messages: [], ...rest };
}

export function item(steps: StepResult[], rest: Partial<ItemResult> = {}): ItemResult {
  const status = worstStatus(steps.map((each) => each.status));
  return { label: steps.at(-1)?.call ?? "", status, inputs: [], steps, messages: [], ...rest };
}

export const passing = (call = "f(1)") => item([step(call, [channel("1")])]);
export const failing = (call = "f(2)", expected = "2", actual = "3") => item([step(call, [channel(expected, actual)])]);
export const skipped = (reason: string) =>
  item([step("f(3)", [], { status: "skipped" })], { status: "skipped", messages: [{ text: reason }] });

export function tab(name: string, items: ItemResult[], rest: Partial<TabResult> = {}): TabResult {
  const passed = items.filter(({ status }) => status === "correct").length;
  const score = { earned: passed === items.length ? 1 : 0, possible: 1 };
  const status = worstStatus(items.map((each) => each.status));
  return { name, hidden: false, status, score, passed, total: items.length, items, ...rest };
}

export function result(tabs: TabResult[], rest: Partial<Result> = {}): Result {
  const sum = (key: "earned" | "possible") => tabs.reduce((total, { score }) => total + score[key], 0);
  return {
    exercise: "stack",
    title: "Stack",
    language: "en",
    seed: 1,
    isolation: "node",
    status: worstStatus(tabs.map(({ status }) => status)),
    score: { earned: sum("earned"), possible: sum("possible") },
    messages: [],
    annotations: [],
    sources: { "solution.ts": "export const f = (n: number) => n;\n" },
    tabs,
    ...rest,
  };
}

/** A result with `text` in every place that holds text. */
export function filledWith(text: string, count = 1): Result {
  const messages = [{ text, code: text }];
  const channels = [channel(`${text}1`, `${text}2`, { channel: "file", name: text }), channel(text)];
  const steps = [step(text, [], { messages }), step(text, channels, { messages })];
  const wrong = item(steps, { inputs: [{ kind: "file", name: text, text }], messages });
  return result([tab(text, [...Array(count).fill(wrong), passing(text), skipped(text)])], {
    exercise: text,
    title: text,
    messages,
    annotations: [{ file: text, line: 1, column: 1, type: "error", text }],
    sources: { [text]: text },
  });
}

const SOURCE = `// Finds the extremes of a list.
export function largest(numbers: number[]): number {
  let best: number = "0";
  for (const n of numbers) if (n > best) best = n;
  console.log(\`best of \${numbers.length} is\`, best);
  return best;
}

/* Sorts in place,
   which the caller may not expect. */
export const sorted = (numbers: number[]) => numbers.sort().filter((n) => /^\\d+$/.test(String(n)) && n < 1e9 && n !== 13);
`;

/** A model-written result with one of every kind of feedback. */
export function mixed(rest: Partial<Result> = {}): Result {
  const rows = (odd: string) =>
    Array.from({ length: 24 }, (_, n) => (n === 14 ? odd : `row ${n}: ${n * n}`)).join("\n");
  const debug = { messages: [{ text: "Your code printed:", code: "best of 3 is 9\n" }] };
  const list = (last: number) => `[${Array.from({ length: 18 }, (_, n) => n * 7).join(", ")}, ${last}]`;
  const missing = (call: string) =>
    item([
      step(call, [], { status: "runtime error", messages: [{ text: "`mean` is missing. Did you mean `maen`?" }] }),
    ]);
  const thrown = step("sorted([])", [channel("", "TypeError: list is empty", { channel: "exception" })], {
    status: "runtime error",
    messages: [{ text: "It was thrown here:", code: "at sorted (solution.ts:11:46)" }],
    thrownAt: { file: "solution.ts", line: 11, column: 46 },
  });
  const program = step(
    "node solution.ts --table",
    [channel(rows("row 14: 196"), rows("row 14: 169 "), { channel: "stdout" })],
    {
      program: true,
    },
  );
  const tabs = [
    tab("smallest", [passing("smallest([1])"), item([step("smallest(xs)", [channel("1")])])]),
    tab("largest", [
      item([step("largest([3, 9, 4])", [channel("9")], debug)]),
      item(
        [step("const numbers = [-1, -7]"), step("largest(numbers)", [channel("-1", '"0"')], { uses: ["largest"] })],
        {
          messages: [{ text: "Hint: start from the first item, not from `0`." }],
        },
      ),
    ]),
    tab("sorted", [item([thrown]), item([step("sorted(many)", [channel(list(130), list(103))])])]),
    tab("table", [item([program], { inputs: [{ kind: "stdin", text: "24\n" }] }), skipped("The total time ran out.")]),
    tab("mean", [missing("mean([1])"), missing("mean([1, 2])"), missing("mean([])")]),
    tab("exam", [passing("largest([41])"), failing("largest([-42])", "-42", "0")], { hidden: true }),
  ];
  return result(tabs, {
    messages: [{ text: "Your code prints while it loads:", code: "demo 9" }],
    annotations: [
      {
        file: "solution.ts",
        line: 3,
        column: 7,
        type: "warning",
        text: "Type 'string' is not assignable to type 'number'.",
      },
    ],
    sources: { "solution.ts": SOURCE },
    ...rest,
  });
}

/** Renders for a student and without colour, unless told otherwise. */
export function rendered(of: Result, format: Format, options: Partial<RenderOptions> = {}): Promise<string> {
  return render(of, format, { audience: "student", colour: false, ...options });
}
