import { WORDS } from "../../messages/report.ts";
import { scoreLabel } from "../../report/labels.ts";
import type { Progress, SubmissionState } from "../contract/api.ts";
import { attemptsLabel, earnedLabel, lateLabel, timeLabel } from "../contract/labels.ts";
import { button, byId, element, redraw } from "./dom.ts";
import { page, showPane, words } from "./page.ts";

// Draws what the site has said of the student's submissions.

function statusOf({ state, status }: SubmissionState): HTMLElement {
  if (state === "waiting") return element("b", { class: "muted" }, words.handIn.waitingShort);
  if (state === "fault" || !status) return element("b", { class: "warn" }, words.handIn.faultShort);
  const [style, sign] = status === "correct" ? ["good", "✓"] : ["bad", "✗"];
  return element("b", { class: style }, `${sign} ${WORDS[page.language].status[status]}`);
}

/** In the live region beside the Submit button. */
export function announce(message: string, style: "muted" | "warn" | "bad"): void {
  const verdict = byId("verdict");
  if (verdict.textContent !== message) verdict.replaceChildren(element("span", { class: style }, message));
}

export function announceVerdict(submission: SubmissionState, { withTime = false } = {}): void {
  if (submission.state === "waiting") return announce(words.handIn.waiting, "muted");
  if (submission.state === "fault") return announce(words.handIn.fault, "warn");
  const { score, receivedAt } = submission;
  const toReport = (): void => {
    showPane("report");
    byId("report").scrollIntoView({ block: "nearest" });
    byId("report").querySelector("iframe")?.focus();
  };
  const late = lateLabel(page, submission);
  const parts = [
    statusOf(submission),
    score && element("b", {}, scoreLabel(score)),
    late && element("span", { class: "warn" }, late),
    withTime && element("span", { class: "muted small" }, timeLabel(page, receivedAt)),
    button({ class: "quiet" }, toReport, words.exercise.report),
  ];
  byId("verdict").replaceChildren(...parts.flatMap((part) => (part ? [part, " "] : [])));
}

export function drawReport({ id, state }: SubmissionState): void {
  // A new frame, since a new address in the old one would add a step to the browser's history.
  const frame = {
    src: `/api/submissions/${id}/report?format=html`,
    sandbox: "allow-scripts",
    title: words.exercise.report,
  };
  byId("report").replaceChildren(
    state === "graded" ? element("iframe", frame) : element("p", { class: "empty" }, words.handIn[state]),
  );
}

export function drawProgress(progress: Progress): void {
  byId("earned").textContent = earnedLabel(page, progress);
  byId("attempts").textContent = attemptsLabel(page, progress);
  // It stays usable, since attempts can come back while the page is open.
  byId("submit").classList.toggle("spent", progress.attemptsLeft === 0);
}

export function drawHistory(
  submissions: SubmissionState[],
  shown: number | undefined,
  open: (submission: SubmissionState) => unknown,
): void {
  const rows = submissions.map((submission) => {
    const { id, score, receivedAt } = submission;
    const details = [timeLabel(page, receivedAt), lateLabel(page, submission)].filter(Boolean).join(" · ");
    const row = button(
      { "aria-current": `${id === shown}`, "data-key": `${id}` },
      () => open(submission),
      statusOf(submission),
      element("b", {}, score ? scoreLabel(score) : ""),
      element("span", { class: "muted small" }, details),
    );
    return element("li", {}, row);
  });
  const none = element("p", { class: "empty" }, words.exercise.noSubmissions);
  redraw(byId("history"), rows.length > 0 ? element("ol", {}, ...rows) : none);
  byId("show-submissions").textContent = words.exercise.submissions + (rows.length > 0 ? ` (${rows.length})` : "");
}
