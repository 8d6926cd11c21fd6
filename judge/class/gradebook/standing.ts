import type { Localised } from "../../base/language.ts";
import { gradebookNote } from "../../messages/gradebook.ts";
import type { Standing } from "../../report/standing.ts";
import { afterPenalty, type Lateness } from "./lateness.ts";
import { totalOf, type Adjustment, type Cell, type Row } from "./rows.ts";

/** What the judge gave, before any penalty or adjustment. */
export function rawOf({ earned, raw, late, adjustment }: Cell): number | undefined {
  return late || adjustment ? raw : earned;
}

export function rawTotalOf(row: Row): number | undefined {
  return totalOf({ ...row, cells: row.cells.map((cell) => ({ ...cell, earned: rawOf(cell) })) });
}

/** The cell with the points that count. Settling it again starts from the judge's score. */
export function settle(cell: Cell, lateness: Lateness | undefined, adjustment: Adjustment | undefined): Cell {
  const raw = rawOf(cell);
  const late = cell.status === "missing" ? undefined : lateness;
  const earned = adjustment?.score ?? (raw === undefined ? undefined : afterPenalty(raw, late));
  return { ...cell, earned, raw: late || adjustment ? raw : undefined, late, adjustment };
}

/** Why a settled cell's points are not the judge's. */
export function standingNotes({ late, adjustment }: Cell): Localised[] {
  const isFinal = adjustment?.score !== undefined;
  return [
    ...(late ? [gradebookNote((say) => (late.isAtLeast ? say.late : say.daysLate(late.days)))] : []),
    ...(late?.percent && !isFinal ? [gradebookNote((say) => say.penalty(late.percent))] : []),
    ...(isFinal ? [gradebookNote((say) => say.adjusted)] : []),
  ];
}

export function standingOf(student: string, { earned, late, adjustment }: Cell): Standing {
  const isAdjusted = adjustment?.score !== undefined;
  return {
    student,
    earned,
    late: late && {
      days: late.isAtLeast ? undefined : late.days,
      percent: isAdjusted ? 0 : late.percent,
      atLeast: (late.mayCostMore && !isAdjusted) || undefined,
    },
    adjusted: isAdjusted || undefined,
    comment: adjustment?.comment || undefined,
  };
}

/**
 * Points as somebody typed them, with a decimal point or comma. Undefined for anything else, such as `+2` or `50%`, and
 * for `1,500` where there are that many points to earn.
 */
export function readScore(typed: string, possible: number): number | undefined {
  const text = typed.trim();
  if (!/^(\d{1,9}([.,]\d*)?|[.,]\d+)$/.test(text)) return undefined;
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(text) && Number(text.replace(/[.,]/, "")) <= possible) return undefined;
  return Number(Number(text.replace(",", ".")).toFixed(4));
}
