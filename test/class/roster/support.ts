import { join } from "node:path";
import { loadCourse, type Course } from "../../../judge/class/gradebook/exercises.ts";
import type { Cell, Row } from "../../../judge/class/gradebook/rows.ts";
import { findStudents } from "../../../judge/class/intake/layout.ts";
import { pick } from "../../../judge/class/intake/pick.ts";
import { matchRoster } from "../../../judge/class/roster/match.ts";
import { readRoster } from "../../../judge/class/roster/read.ts";
import { workspace } from "../../support/workspace.ts";
import { DOUBLE, HALF, RIGHT, under } from "../support.ts";

export const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section,Notes,Twice as much (901),Essay (902),Final Score (2027)
,,,,,,Manual Posting,,
    Points Possible,,,,,,10.00,"1,000.00",(read only)
"Doe, Jane",101,s001,jdoe,Group A,shy,,850.00,85.00
"Müller, Zoë",102,s002,zmuller,Group A,,,EX,0.00
"Berg, Jan van der",103,s003,jberg,Group B,,,7.50,7.50
"Student, Test",199,,0123456789abcdef,Group A,,,,0.00
`;

export const WORKSHEET = `Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments
Participant 11,Jane Doe,jane@example.org,"Submitted for grading - Extension granted until: Friday, 19 February 2027, 10:00 PM",,20.00,Yes,"Monday, 15 February 2027, 9:05 PM",-,Well done
Participant 12,Zoë Müller,zoe@example.org,No submission,,20.00,Yes,-,-,
`;

export const MOODLE = `First name,Last name,ID number,Institution,Department,Email address,Assignment: Twice as much (Real),Quiz: Loops (Real),Course total (Real),Last downloaded from this course
Jane,Doe,s001,,,jane@example.org,-,4.00,4.00,1802700000
Zoë,Müller,,,,zoe@example.org,-,-,-,1802700000
`;

export const BRIGHTSPACE = `OrgDefinedId,Username,Last Name,First Name,Email,Twice as much Points Grade <Numeric MaxPoints:6 Weight:5>,Essay Points Grade <Numeric MaxPoints:9>,End-of-Line Indicator
#0001,#jdoe,Doe,Jane,jane@example.org,,8,#
#0002,#zmuller,Müller,Zoë,zoe@example.org,,,#
`;

export const rosterOf = (text: string | Buffer) => readRoster(Buffer.from(text), "roster.csv");

/** Worth 3 points. */
export const oneExercise = () => loadCourse(workspace(DOUBLE));

/** Worth 3 and 1 points. */
export function twoExercises(schedule?: string) {
  const half = { ...HALF, "solution.js": "function half(n) { return n / 2; }" };
  const files = { ...under("double", DOUBLE), ...under("half", half), ...(schedule && { "course.yaml": schedule }) };
  return loadCourse(join(workspace(under("programming", files)), "programming"));
}

/** Reads a download with these files, and matches it. */
export async function matched(text: string, paths: string[], course: Course) {
  const code = Buffer.from(`${RIGHT}\nfunction half(n) { return n / 2; }`);
  const entries = paths.map((path) => ({ path: path.split("/"), read: () => Promise.resolve(code) }));
  const roster = rosterOf(text);
  return { roster, ...matchRoster(roster, (await findStudents(entries, "download", course)).students) };
}

/** The rows of a batch in which all work earns one point. */
export async function gradebook(text: string, paths: string[], course: Course) {
  const { roster, students } = await matched(text, paths, course);
  const rows: Row[] = [];
  for (const student of students) {
    const cells: Cell[] = [];
    for (const exercise of course.exercises) {
      const { source, ...picked } = await pick(student, exercise, course);
      const absent: Partial<Cell> = student.doubt ? { status: "ambiguous" } : { status: "missing", earned: 0 };
      cells.push({ status: "wrong", source, notes: [], ...("absence" in picked ? absent : { earned: 1 }) });
    }
    rows.push({ ...student, cells });
  }
  return { roster, rows };
}
