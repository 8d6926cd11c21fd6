import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { Localised } from "../base/language.ts";
import { InputError } from "../base/problem.ts";
import { gradebookNote } from "../messages/gradebook.ts";
import { readBytes, namesIn } from "../spec/disk.ts";
import { readAdjustments, type AdjustmentOf } from "./gradebook/adjustments.ts";
import type { Course } from "./gradebook/exercises.ts";
import { ADJUSTMENTS, ADJUSTMENTS_ALIKE, FEEDBACK, GRADES, OUTPUTS, SIMILARITY, UPLOAD } from "./gradebook/store.ts";
import { MAX_TABLE_BYTES } from "./gradebook/table.ts";
import type { Terms } from "./grading/batch.ts";
import type { Download } from "./intake/download.ts";
import type { Student } from "./intake/students.ts";
import { readTimes, type Time } from "./intake/times.ts";
import { isTimed, timeUploads } from "./intake/timing.ts";
import { matchRoster } from "./roster/match.ts";
import { readRoster, type Roster } from "./roster/read.ts";

/** The class of a batch: the download, with what the roster and adjustments.csv add to it. */
export interface Enrolment extends Terms {
  students: Student[];
  roster: Roster | undefined;
  /** About the class as a whole. */
  attention: Localised[];
}

const WORKSHEET_FOR_SEVERAL = {
  message: "the roster is the grading worksheet of one assignment, and the download has several",
  remedy: "Grade each assignment with its own worksheet, or give the export of Moodle's gradebook to --roster.",
};

export function loadRoster(file: string, out: string): Roster {
  const bytes = readBytes(file, MAX_TABLE_BYTES);
  const isRoster = (path: string): boolean => existsSync(path) && realpathSync(path) === realpathSync(file);
  if (OUTPUTS.some((name) => isRoster(join(out, name)))) {
    const remedy = "Give the roster another name, or give another folder to --out.";
    throw new InputError({ file, message: "the batch would write its own file in the place of this roster", remedy });
  }
  return readRoster(bytes, file);
}

export function enrol(download: Download, roster: Roster | undefined, course: Course, out: string): Enrolment {
  const { students, attention } = roster ? matchRoster(roster, download.students) : { ...download, attention: [] };
  const isJoined = new Set(students.flatMap(({ uploads }) => uploads.map(({ exercise }) => exercise))).size > 1;
  if (roster?.platform === "moodle-worksheet") {
    if (isJoined) throw new InputError(WORKSHEET_FOR_SEVERAL);
    addTimes(students, roster, course);
  }
  const file = join(out, ADJUSTMENTS);
  const isAdjusted = existsSync(file);
  const unread = isAdjusted || !existsSync(out) ? [] : namesIn(out).filter((name) => ADJUSTMENTS_ALIKE.test(name));
  const adjustmentOf: AdjustmentOf = isAdjusted
    ? readAdjustments(readBytes(file, MAX_TABLE_BYTES), file, students, course)
    : () => undefined;
  return {
    students,
    roster,
    hasRoster: roster !== undefined,
    sheets: [GRADES, SIMILARITY, ...(roster ? [UPLOAD, FEEDBACK] : [])],
    adjustmentOf,
    attention: [
      ...unread.map((name) => gradebookNote((say) => say.notRead(name))),
      ...untimed(students, course, !isJoined && roster?.platform !== "moodle-worksheet"),
      ...attention,
    ],
  };
}

function addTimes(students: Student[], { people }: Roster, { schedule }: Course): void {
  const timed = students.filter(({ person = -1, uploads }) => people[person]?.submitted && !uploads.some(isTimed));
  for (const { person = -1, uploads } of timed) {
    const { submitted = "", extension } = people[person] ?? {};
    for (const upload of uploads) {
      upload.time = { text: submitted };
      upload.extension = extension === undefined ? undefined : { text: extension };
    }
  }
  timeUploads(timed, schedule.timezone);
  for (const student of students) {
    const time: Time = { text: people[student.person ?? -1]?.extension ?? "" };
    if (time.text === "") continue;
    readTimes([time], schedule.timezone);
    const isOver = time.readings?.every((moment) => moment < Date.now()) === true;
    if (!isOver) student.doubt ??= gradebookNote((say) => say.stillHasTime(time.text));
  }
}

function untimed(students: Student[], { exercises }: Course, canUseWorksheet: boolean): Localised[] {
  const hasDeadline = exercises.some(({ series }) => series?.deadline !== undefined);
  if (!hasDeadline || students.some(({ uploads }) => uploads.some(isTimed))) return [];
  const isMoodle = students.some(({ downloaded }) => downloaded?.platform === "moodle");
  return [
    gradebookNote((say) => (isMoodle && canUseWorksheet ? `${say.noTimes}. ${say.noTimesInMoodle}` : say.noTimes)),
  ];
}
