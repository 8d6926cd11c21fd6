import { DateTime } from "luxon";
import type { Series } from "../../authoring/schedule.ts";

export interface Lateness {
  /** Each day that has begun counts. */
  days: number;
  /** Of the raw score. */
  percent: number;
  /** The download says that it was late, and not by how much. */
  isAtLeast?: boolean;
  /** And more days would make a difference. */
  mayCostMore?: boolean;
}

/** By the course's calendar, so a day may have 23 or 25 hours. Zero for work that is on time. */
export function daysLate(time: number, deadline: number | undefined, zone: string): number {
  if (deadline === undefined || time <= deadline) return 0;
  const at = (moment: number): DateTime => DateTime.fromMillis(moment, { zone });
  return Math.ceil(at(time).diff(at(deadline), "days").days);
}

/** Undefined for work that is on time. */
export function latenessOf(days: number, { late }: Pick<Series, "late">): Lateness | undefined {
  if (days === 0) return undefined;
  return { days, percent: late ? Math.min(100, Number((late.percent * (late.isDaily ? days : 1)).toFixed(4))) : 100 };
}

export function afterPenalty(raw: number, lateness: Lateness | undefined): number {
  return lateness ? Math.round(raw * (100 - lateness.percent) * 100) / 10_000 : raw;
}
