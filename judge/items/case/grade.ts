import { showCommand, showInputs } from "../../explain/call.ts";
import { explainStep, skippedStep } from "../../explain/step.ts";
import type { Case, Step } from "../../model/plan.ts";
import { worstStatus, type Message, type StepResult } from "../../model/result.ts";
import type { Answered, Findings } from "../kind.ts";
import { fingerprint, showFingerprint } from "../running/fingerprint.ts";
import { leadOf } from "../running/lead.ts";
import { passes, type Observation, type Probe } from "../running/probe.ts";
import type { Session } from "../running/session.ts";
import { investigateCase } from "./investigate.ts";

const MAX_INVESTIGATED = 3;

/** The steps of one case, judged as their outcomes arrive. */
export class CaseRecord {
  readonly steps: (StepResult | undefined)[] = [];
  private readonly unset = new Set<string>();
  private readonly missing = new Set<string>();
  private readonly stacks = new Set<string | undefined>();
  private print = 0;

  constructor(
    private readonly session: Session,
    readonly item: Case,
  ) {}

  add(seen: Observation): void {
    if (seen.kind === "loading" && passes(seen)) return;
    const { session, item } = this;
    const { outcome, step: index } = seen;
    const step = item.steps[index] as Step;
    const { ending } = outcome;
    const isRepeat = ending.kind === "missing" && this.missing.size === this.missing.add(ending.name).size;
    // A step has nothing to add if it lacks the same name again, or a variable that an earlier failure left unset.
    if (isRepeat || step.code?.reads.some((name) => this.unset.has(name)))
      return step.code?.declares.forEach((name) => this.unset.add(name));

    const call = callOf(step, item, session.entry);
    const result =
      seen.kind === "loading"
        ? session.explainLoading(call, seen)
        : explainStep({ ...seen, call, verdict: seen.judge(), code: step.code }, session.setting);
    // One stack is enough for steps that throw in the same place.
    const stack = ending.kind === "threw" ? JSON.stringify(ending.error.frames) : undefined;
    if (result.thrownAt && this.stacks.size === this.stacks.add(stack).size)
      result.messages = result.messages.filter(({ text }) => text !== session.words.thrownAt);
    this.steps[index] = result;
    if (result.status !== "correct") {
      this.print = fingerprint(this.print, seen);
      session.leads.set(result, leadOf(seen.probe, index, ending, seen.kind === "loading"));
    }
    // Later steps are not blamed for an argument that this one spoiled.
    const spoiled = item.options.pure
      ? (outcome.changed ?? []).map((change) => step.code?.watched[change.index] ?? "")
      : [];
    for (const name of spoiled) this.unset.add(name);
    const failedToSet = result.status !== "correct" && ending.kind !== "returned";
    for (const name of step.code?.declares ?? []) this.unset[failedToSet ? "add" : "delete"](name);
  }

  result(reasonToSkip: Message | undefined): Findings {
    const { session, item } = this;
    if (this.steps.length === 0) return skippedCase(item, session.entry, reasonToSkip);
    const steps = item.steps.map(
      (step, index) => this.steps[index] ?? skippedStep(callOf(step, item, session.entry), !step.code),
    );
    const status = worstStatus(steps.map((step) => step.status));
    const failure = status !== "correct" && { behaviour: showFingerprint(this.print) };
    return { status, inputs: showInputs(item), steps, messages: [], ...failure };
  }
}

export async function gradeCases(answered: Answered<Case>[], session: Session): Promise<Findings[]> {
  const probes = answered.flatMap((each) => each.probes);
  const records = new Map(answered.map(({ item, probes: [probe] }) => [probe, new CaseRecord(session, item)]));
  const reasonToSkip = await session.run(probes, (seen) => records.get(seen.probe)?.add(seen));
  const results = [...records.values()].map((record) => record.result(reasonToSkip));
  const doubtful = results.flatMap((result, index) =>
    result.steps[0]?.status === "correct" && result.status !== "correct" ? [index] : [],
  );
  for (const index of doubtful.slice(0, MAX_INVESTIGATED)) {
    const { item, standards } = probes[index] as Probe;
    await investigateCase(session, item as Case, standards, (results[index] as Findings).steps);
  }
  return results;
}

export function skippedCase(item: Case, entry: string, reason?: Message): Findings {
  const steps = item.steps.map((step) => skippedStep(callOf(step, item, entry), !step.code));
  return { status: "skipped", inputs: showInputs(item), steps, messages: reason ? [reason] : [] };
}

function callOf(step: Step, { args }: Case, entry: string): string {
  return step.code || step.shown ? step.shown : showCommand(entry, args);
}
