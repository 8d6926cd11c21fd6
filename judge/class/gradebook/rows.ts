import type { Localised } from "../../base/language.ts";
import type { Result, Status, TabResult } from "../../model/result.ts";
import { statusForStudents } from "../../report/view/redact.ts";
import type { Lateness } from "./lateness.ts";
import type { Fault } from "./task.ts";

/** Why there is nothing to grade. */
export type Absence = "missing" | "empty" | "ambiguous" | "unreadable";

export type Platform = "canvas" | "moodle" | "brightspace" | "dodona";

/** Who a student is, by the download and by the roster. */
export interface Identity {
  /** Unique, and the same in the next download. */
  key: string;
  name: string;
  /** The platform's number or user name; otherwise the name of the file or folder. */
  id: string;
  /** Their index in the roster. */
  person?: number | undefined;
  /** What else staff may call them. */
  aliases?: string[] | undefined;
  /** As a platform's download has them. */
  downloaded?: { platform: Platform; name: string; id: string } | undefined;
  /** Why it is unsure which work is theirs. Having none then gives `ambiguous`, and not 0. */
  doubt?: Localised | undefined;
}

/** One student, with a cell for each exercise. It is all that stays in memory once the reports are written. */
export interface Row extends Identity {
  cells: Cell[];
}

export interface Cell {
  /** Only the site has work that is `waiting`. */
  status: Status | Absence | Fault | "waiting";
  /** What counts. Absent when somebody has to look at it first. */
  earned?: number | undefined;
  /** What the judge gave, where a late penalty or an adjustment came after it. */
  raw?: number | undefined;
  late?: Lateness | undefined;
  adjustment?: Adjustment | undefined;
  source: string;
  notes: Localised[];
  /** It has a grade, but its notes give staff a reason to look at it. */
  isDoubtful?: boolean;
  /** Stands in for the report where there is an adjustment and no graded work. Named as `report` is. */
  page?: string;
  graded?: {
    /** Of the stored result. */
    key: string;
    /** Within the output folder, without an extension. */
    report: string;
    tabs: TabSummary[];
  };
}

/** What staff decided. Its score is final: no late penalty comes off it. */
export interface Adjustment {
  score?: number | undefined;
  comment: string;
}

/** Students who do the same on a tab share one of these. */
export interface TabSummary {
  earned: number;
  failures: Failure[];
  skipped: number[];
}

export interface Failure {
  item: number;
  status: Status;
  behaviour: string;
}

export class Summaries {
  private readonly known = new Map<string, TabSummary>();

  of(result: Result): { status: Status; earned: number; tabs: TabSummary[] } {
    const tabs = result.tabs.map((tab) => {
      const summary = summarise(tab);
      const text = JSON.stringify(summary);
      if (!this.known.has(text)) this.known.set(text, summary);
      return this.known.get(text) as TabSummary;
    });
    return { status: statusForStudents(result), earned: result.score.earned, tabs };
  }
}

function summarise({ score, items }: TabResult): TabSummary {
  const summary: TabSummary = { earned: score.earned, failures: [], skipped: [] };
  items.forEach(({ status, behaviour = "" }, item) => {
    if (status === "skipped") summary.skipped.push(item);
    else if (status !== "correct") summary.failures.push({ item, status, behaviour });
  });
  return summary;
}

export function sum(points: number[]): number {
  return Math.round(points.reduce((total, part) => total + part, 0) * 10_000) / 10_000;
}

/** Undefined while any of the cells has no grade. */
export function totalOf({ cells }: Row): number | undefined {
  return cells.some(({ earned }) => earned === undefined) ? undefined : sum(cells.map(({ earned = 0 }) => earned));
}

/** Without work that matches nobody on the roster, if there is one. */
export function enrolled(rows: Row[]): Row[] {
  const listed = rows.filter(({ person }) => person !== undefined);
  return listed.length > 0 ? listed : rows;
}

/** What the student gets back: its path within the output folder, without `.html`. */
export function reportOf({ graded, page }: Cell): string | undefined {
  return graded?.report ?? page;
}
