import { afterPenalty } from "../../class/gradebook/lateness.ts";
import type { Cell } from "../../class/gradebook/rows.ts";
import { settle, standingOf } from "../../class/gradebook/standing.ts";
import { render, type Format, type RenderOptions } from "../../report/formats.ts";
import { fit } from "../../report/view/fit.ts";
import type { Mark, SubmissionState } from "../contract/api.ts";
import type { Receipt } from "../data/submissions.ts";
import type { Dossier } from "./dossier.ts";
import { Refusal } from "./refusal.ts";
import type { Site } from "./site.ts";

/** What a student may know of a submission, but for its marks. */
export function stateOf(
  receipt: Receipt,
  dossier: Dossier,
  progress = dossier.progressAt(Date.now()),
): SubmissionState {
  const { id, exercise, receivedAt, state, status, earned, possible } = receipt;
  const late = dossier.latenessOf(receipt);
  return {
    id,
    exercise,
    receivedAt: new Date(receivedAt).toISOString(),
    state,
    ...(status !== null && earned !== null && possible !== null && { status, score: { earned, possible } }),
    ...(late && { late: { ...late, ...(earned !== null && { earned: afterPenalty(earned, late) }) } }),
    marks: [],
    progress,
  };
}

/** Taken from the student's view of the report, which is where hidden tabs and `reveal` are applied. */
export function marksOf({ results }: Site, receipt: Receipt): Mark[] {
  const result = receipt.result === null ? undefined : results.result(receipt.result);
  if (!result) return [];
  const { annotations } = fit(result, { draw: () => "" }, { audience: "student", colour: false }).view;
  return annotations.map(({ file, line, column, type, text, isCause = false }) => ({
    file,
    line,
    column,
    type,
    text,
    isCause,
  }));
}

/** That of `assay grade`. A late one also says what is left of its score. */
export function reportOn(
  { results, users }: Site,
  receipt: Receipt,
  dossier: Dossier | undefined,
  format: Format,
  options: RenderOptions,
): Promise<string> {
  const result = receipt.result === null ? undefined : results.result(receipt.result);
  if (!result)
    throw new Refusal("not-graded", (words) => (receipt.state === "waiting" ? words.stillWaiting : words.fault));
  const late = dossier?.latenessOf(receipt);
  const cell: Cell = { status: result.status, earned: result.score.earned, source: "", notes: [] };
  const isNamed = late !== undefined || options.audience === "staff";
  const standing = isNamed
    ? standingOf(users.byId(receipt.user)?.name ?? "", settle(cell, late, undefined))
    : undefined;
  return render(result, format, { ...options, standing });
}
