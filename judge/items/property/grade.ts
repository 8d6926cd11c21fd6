import { showCall, showCommand, showInputs } from "../../explain/call.ts";
import { explainStep, skippedStep } from "../../explain/step.ts";
import type { Property } from "../../model/plan.ts";
import type { Message, StepResult } from "../../model/result.ts";
import { readable } from "../answering/given.ts";
import type { Answered, Findings } from "../kind.ts";
import { fingerprint, showFingerprint } from "../running/fingerprint.ts";
import { leadOf } from "../running/lead.ts";
import { passes } from "../running/probe.ts";
import type { Session } from "../running/session.ts";
import { exampleOf } from "./examples.ts";
import { probeOf, sharesModule, type Answer, type Trial } from "./probe.ts";
import { Shrinker, sizeOf, type Failure } from "./shrink.ts";

type Found = Failure & { index: number };

/** Enough to start shrinking from a small one. Going on could spend the time of later tabs on a known failure. */
const MAX_FAILURES = 10;

interface Tally {
  passed: number;
  failed: number;
  first?: Found;
  smallest?: Found;
  /** Set when the module did not load. */
  loading?: { step: StepResult; answer: Answer };
  print: number;
}

export async function gradeProperty(answered: Answered<Property, Answer[]>, session: Session): Promise<Findings> {
  const { item: property, answer: answers, probes } = answered;
  const { call } = property;
  const found: Tally = { passed: 0, failed: 0, print: 0 };

  const reasonToSkip = await session.run(
    probes,
    (seen) => {
      const { outcome, step: index } = seen;
      const answer = answers[index] as Answer;
      if (seen.kind === "loading") {
        if (!passes(seen) && !found.loading) {
          found.loading = { step: session.explainLoading(genericCall(property, session.entry), seen), answer };
          session.leads.set(found.loading.step, leadOf(seen.probe, 0, outcome.ending, true));
        }
        return found.loading && "enough";
      }
      const [standard, verdict] = [seen.standard, seen.judge()];
      if (verdict.status === "correct") return void found.passed++;
      const failure = { index, answer, standard, outcome, verdict };
      found.print = fingerprint(found.print, seen);
      found.first ??= failure;
      if (!found.smallest || (outcome.ending.kind !== "stopped" && sizeOf(answer) < sizeOf(found.smallest.answer)))
        found.smallest = failure;
      return ++found.failed === MAX_FAILURES && "enough";
    },
    true,
  );

  const failed = (step: StepResult, answer: Answer, messages: Message[]): Findings => ({
    status: step.status,
    inputs: showInputs(answer),
    steps: [step],
    messages,
    behaviour: showFingerprint(found.print),
    example: exampleOf(property, answer),
  });
  if (found.first && found.smallest) {
    const {
      failure,
      before,
      note,
      earlier = [],
    } = await narrowDown(session, property, answers, found.first, found.smallest);
    const shown =
      failure.outcome.ending.kind === "missing"
        ? genericCall(property, session.entry)
        : callOn(property, failure.answer, session.entry);
    const step = explainStep({ ...failure, call: shown, code: call?.code }, session.setting);
    step.messages.unshift(...before);
    const again = await probeOf(session.answerer, property, [...earlier, failure.answer]);
    session.leads.set(step, leadOf(again, earlier.length, failure.outcome.ending));
    return failed(step, failure.answer, note ? [{ text: note }] : []);
  }
  if (found.loading) return failed(found.loading.step, found.loading.answer, []);
  if (found.passed < answers.length) return skippedProperty(property, session.entry, reasonToSkip);
  const step: StepResult = { ...skippedStep(genericCall(property, session.entry), !call), status: "correct" };
  return {
    status: "correct",
    inputs: [],
    steps: [step],
    messages: [{ text: session.words.held(answers.length) }],
  };
}

export function skippedProperty(property: Property, entry: string, reason?: Message): Findings {
  return {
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
  first: Found,
  smallest: Found,
): Promise<{ failure: Failure; before: Message[]; note?: string; earlier?: Answer[] }> {
  const { words } = session;
  return session.inquire(async (budget) => {
    const shrinker = new Shrinker(session, property, budget);
    const { ending } = smallest.outcome;
    if (ending.kind === "missing") return { failure: smallest, before: [] };
    // It starts while the generators load. A failure shows again when it is asked.
    if (!property.law && session.answerer.plan.reference) session.answerer.reference().catch(() => undefined);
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
    const calls = [...history.calls, first.answer].map((trial) => callOn(property, trial, session.entry));
    // A block keeps the constants of one call apart from those of the next.
    const code = calls.map((call) => (call.includes("\n") ? `{\n${call.replace(/^/gm, "  ")}\n}` : call)).join("\n");
    return {
      failure: history.failure,
      before: [{ text: words.keepsState, code }],
      note: words.generated,
      earlier: history.calls,
    };
  });
}

function genericCall({ call }: Property, entry: string): string {
  return call?.shown ?? showCommand(entry, []);
}

function callOn({ call }: Property, { given, args }: Trial, entry: string): string {
  return call ? showCall(call.shown, readable(given)) : showCommand(entry, args);
}
