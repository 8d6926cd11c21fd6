import type { Localised } from "../../base/language.ts";
import { gradebookNote } from "../../messages/gradebook.ts";
import type { AdjustmentRow } from "../gradebook/adjustments.ts";
import { pointsOf, type Exercise } from "../gradebook/exercises.ts";
import type { Cell } from "../gradebook/rows.ts";
import { rawOf } from "../gradebook/standing.ts";
import type { Picked } from "../intake/pick.ts";
import { isUnreadable } from "../intake/timing.ts";

/** `doubts` are the notes that staff should act on. */
export interface Remarks {
  notes: Localised[];
  doubts: Localised[];
}

/** For a settled cell. `areOthersTimed` is false where the whole download tells no times, which is said once. */
export function timeRemarks(cell: Cell, picked: Picked, { series }: Exercise, areOthersTimed: boolean): Remarks {
  const { late, adjustment } = cell;
  const { upload, isTimeUnsure } = picked;
  const remarks: Remarks = { notes: [], doubts: [] };
  if (!upload || cell.status === "missing") return remarks;
  const isFinal = adjustment?.score !== undefined;
  if (series?.deadline === undefined) return remarks;
  const { time, extension } = upload;
  if (extension) remarks.notes.push(gradebookNote((say) => say.extension(extension.text)));
  if (isFinal || rawOf(cell) === 0) return remarks;
  if (isUnreadable(upload)) {
    const text = time?.readings ? extension?.text : time?.text;
    if (areOthersTimed) remarks.doubts.push(gradebookNote((say) => (text ? say.unreadableTime(text) : say.noTime)));
  } else if (isTimeUnsure) remarks.doubts.push(gradebookNote((say) => say.mildestReading(time?.text ?? "")));
  else if (late?.mayCostMore) remarks.doubts.push(gradebookNote((say) => say.oneDayCounted));
  return remarks;
}

export function adjustmentDoubts({ score, line }: AdjustmentRow, exercise: Exercise, isOutdated: boolean): Localised[] {
  const possible = pointsOf([exercise]);
  return [
    ...(score !== undefined && score > possible ? [gradebookNote((say) => say.aboveMaximum(possible, line))] : []),
    ...(isOutdated ? [gradebookNote((say) => say.outdated(line))] : []),
  ];
}
