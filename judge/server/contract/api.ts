import type { Language } from "../../base/language.ts";
import type { Annotation, Score, Status } from "../../model/result.ts";

// The HTTP API, for the browser and for `assay submit`. Times are ISO 8601, in UTC.

/** A personal link is the site's address, this, and a token. */
export const LINK_PATH = "/in/";
export const CSRF_HEADER = "x-csrf-token";
/** For whom a page was drawn. Somebody else may have signed in since, in another tab. */
export const USER_HEADER = "x-assay-user";

/** The body of `POST /api/submissions`, which answers 202 with a `SubmissionState`. */
export interface HandIn {
  /** Its path within the course, or the name of its folder. */
  exercise: string;
  /** Text by POSIX path: modules, tests, `package.json` and `tsconfig.json` alike. */
  files: Record<string, string>;
  language?: Language | undefined;
  /** Any text that is new for each submission. A request that repeats it gets the first one's answer. */
  key?: string | undefined;
}

/** Of `GET /api/submissions/:id`. With `?wait=true`, the answer comes once it is graded, or after 20 seconds. */
export interface SubmissionState {
  id: number;
  exercise: string;
  receivedAt: string;
  /** After a `fault`, which is of the judge or the exercise, the attempt is given back. */
  state: "waiting" | "graded" | "fault";
  status?: Status;
  /** As the judge gave it. */
  score?: Score;
  /** `earned` is what is left of the score. */
  late?: { days: number; percent: number; earned?: number };
  /** Those of the student's report. Lines and columns count from 1. */
  marks: Mark[];
  /** Of the student on this exercise, now. */
  progress: Progress;
}

export interface Mark extends Annotation {
  /** The line that most likely explains a failure. */
  isCause: boolean;
}

export interface Progress {
  /** What counts: the best submission after its penalty, or an adjustment. Null before there is either. */
  earned: number | null;
  possible: number;
  /** Null for no limit. */
  attemptsLeft: number | null;
  /** When a daily limit starts anew. */
  attemptsRenew?: string;
}

/** Of `GET /api/exercises`: those that are open. */
export interface ExerciseList {
  exercises: { name: string; title: string; deadline: string | null; progress: Progress; submissions: number[] }[];
}

/** Of `GET /api/submissions/:id/files`. */
export interface SubmittedFiles {
  files: Record<string, string>;
}

/** The query of `GET /api/submissions/:id/report`, which answers with the report as `assay grade` prints it. */
export interface ReportQuery {
  format: string;
  colour?: boolean;
  /** The file or folder as the student typed it. */
  path?: string;
  /** A JSON object with the variables that the format reads. */
  env?: string;
}

/** Each has its own HTTP status. With `busy` and `too-fast` comes the header `Retry-After`. */
export const REFUSALS = {
  "bad-request": 400,
  "wrong-link": 401,
  forbidden: 403,
  "not-open": 403,
  "no-attempts": 403,
  "not-found": 404,
  "not-graded": 409,
  "too-large": 413,
  "no-code": 422,
  "too-fast": 429,
  failed: 500,
  busy: 503,
} as const;

/** The body of every answer that is no success. */
export interface RefusalBody {
  error: keyof typeof REFUSALS;
  /** A sentence for the student, in the request's language. */
  message: string;
}

/** A proxy in front of the site can answer with anything. */
export function isRefusal(body: unknown): body is RefusalBody {
  const { error, message } = (body ?? {}) as Partial<RefusalBody>;
  return typeof error === "string" && Object.hasOwn(REFUSALS, error) && typeof message === "string";
}
