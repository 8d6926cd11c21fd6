import { exitCodeOf } from "../../compare/step.ts";
import { showCall, showCommand } from "../../explain/call.ts";
import type { Case, Expected, Property, Step } from "../../model/plan.ts";
import type { Outcome } from "../../model/outcome.ts";
import { sharesModule, type Jobs, type Trial } from "../jobs.ts";
import type { Occasion, Reference } from "./reference.ts";

const loading = (line: number): Occasion => ({ line, call: () => "" });

function occasionOf({ line, shown }: Step, { args }: Case): Occasion {
  return { line, call: () => shown || showCommand("solution", args) };
}

/** The expectations of each step of these cases, with the reference's answers filled in. */
export async function answerCases(reference: Reference, jobs: Jobs, cases: readonly Case[]): Promise<Expected[][]> {
  const withValues = ({ steps }: Case): Step[] =>
    steps.flatMap((step) => (step.ask?.value ? [step, { ...step, code: step.ask.value }] : [step]));
  const traces = await reference.run(cases.map((item) => jobs.forCase(item, withValues(item))));
  return cases.map((item, index) => {
    const outcomes = traces[index] ?? [];
    if (item.steps[0]?.code) reference.requireReturn(outcomes.shift(), loading(item.line));
    const lastAsked = item.steps.findLastIndex(({ ask }) => ask);
    return item.steps.map((step, position) => {
      if (position > lastAsked) return step.expected;
      const occasion = occasionOf(step, item);
      const expected = answerStep(reference, step, outcomes.shift(), occasion);
      if (!step.ask?.value) return expected;
      const evaluated = outcomes.shift();
      reference.requireReturn(evaluated, occasion);
      return { ...expected, ...reference.resultOf(evaluated, occasion) };
    });
  });
}

function answerStep(
  reference: Reference,
  { ask = {}, expected, code }: Step,
  found: Outcome | undefined,
  occasion: Occasion,
): Expected {
  if (code && !ask.result && !expected.exception) reference.requireReturn(found, occasion);
  const result = ask.result && code ? reference.resultOf(found, occasion) : {};
  const outcome = expected.exception && found ? found : reference.requireRun(found, occasion);
  const answer: Expected = { ...expected, ...result };
  if (ask.stdout || (ask.result && expected.stdout === undefined && outcome.stdout !== ""))
    answer.stdout = outcome.stdout;
  if (ask.stderr) answer.stderr = outcome.stderr;
  if (ask.exit) answer.exit = exitCodeOf(outcome);
  else if (!code && outcome.ending.kind === "threw" && expected.exit === undefined)
    throw reference.failure(outcome.ending, occasion);
  else if (!code && expected.exit === undefined && exitCodeOf(outcome) !== 0) answer.exit = exitCodeOf(outcome);
  if (ask.files) answer.files = { ...expected.files, ...writtenBy(reference, outcome, ask.files, occasion) };
  return answer;
}

/** What the reference does on each trial, output included. */
export async function answerTrials(
  reference: Reference,
  jobs: Jobs,
  property: Property,
  trials: readonly Trial[],
): Promise<Expected[]> {
  const { line, call, writes } = property;
  const traces = await reference.run(jobs.forTrials(property, trials));
  const shared = sharesModule(property);
  return trials.map((trial, index) => {
    const occasion = {
      line,
      call: () =>
        call
          ? showCall(call.shown, trial.given).replaceAll("\n", " ")
          : `${showCommand("solution", trial.args)} with input ${JSON.stringify(trial.stdin)}`,
    };
    const outcomes = traces[shared ? 0 : index] ?? [];
    if (call) reference.requireReturn(outcomes[0], loading(line));
    const found = outcomes[call ? 1 + (shared ? index : 0) : 0];
    const result = call ? reference.resultOf(found, occasion) : {};
    const outcome = reference.requireRun(found, occasion);
    const exit = call || exitCodeOf(outcome) === 0 ? {} : { exit: exitCodeOf(outcome) };
    return {
      ...result,
      ...exit,
      stdout: outcome.stdout,
      ...(writes.length > 0 && { files: writtenBy(reference, outcome, writes, occasion) }),
    };
  });
}

/** A reference that throws where the spec's own cases expect a result is unfinished or broken. */
export async function requireSoundness(reference: Reference, jobs: Jobs, cases: readonly Case[]): Promise<void> {
  const traces = await reference.run(cases.map((item) => jobs.forCase(item)));
  cases.forEach((item, index) => {
    const outcomes = traces[index]?.slice(item.steps[0]?.code ? 1 : 0) ?? [];
    item.steps.forEach((step, position) => {
      const ending = outcomes[position]?.ending;
      const { exception, exit } = step.expected;
      if (ending?.kind === "threw" && !exception && exit === undefined && !step.ask)
        throw reference.failure(ending, occasionOf(step, item));
    });
  });
}

function writtenBy(
  reference: Reference,
  { files }: Outcome,
  names: readonly string[],
  occasion: Occasion,
): Record<string, string> {
  const read = (name: string): string => {
    const text = files?.[name];
    if (typeof text !== "string") throw reference.fault(`the reference does not write ${name}`, occasion);
    return text;
  };
  return Object.fromEntries(names.map((name) => [name, read(name)]));
}
