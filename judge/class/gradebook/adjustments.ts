import { digest } from "../../base/cache.ts";
import { nearest } from "../../base/nearest.ts";
import { InputError, type Problem } from "../../base/problem.ts";
import { clip, harmless } from "../../base/text.ts";
import { MAX_COMMENT_LENGTH } from "../../report/standing.ts";
import { adjustmentColumns, type Columns } from "./adjustment-columns.ts";
import { scoreKeyOf } from "./changes.ts";
import { isNamedFor, pointsOf, squash, type Course, type Exercise } from "./exercises.ts";
import { People } from "./people.ts";
import type { Adjustment, Identity } from "./rows.ts";
import { readScore } from "./standing.ts";
import { readTable, type TableRecord } from "./table.ts";

export interface AdjustmentRow extends Adjustment {
  line: number;
  /** Changes when the row is edited, and not when it moves or the file is saved another way. */
  digest: string;
}

export type AdjustmentOf = (student: Identity, exercise: Exercise) => AdjustmentRow | undefined;

const MAX_PROBLEMS = 20;
const MAX_LISTED = 5;
const QUOTE_IT = 'Put a field that holds a comma between quotation marks, as in "2,5" or "Good, but late".';
const COPY_OF_GRADES = {
  message: "this is a copy of grades.csv, so every score would be final, and no regrading would change one",
  remedy: 'Keep only the rows that you changed. If you mean all of them, remove the column "possible".',
};

const quoted = (text: string): string => `"${harmless(clip(text, 80).replace(/\s+/g, " "))}"`;
const cellKey = ({ key }: Identity, { id }: Exercise): string => JSON.stringify([key, id]);

/** Throws an `InputError` with each row that could give a wrong grade. */
export function readAdjustments(bytes: Buffer, file: string, students: Identity[], course: Course): AdjustmentOf {
  const table = readTable(bytes, file);
  if (table.length === 0) return () => undefined;
  const columns = adjustmentColumns(table, file);
  const reader = new Reader(columns, students, course);
  const problems: Problem[] = [];
  for (const record of table) {
    const fault = reader.read(record);
    if (fault && problems.push({ file, line: record.line, ...fault }) === MAX_PROBLEMS) break;
  }
  if (problems.length > 0) throw new InputError(problems);
  if (columns.isFromGrades && students.length > 1 && reader.rows.size === students.length)
    throw new InputError({ file, line: columns.headings.line, ...COPY_OF_GRADES });
  return (student, exercise) => reader.rows.get(cellKey(student, exercise));
}

class Reader {
  readonly rows = new Map<string, AdjustmentRow>();
  private readonly people: People<Identity>;
  private readonly listed: People<Identity>;

  constructor(
    private readonly columns: Columns,
    private readonly students: Identity[],
    private readonly course: Course,
  ) {
    this.people = new People(students);
    this.listed = new People(students.filter(({ person }) => person !== undefined));
  }

  read({ line, fields }: TableRecord): Problem | undefined {
    const { headings, places, idPlace } = this.columns;
    if (line < headings.line)
      return fields.some((field) => this.people.find(field).length > 0) && fields.filter(Boolean).length > 1
        ? { message: "this row stands above the headings", remedy: "Move the headings to the top." }
        : undefined;
    if (fields.join() === headings.fields.join()) return undefined;
    const extra = fields.find((field, column) => field !== "" && !headings.fields[column]);
    if (extra !== undefined)
      return { message: `this row has more fields than there are headings: ${quoted(extra)}`, remedy: QUOTE_IT };
    const [who = "", what = "", typed = "", comment = ""] = places.map((column) => fields[column]);
    const [student, exercise] = [this.student(who, fields[idPlace]), this.exercise(what)];
    if ("message" in student) return student;
    if ("message" in exercise) return exercise;
    if (typed === "" && comment === "") return undefined;
    const score = typed === "" ? undefined : readScore(typed, pointsOf([exercise]));
    if (typed !== "" && score === undefined) {
      const remedy = "Write the points that count as a plain number, such as 7.5, or nothing for only a comment.";
      return { message: `${quoted(typed)} is no score`, remedy };
    }
    if (/^\d+$/.test(typed) && /^\d+$/.test(comment))
      return {
        message: `this may be the score ${typed},${clip(comment, 20)}, cut at its comma`,
        remedy: "Write it with a decimal point, or add a word to the comment.",
      };
    if (comment.length > MAX_COMMENT_LENGTH)
      return { message: `this comment is longer than the limit of ${MAX_COMMENT_LENGTH} characters` };
    const earlier = this.rows.get(cellKey(student, exercise));
    if (earlier)
      return { message: `line ${earlier.line} is for the same student and exercise`, remedy: "Keep one of the rows." };
    // A spreadsheet drops the zeros in front of an id.
    const content = [who.replace(/^0+/, ""), scoreKeyOf(exercise, this.course), score, comment];
    this.rows.set(cellKey(student, exercise), {
      line,
      score,
      comment,
      digest: digest(JSON.stringify(content)).slice(0, 16),
    });
    return undefined;
  }

  /** A file that may be somebody's is often called as they are, and only their own row is uploaded. */
  private find(written: string): Identity[] {
    const found = this.people.find(written);
    const listed = this.listed.find(written);
    return listed.length > 0
      ? [...listed, ...found.filter((each) => each.person === undefined && each.downloaded)]
      : found;
  }

  private student(written: string, id = ""): Identity | Problem {
    if (written === "") return { message: "this row names no student" };
    const named = this.find(written);
    // An id that is nobody's may be from another system.
    const owners = this.find(id);
    const found = owners.length > 0 ? named.filter((each) => owners.includes(each)) : named;
    if (found.length === 0 && named.length > 0)
      return {
        message: `${quoted(id)} is the id of somebody other than ${quoted(written)}`,
        remedy: "Correct one of them.",
      };
    if (found.length === 1) return found[0] as Identity;
    if (found.length > 1) {
      const names = found.slice(0, MAX_LISTED).map(({ name, id }) => quoted(`${name} (${id})`));
      return {
        message: `${quoted(written)} matches several students: ${names.join(", ")}`,
        remedy: "Write the id of one.",
      };
    }
    const meant = nearest(
      written.slice(0, 100),
      this.students.map(({ name }) => name),
    );
    const remedy =
      "Write an id or a name from grades.csv. A student who handed in nothing is only known from --roster.";
    return { message: `${quoted(written)} matches nobody`, remedy: meant ? `Did you mean ${quoted(meant)}?` : remedy };
  }

  private exercise(written: string): Exercise | Problem {
    const { exercises } = this.course;
    const tests: ((exercise: Exercise) => boolean)[] = [
      ({ id }) => written === "" || id === written,
      (exercise) => squash(exercise.id) === squash(written) || isNamedFor(written, exercise),
    ];
    const found = tests.map((test) => exercises.filter(test)).find(({ length }) => length > 0) ?? [];
    if (found.length === 1) return found[0] as Exercise;
    const ids = (found.length > 0 ? found : exercises).map(({ id }) => id);
    const meant = nearest(written.slice(0, 100), ids);
    const remedy = meant
      ? `Did you mean ${quoted(meant)}?`
      : `Write it as grades.csv does, such as ${quoted(ids[0] ?? "")}.`;
    if (written === "") return { message: "this row names no exercise, and the batch has several", remedy };
    return {
      message: `${quoted(written)} is ${found.length > 0 ? "the name of several exercises" : "no exercise"} of this batch`,
      remedy,
    };
  }
}
