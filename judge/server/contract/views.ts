import type { Series } from "../../authoring/schedule.ts";
import type { Language, Localised } from "../../base/language.ts";
import type { Progress, SubmissionState } from "./api.ts";

// All that a student's pages are drawn from. Times are milliseconds since 1970.

/** What every page needs. */
export interface Visit {
  language: Language;
  /** Of the course. */
  title: Localised;
  timezone: string;
  now: number;
  /** The page answers a form, so it cannot be asked for again in another language. */
  answersForm?: boolean;
  /** Also true for staff who try the site as the test student. */
  isStaff?: boolean;
  /** Absent on the page that tells a stranger to use their link. */
  user?: { id: number; name: string; role: "student" | "staff" } | undefined;
  /** For the field `_csrf` of a form, and for `CSRF_HEADER`. */
  csrf: string;
  /** The page's policy lets in a `<style>` element that has it. */
  styleNonce: string;
}

export interface SeriesView extends Pick<Series, "opens" | "deadline" | "late" | "attempts"> {
  /** Absent for the exercises that are in no series. */
  name?: Localised | undefined;
  /** Empty until it opens. */
  exercises: ExerciseSummary[];
}

export interface ExerciseSummary {
  /** Its page is at `/exercises/<id>`, and the id may hold slashes. */
  id: string;
  title: Localised;
  progress: Progress;
  submissions: number;
  /** One of them is correct, even if a penalty keeps it from full marks. */
  hasCorrect?: boolean;
  /** This student's own deadline. */
  extension?: number | undefined;
}

export interface ExerciseView extends ExerciseSummary {
  series: Omit<SeriesView, "exercises">;
  /** Safe markup. */
  description: string;
  /** The files that the editor starts with, the main one first. */
  starter: Record<string, string>;
  /** Modules that a submission may import, and cannot change. */
  provided?: Record<string, string>;
  /** The latest first. */
  earlier: SubmissionState[];
  adjustment?: { score?: number | undefined; comment: string } | undefined;
}
