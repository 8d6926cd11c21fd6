import { exitCodeOf } from "../../compare/step.ts";
import { showCommand } from "../../explain/call.ts";
import type { Outcome } from "../../model/outcome.ts";
import { isOfKind, itemsIn, type Case, type Expected, type Step } from "../../model/plan.ts";
import type { Answerer } from "../answering/answerer.ts";
import type { Occasion, Reference } from "../answering/reference.ts";
import { caseJob } from "./probe.ts";

export function asks({ steps }: Case): boolean {
  return steps.some(({ ask }) => ask);
}

export async function answerCases(cases: Case[], answerer: Answerer): Promise<Expected[][]> {
  const asking = cases.filter(asks);
  const answers = asking.length > 0 ? await askReference(answerer, asking) : [];
  if (asking.some(({ steps }, index) => steps.some(({ ask }, step) => ask && answers[index]?.[step]?.exception)))
    await requireSoundness(answerer);
  const byCase = new Map(asking.map((item, index) => [item, answers[index]]));
  return cases.map((item) => byCase.get(item) ?? []);
}

function occasionOf({ line, shown }: Step, { args }: Case): Occasion {
  return { line, call: () => shown || showCommand("solution", args) };
}

/** The expectations of each step of these cases, with the reference's answers filled in. */
async function askReference(answerer: Answerer, cases: readonly Case[]): Promise<Expected[][]> {
  const reference = await answerer.reference();
  const withValues = ({ steps }: Case): Step[] =>
    steps.flatMap((step) => (step.ask?.value ? [step, { ...step, code: step.ask.value }] : [step]));
  const traces = await reference.run(cases.map((item) => caseJob(answerer, item, withValues(item))));
  return cases.map((item, index) => {
    const outcomes = traces[index]?.steps ?? [];
    if (item.steps[0]?.code) reference.requireLoaded(traces[index], item.line);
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
  if (ask.files) answer.files = { ...expected.files, ...reference.writtenBy(outcome, ask.files, occasion) };
  return answer;
}

/** A reference that throws where the spec's own cases expect a result is unfinished or broken. */
export function requireSoundness(answerer: Answerer): Promise<void> {
  return answerer.once(requireSoundness, async () => {
    const cases = itemsIn(answerer.plan).filter(isOfKind("case"));
    const reference = await answerer.reference();
    const traces = await reference.run(cases.map((item) => caseJob(answerer, item)));
    for (const [index, item] of cases.entries()) {
      for (const [position, step] of item.steps.entries()) {
        const ending = traces[index]?.steps[position]?.ending;
        const { exception, exit } = step.expected;
        if (ending?.kind === "threw" && !exception && exit === undefined && !step.ask)
          throw reference.failure(ending, occasionOf(step, item));
      }
    }
  });
}
