import {
  type Result,
  type Reveal,
  type Status,
  type StepResult,
  type TabResult,
  worstStatus,
} from "../../model/result.ts";

// A submission can choose how it fails, so a finer status would tell it something about a hidden input.
export function redactTab({ name, score, passed, total, status }: TabResult): TabResult {
  return { name, hidden: true, status: status === "correct" ? "correct" : "wrong", score, passed, total, items: [] };
}

/** The overall status, in which a hidden tab counts only as passed or not. */
export function statusForStudents({ status, tabs }: Pick<Result, "status" | "tabs">): Status {
  if (status === "internal error" || status === "compilation error") return status;
  if (!tabs.some((tab) => tab.hidden && tab.status === status)) return status;
  return worstStatus(tabs.map((tab) => (tab.hidden ? redactTab(tab) : tab).status));
}

/** What the spec's `reveal` lets a student know of a cause. */
function revealed(tab: TabResult, reveal: Reveal = "line"): TabResult {
  const told = (step: StepResult): StepResult =>
    step.cause ? { ...step, cause: reveal === "line" ? { ...step.cause, fix: undefined } : undefined } : step;
  if (reveal === "fix" || tab.status === "correct") return tab;
  return { ...tab, items: tab.items.map((item) => ({ ...item, steps: item.steps.map(told) })) };
}

export function redact(result: Result): Result {
  const tabs = result.tabs.map((tab) => (tab.hidden ? redactTab(tab) : revealed(tab, result.reveal)));
  const replay = result.reveal === "call" ? undefined : result.replay;
  return { ...result, status: statusForStudents(result), tabs, replay };
}
