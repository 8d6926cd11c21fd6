import { InputError } from "../../base/problem.ts";
import { exitCodeOf, judgeStep } from "../../compare/step.ts";
import { showCommand } from "../../explain/call.ts";
import type { Outcome } from "../../model/outcome.ts";
import { isOfKind, itemsIn, type Case, type Step, type Tab } from "../../model/plan.ts";
import type { Job } from "../../run/protocol.ts";
import type { Trace } from "../../run/runner.ts";
import { agreedPart } from "../answering/agreement.ts";
import type { Answerer } from "../answering/answerer.ts";
import type { Occasion, Reference } from "../answering/reference.ts";
import { asPartOf } from "../answering/secrets.ts";
import { seenIn, studying, type Sighting } from "../answering/sighting.ts";
import { caseJob } from "./probe.ts";

export function asks({ steps }: Case): boolean {
  return steps.some(({ ask }) => ask);
}

/** For each step, what the reference adds to what the spec expects. */
export async function answerCases(cases: Case[], answerer: Answerer): Promise<Sighting[][]> {
  const asking = cases.filter(asks);
  const answers = asking.length > 0 ? await askReference(answerer, asking) : [];
  if (asking.some(({ steps }, index) => steps.some(({ ask }, step) => ask && answers[index]?.[step]?.exception)))
    await requireSoundness(answerer);
  const stated = cases.filter((item) => !asks(item) && item.steps.every(({ code }) => code));
  const sightings = await watchReference(answerer, stated);
  const byCase = new Map(
    [...asking, ...stated].map((item, index) => [item, answers[index] ?? sightings[index - asking.length]]),
  );
  return cases.map((item) => byCase.get(item) ?? []);
}

function occasionOf({ line, shown }: Step, { args }: Case): Occasion {
  return { line, call: () => shown || showCommand("solution", args) };
}

export function jobFor(answerer: Answerer, item: Case): Job {
  const steps = item.steps.flatMap((step) => (step.ask?.value ? [step, { ...step, code: step.ask.value }] : [step]));
  const members = item.options.check ? undefined : answerer.plan.classes;
  return caseJob(answerer, item, steps, ({ ask, code, expected }) => {
    const isJudged = ask !== undefined || expected.value !== undefined;
    return { ...(code && isJudged && studying(code)), ...(ask && { members }) };
  });
}

/** Cases that say it all themselves can be graded whatever the state of the reference. `verify` reports its faults. */
async function watchReference(answerer: Answerer, cases: Case[]): Promise<Sighting[][]> {
  const { reference, conventions } = answerer.plan;
  if (!reference || conventions || cases.length === 0) return [];
  let traces: Trace[];
  try {
    traces = await (await answerer.reference()).run(cases.map((item) => jobFor(answerer, item)));
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
  return cases.map(({ steps, options }, index) =>
    steps.map(({ code, expected }, position): Sighting => {
      const outcome = traces[index]?.steps[position];
      if (!code || !outcome) return {};
      // A reference that is only a stub shows nothing of what is promised.
      const isSound =
        outcome.arguments ??
        options.check ??
        judgeStep({ expected, options, isProgram: false }, outcome).status === "correct";
      const seen = seenIn(outcome, code);
      return isSound || (seen.lacksMethod && expected.exception) ? { seen } : {};
    }),
  );
}

async function askReference(answerer: Answerer, cases: readonly Case[]): Promise<Sighting[][]> {
  const reference = await answerer.reference();
  const traces = await reference.run(cases.map((item) => jobFor(answerer, item)));
  return cases.map((item, index) => {
    const outcomes = traces[index]?.steps ?? [];
    if (item.steps[0]?.code) reference.requireLoaded(traces[index], item.line);
    const lastAsked = item.steps.findLastIndex(({ ask }) => ask);
    return item.steps.map((step, position) => {
      const outcome = outcomes.shift();
      const seen = step.code && outcome && { seen: seenIn(outcome, step.code) };
      if (position > lastAsked) return { ...seen };
      const occasion = occasionOf(step, item);
      const answer = { ...answerStep(reference, item, step, outcome), ...seen };
      if (!step.ask?.value) return answer;
      const evaluated = outcomes.shift();
      reference.requireReturn(evaluated, occasion);
      const { value = null } = reference.resultOf(evaluated, occasion, item.options);
      const own = outcome?.ending.kind === "returned" ? outcome.ending.value : undefined;
      return { ...answer, value: agreedPart(value, own, answerer.plan.classes) };
    });
  });
}

function answerStep(reference: Reference, item: Case, step: Step, found: Outcome | undefined): Sighting {
  const { ask = {}, expected, code } = step;
  const occasion = occasionOf(step, item);
  if (code && !ask.result && !expected.exception) reference.requireReturn(found, occasion);
  const answer: Sighting = ask.result && code ? reference.resultOf(found, occasion, item.options) : {};
  const outcome = expected.exception && found ? found : reference.requireRun(found, occasion);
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
          throw asPartOf(
            answerer.plan.tabs.find(({ items }) => items.includes(item)) as Tab,
            reference.failure(ending, occasionOf(step, item)),
          );
      }
    }
  });
}
