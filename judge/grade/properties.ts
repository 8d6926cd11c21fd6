import { judgeStep, type Standard } from "../compare/step.ts";
import { showCall, showCommand, showInputs } from "../explain/call.ts";
import { explainStep, skippedStep } from "../explain/step.ts";
import type { Property } from "../model/plan.ts";
import type { ItemResult, Message, StepResult } from "../model/result.ts";
import type { Job } from "../run/protocol.ts";
import { sharesModule, trialAt, type Trial } from "./jobs.ts";
import type { Answer } from "./key/answer-key.ts";
import { fingerprint, showFingerprint, type Session } from "./session.ts";
import { Shrinker, sizeOf, type Failure } from "./shrink.ts";
import { trialStandard } from "./standards.ts";

type Found = Failure & { index: number };

/** Enough to start shrinking from a small one. Going on could spend the time of later tabs on a known failure. */
const MAX_FAILURES = 10;

interface Findings {
  passed: number;
  failed: number;
  first?: Found;
  smallest?: Found;
  /** Set when the module did not load. */
  loading?: { step: StepResult; trial: Trial };
  print: number;
}

export async function gradeProperty(session: Session, property: Property, answers: Answer[]): Promise<ItemResult> {
  const { options, call } = property;
  const makeCheck = options.check && (await session.key.checkMaker());
  const standardOf = (answer: Answer): Standard => trialStandard(property, answer, makeCheck);
  const jobs = session.key.jobs.forTrials(property, answers);
  const found: Findings = { passed: 0, failed: 0, print: 0 };

  const reasonToSkip = await session.run(
    jobs,
    (outcome, job, position) => {
      const index = trialAt(property, job, position);
      const answer = answers[index] as Answer;
      if (call && position === 0) {
        if (outcome.ending.kind !== "returned")
          found.loading ??= {
            step: session.explainLoading(call.shown, options, outcome, jobs[job] as Job),
            trial: answer,
          };
        return found.loading && "enough";
      }
      const standard = standardOf(answer);
      const verdict = judgeStep(standard, outcome);
      if (verdict.status === "correct") return void found.passed++;
      const failure = { index, answer, standard, outcome, verdict };
      found.print = fingerprint(found.print, index, standard, outcome);
      found.first ??= failure;
      if (!found.smallest || (outcome.ending.kind !== "stopped" && sizeOf(answer) < sizeOf(found.smallest.answer)))
        found.smallest = failure;
      return ++found.failed === MAX_FAILURES && "enough";
    },
    true,
  );

  const failed = (step: StepResult, trial: Trial, messages: Message[]): ItemResult => {
    const behaviour = showFingerprint(found.print);
    return {
      kind: "property",
      status: step.status,
      inputs: showInputs(trial),
      steps: [step],
      messages: [...messages, ...session.hint(options)],
      behaviour,
    };
  };
  if (found.first && found.smallest) {
    const { failure, before, note } = await narrowDown(
      session,
      property,
      answers,
      standardOf,
      found.first,
      found.smallest,
    );
    const shown =
      failure.outcome.ending.kind === "missing"
        ? genericCall(property, session.entry)
        : await callOn(property, failure.answer, session.entry);
    const step = explainStep({ ...failure, call: shown, watched: call?.code.watched ?? [] }, session.setting);
    return failed({ ...step, messages: [...before, ...step.messages] }, failure.answer, note ? [{ text: note }] : []);
  }
  if (found.loading) return failed(found.loading.step, found.loading.trial, []);
  if (found.passed < answers.length) return skippedProperty(property, session.entry, reasonToSkip);
  const step: StepResult = { ...skippedStep(genericCall(property, session.entry), !call), status: "correct" };
  return {
    kind: "property",
    status: "correct",
    inputs: [],
    steps: [step],
    messages: [{ text: session.words.held(answers.length) }],
  };
}

export function skippedProperty(property: Property, entry: string, reason?: Message): ItemResult {
  return {
    kind: "property",
    status: "skipped",
    inputs: [],
    steps: [skippedStep(genericCall(property, entry), !property.call)],
    messages: reason ? [reason] : [],
  };
}

/** Chooses the failure to show. The property has failed whatever this finds. */
function narrowDown(
  session: Session,
  property: Property,
  answers: Answer[],
  standardOf: (answer: Answer) => Standard,
  first: Found,
  smallest: Found,
): Promise<{ failure: Failure; before: Message[]; note?: string }> {
  const { words } = session;
  return session.inquire(async (budget) => {
    const shrinker = new Shrinker(session, property, standardOf, budget);
    const { ending } = smallest.outcome;
    if (ending.kind === "missing") return { failure: smallest, before: [] };
    if (ending.kind === "stopped") {
      const isWorthIt = ending.cause !== "total" && ending.cause !== "sleep" && session.stopsInTab === 1;
      return {
        failure: isWorthIt ? await shrinker.shrinkStop(smallest.index, smallest) : smallest,
        before: [],
        note: words.generated,
      };
    }
    const shrunk =
      (await shrinker.shrink(smallest.index, smallest)) ??
      (first === smallest ? undefined : await shrinker.shrink(first.index, first));
    if (shrunk) return { failure: shrunk, before: [], note: words.counterexample };
    if (!sharesModule(property) || first.index === 0 || budget.isSpent)
      return { failure: first, before: [], note: words.generated };

    const history = await shrinker.culprits(answers.slice(0, first.index), first);
    if (!history)
      return { failure: first, before: [{ text: words.afterEarlierCalls(first.index) }], note: words.generated };
    const calls = await Promise.all(
      [...history.calls, first.answer].map((trial) => callOn(property, trial, session.entry)),
    );
    // A block keeps the constants of one call apart from those of the next.
    const code = calls.map((call) => (call.includes("\n") ? `{\n${call.replace(/^/gm, "  ")}\n}` : call)).join("\n");
    return { failure: history.failure, before: [{ text: words.keepsState, code }], note: words.generated };
  });
}

function genericCall({ call }: Property, entry: string): string {
  return call?.shown ?? showCommand(entry, []);
}

async function callOn({ call }: Property, { given, args }: Trial, entry: string): Promise<string> {
  const { readable } = await import("./key/generator.ts");
  return call ? showCall(call.shown, readable(given)) : showCommand(entry, args);
}
