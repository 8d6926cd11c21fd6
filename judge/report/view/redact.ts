import { type Result, type Status, type TabResult, worstStatus } from "../../model/result.ts";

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

export function redact(result: Result): Result {
  const tabs = result.tabs.map((tab) => (tab.hidden ? redactTab(tab) : tab));
  return { ...result, status: statusForStudents(result), tabs };
}
