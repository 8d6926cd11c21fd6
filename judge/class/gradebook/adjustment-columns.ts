import { nearest } from "../../base/nearest.ts";
import { InputError } from "../../base/problem.ts";
import { clip, harmless } from "../../base/text.ts";
import { squash } from "./exercises.ts";
import type { TableRecord } from "./table.ts";

export interface Columns {
  headings: TableRecord;
  /** Of the student, the exercise, the score and the comment. -1 for one that is absent. */
  places: number[];
  /** Of a column `id`, as rows from grades.csv have. */
  idPlace: number;
  isFromGrades: boolean;
}

/** After `squash`. */
const MEANINGS = {
  student: /^student$/,
  exercise: /^(exercise|oefening)$/,
  score: /^score$/,
  comment: /^(comments?|opmerking|commentaar)$/,
};
const ID = /^id$/;
const MAX_TITLE_ROWS = 10;

/** Other columns are allowed, unless one may be meant for a column that is absent. */
export function adjustmentColumns(table: TableRecord[], file: string): Columns {
  const refusal = ({ line }: TableRecord, message: string): InputError =>
    new InputError({ file, line, message, remedy: "Start with the headings student,exercise,score,comment." });
  const placesOf = ({ fields }: TableRecord, meaning: RegExp): number[] =>
    fields.flatMap((field, column) => (meaning.test(squash(field)) ? [column] : []));
  const has = (record: TableRecord, meaning: RegExp): boolean => placesOf(record, meaning).length > 0;
  const headings = table
    .slice(0, MAX_TITLE_ROWS + 1)
    .find((record) => has(record, MEANINGS.student) && (has(record, MEANINGS.score) || has(record, MEANINGS.comment)));
  if (!headings) throw refusal(table[0] as TableRecord, 'there are no headings "student" and "score"');
  const others = headings.fields.filter(
    (field) => field && ![...Object.values(MEANINGS), ID].some((each) => each.test(squash(field))),
  );
  const places = Object.entries(MEANINGS).map(([name, meaning]) => {
    const [place = -1, second] = placesOf(headings, meaning);
    if (second !== undefined) throw refusal(headings, `two columns are called "${name}"`);
    const meant = others.find((other) => name !== "exercise" || nearest(other.slice(0, 40), [name]));
    if (place < 0 && meant)
      throw refusal(headings, `there is no column "${name}", and "${harmless(clip(meant, 40))}" is not understood`);
    return place;
  });
  const [idPlace = -1] = placesOf(headings, ID);
  return { headings, places, idPlace, isFromGrades: has(headings, /^status$/) && has(headings, /^possible$/) };
}
