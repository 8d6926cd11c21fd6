import { judgeStep, type Standard } from "../compare/step.ts";
import { showCommand, showInputs } from "../explain/call.ts";
import { explainStep, skippedStep } from "../explain/step.ts";
import type { Case, Step, Tab } from "../model/plan.ts";
import { worstStatus, type ItemResult, type Message, type StepResult } from "../model/result.ts";
import type { Job } from "../run/protocol.ts";
import type { Outcome } from "../model/outcome.ts";
import { investigateCase } from "./investigate.ts";
import type { TabAnswers } from "./key/answer-key.ts";
import { fingerprint, showFingerprint, type Session } from "./session.ts";
import { afterLoading, caseStandards, hasCheck } from "./standards.ts";

const MAX_INVESTIGATED = 3;

/** The steps of one case, judged as their outcomes arrive. */
class CaseRecord {
  readonly steps: (StepResult | undefined)[] = [];
  private readonly unset = new Set<string>();
  private readonly missing = new Set<string>();
  private readonly stacks = new Set<string>();
  private loading: Outcome | undefined;
  private print = 0;

  constructor(
    private readonly session: Session,
    readonly item: Case,
    readonly job: Job,
    readonly standards: Standard[],
  ) {}

  add(found: Outcome, position: number): void {
    const { session, item, job } = this;
    const index = job.asProgram ? position : Math.max(position - 1, 0);
    const step = item.steps[index] as Step;
    const standard = this.standards[index] as Standard;
    const isLoading = position === 0 && !job.asProgram;
    if (isLoading && found.ending.kind === "returned") {
      this.loading = found;
      return;
    }
    const outcome = index === 0 ? afterLoading(this.loading, found, standard) : found;
    const { ending } = outcome;
    const isRepeat = ending.kind === "missing" && this.missing.size === this.missing.add(ending.name).size;
    // A step has nothing to add if it lacks the same name again, or a variable that an earlier failure left unset.
    if (isRepeat || step.code?.reads.some((name) => this.unset.has(name)))
      return step.code?.declares.forEach((name) => this.unset.add(name));

    const call = callOf(step, item, session.entry);
    const result = isLoading
      ? session.explainLoading(call, item.options, outcome, job)
      : explainStep(
          { call, standard, outcome, verdict: judgeStep(standard, outcome), watched: step.code?.watched ?? [] },
          session.setting,
        );
    // One stack is enough for steps that throw in the same place.
    if (ending.kind === "threw")
      result.messages = result.messages.filter(
        ({ code }) => !code?.startsWith("at ") || this.stacks.size < this.stacks.add(code).size,
      );
    this.steps[index] = result;
    if (result.status !== "correct") this.print = fingerprint(this.print, index, standard, outcome);
    // Later steps are not blamed for an argument that this one spoiled.
    const spoiled = item.options.pure
      ? (outcome.changed ?? []).map((change) => step.code?.watched[change.index] ?? "")
      : [];
    for (const name of spoiled) this.unset.add(name);
    const failedToSet = result.status !== "correct" && ending.kind !== "returned";
    for (const name of step.code?.declares ?? []) this.unset[failedToSet ? "add" : "delete"](name);
  }

  result(reasonToSkip: Message | undefined): ItemResult {
    const { session, item } = this;
    if (this.steps.length === 0) return skippedCase(item, session.entry, reasonToSkip);
    const steps = item.steps.map(
      (step, index) => this.steps[index] ?? skippedStep(callOf(step, item, session.entry), !step.code),
    );
    const status = worstStatus(steps.map((step) => step.status));
    const failure = status !== "correct" && {
      messages: session.hint(item.options),
      behaviour: showFingerprint(this.print),
    };
    return { kind: "case", status, inputs: showInputs(item), steps, messages: [], ...failure };
  }
}

export async function gradeCases(session: Session, tab: Tab, answers: TabAnswers): Promise<ItemResult[]> {
  const makeCheck = tab.cases.some(hasCheck) ? await session.key.checkMaker() : undefined;
  const records = tab.cases.map(
    (item, index) =>
      new CaseRecord(
        session,
        item,
        session.key.jobs.forCase(item),
        caseStandards(item, session.conventions, answers.cases[index], makeCheck),
      ),
  );
  const reasonToSkip = await session.run(
    records.map(({ job }) => job),
    (outcome, job, position) => records[job]?.add(outcome, position),
  );
  const results = records.map((record) => record.result(reasonToSkip));
  const doubtful = results.flatMap((result, index) =>
    result.steps[0]?.status === "correct" && result.status !== "correct" ? [index] : [],
  );
  for (const index of doubtful.slice(0, MAX_INVESTIGATED)) {
    const { item, standards } = records[index] as CaseRecord;
    await investigateCase(session, item, standards, (results[index] as ItemResult).steps);
  }
  return results;
}

export function skippedCase(item: Case, entry: string, reason?: Message): ItemResult {
  const steps = item.steps.map((step) => skippedStep(callOf(step, item, entry), !step.code));
  return { kind: "case", status: "skipped", inputs: showInputs(item), steps, messages: reason ? [reason] : [] };
}

function callOf(step: Step, { args }: Case, entry: string): string {
  return step.code || step.shown ? step.shown : showCommand(entry, args);
}
