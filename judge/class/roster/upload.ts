import { stringify } from "csv-stringify/sync";
import { groupBy } from "../../base/group-by.ts";
import { counted } from "../../messages/counted.ts";
import { asText } from "../gradebook/csv.ts";
import { pointsOf, squash, unworked, type Course, type Exercise } from "../gradebook/exercises.ts";
import { totalOf, type Row } from "../gradebook/rows.ts";
import { columnsFor } from "./headings.ts";
import { quoted, quotedList } from "./quoted.ts";
import type { Column, Person, Roster } from "./roster.ts";
import { isExempt, isGrade, targetsOf, type Target } from "./targets.ts";

interface Filled extends Column {
  points: number;
  /** One for each person: undefined where Assay gives none. */
  grades: (number | undefined)[];
  remarks: string[];
}

type Test = (grade: number | undefined, was: string, person: Person) => boolean;

/** The order in which Canvas demands them. */
const CANVAS_ORDER = "student lastname firstname id sisuserid sisloginid integrationid rootaccount section".split(" ");

/** The grades in the import format of the roster's platform. `remarks` are sentences for the terminal. */
export function uploadCsv(roster: Roster, rows: Row[], course: Course): { text: string; remarks: string[] } {
  const { platform, people } = roster;
  const byPerson = new Map(rows.map((row) => [row.person, row]));
  const idle = unworked(rows, course);
  const targets = targetsOf(roster, course);
  const worked = targets.filter(({ exercises }) => exercises.some((exercise) => !idle.includes(exercise)));
  // With no work at all, the file keeps its columns and has no grades.
  const filled = (worked.length > 0 ? worked : targets).map((target) =>
    fill(target, roster, worked.length > 0 ? byPerson : new Map(), course),
  );
  const hasGrade = (person: number): boolean => filled.some(({ grades }) => grades[person] !== undefined);
  // In a gradebook, an empty field erases a grade that was given after the export.
  const keepsAll = platform === "plain" || platform === "moodle-worksheet";
  const listed = [...people.keys()].filter((person) => keepsAll || hasGrade(person));
  const before = identifyingColumns(roster);
  const end = platform === "brightspace" ? [{ heading: "End-of-Line Indicator", values: people.map(() => "#") }] : [];
  const columns = [...before, ...filled, ...roster.after, ...end];
  const possible = [...before.map((_, at) => (at === 0 ? "    Points Possible" : "")), ...filled.map((f) => f.points)];
  const records = [
    columns.map(({ heading }) => heading),
    ...(platform === "canvas" ? [possible.map(String)] : []),
    ...listed.map((person) => columns.map(({ values }) => values[person] ?? "")),
  ];
  const text = stringify(
    // A lone dash is Moodle's word for nothing, and no formula.
    records.map((fields) => fields.map((field) => (field === "-" ? field : asText(field)))),
    // Canvas looks for exactly "LastName" at the start of the file.
    { bom: platform !== "canvas" || records[0]?.[0] !== "LastName", record_delimiter: "windows", quoted_match: /;/ },
  );
  const remarks = [
    ...filled.flatMap((each) => each.remarks),
    ...idleRemarks(idle, worked),
    ...moodleRemarks(roster, before),
    ...gaps(rows),
  ];
  return { text, remarks };
}

function fill(target: Target, { platform, people }: Roster, rows: Map<unknown, Row>, course: Course): Filled {
  const { assignment, exercises } = target;
  const own = pointsOf(exercises);
  const points = assignment?.points ?? own;
  const earlier = (person: number): string => assignment?.values[person] ?? (platform === "moodle" ? "-" : "");
  const counts = course.exercises.map((exercise) => exercises.includes(exercise));
  const grades = people.map((_, person) => {
    const row = rows.get(person);
    const total = row && totalOf({ ...row, cells: row.cells.filter((_cell, index) => counts[index]) });
    if (total === undefined || isExempt(earlier(person))) return undefined;
    return Math.round(Number(((own === 0 ? total : (total * points) / own) * 100).toFixed(6))) / 100;
  });
  const heading = assignment?.heading ?? newHeading(target.title, own, platform);
  const whose = (test: Test, remark: string): string[] => {
    const names = people.filter((each, person) => test(grades[person], earlier(person), each)).map(({ name }) => name);
    return names.length === 0
      ? []
      : [`${remark.replace("#", counted(names.length, "student"))}: ${quotedList(names)}.`];
  };
  const isChanged = (grade: number | undefined, was: string): boolean =>
    grade !== undefined && isGrade(was) && Number(was.replace(",", ".")) !== grade;
  const scale = points === own ? `out of ${own}` : `scaled from ${own} to ${counted(points, "point")}`;
  const isUnscaled = assignment !== undefined && assignment.points === undefined;
  return {
    heading,
    points,
    grades,
    values: grades.map((grade, person) => String(grade ?? earlier(person))),
    remarks: [
      `upload.csv ${assignment ? "fills the" : "adds a new"} column ${quoted(heading)}, ${scale}.`,
      ...(isUnscaled ? [`The roster gives no maximum for it: see that it is ${own} on the platform.`] : []),
      ...whose(
        (grade, was, { isLocked }) => !isLocked && isChanged(grade, was),
        "It replaces the platform's grade of #",
      ),
      ...whose(
        (grade, was, { isLocked = false }) => isLocked && (isGrade(was) ? isChanged(grade, was) : grade !== undefined),
        "Moodle will skip the grade of #, which is locked or overridden in its gradebook",
      ),
      ...whose((_, was) => isExempt(was), "It leaves # excused or unassigned"),
      ...whose((grade = 0) => grade > points, "It is above the maximum, which a platform may cap or skip, for #"),
    ],
  };
}

function newHeading(title: string, points: number, platform: Roster["platform"]): string {
  if (platform === "brightspace") return `${title} Points Grade <Numeric MaxPoints:${points}>`;
  // Canvas would take a closing number in brackets for the id of another assignment.
  return platform === "canvas" ? title.replace(/\((\d+)\)$/, "[$1]") : title;
}

function identifyingColumns({ platform, before }: Roster): Column[] {
  if (platform === "canvas") {
    const rank = ({ heading }: Column): number => CANVAS_ORDER.indexOf(squash(heading));
    const hasSection = before.some(({ heading }) => squash(heading) === "section");
    return [...before, ...(hasSection ? [] : [{ heading: "Section", values: [] }])].sort((a, b) => rank(a) - rank(b));
  }
  // Moodle gives the grade in a row whose key is empty to the student of the row above.
  const isPatchy = (column: Column): boolean => isKey(column) && column.values.some(Boolean) && !isWhole(column);
  const hasWholeKey = before.some((column) => isKey(column) && isWhole(column));
  return platform === "moodle" && hasWholeKey ? before.filter((column) => !isPatchy(column)) : before;
}

const isKey = ({ heading }: Column): boolean => columnsFor([heading], "id", "login", "email").length > 0;
const isWhole = ({ values }: Column): boolean => values.every((value) => value !== "" && asText(value) === value);

function moodleRemarks({ platform }: Roster, before: Column[]): string[] {
  if (platform !== "moodle") return [];
  const key = before.findLast((column) => isKey(column) && isWhole(column));
  return [
    key
      ? `In Moodle's import, identify users by ${quoted(key.heading)}.`
      : "No column identifies everybody, so do not import this in Moodle: use the assignment's grading worksheet.",
  ];
}

function idleRemarks(idle: Exercise[], worked: Target[]): string[] {
  const isSummed = (exercise: Exercise): boolean => worked.some(({ exercises }) => exercises.includes(exercise));
  return [...groupBy(idle, isSummed)].map(([summed, exercises]) => {
    const names = quotedList(exercises.map(({ id }) => id));
    return `No work was found for ${names}, which ${summed ? "counts as 0 in the total" : "is left out"}.`;
  });
}

function gaps(rows: Row[]): string[] {
  const ungraded = rows.filter((row) => row.person !== undefined && totalOf(row) === undefined);
  const strays = rows.filter(({ person }) => person === undefined);
  const names = (some: Row[]): string => quotedList(some.map(({ name }) => name));
  return [
    ...(ungraded.length > 0
      ? [`It lacks a grade for ${counted(ungraded.length, "student")}: ${names(ungraded)}.`]
      : []),
    ...(strays.length > 0 ? [`It leaves out work that matches nobody: ${names(strays)}. Check who got a 0.`] : []),
  ];
}
