import type { Course, Exercise } from "./exercises.ts";
import type { Row } from "./rows.ts";
import type { Scores } from "./store.ts";

export interface Change {
  student: string;
  /** Empty outside a course. */
  exercise: string;
  /** Null stands for no grade. */
  before: number | null;
  after: number | null;
}

/** A lone exercise goes unnamed, so that its scores can be compared after its folder is renamed. */
export function scoreKeyOf({ id }: Exercise, { isCourse }: Course): string {
  return isCourse ? id : "";
}

export function scoresOf(rows: Row[], course: Course): Scores {
  const exercises = course.exercises.map((exercise) => scoreKeyOf(exercise, course));
  return rows.flatMap(({ key, cells }) =>
    cells.map(({ earned }, index): Scores[number] => [key, exercises[index] ?? "", earned ?? null]),
  );
}

export function changesOf(rows: Row[], earlier: Scores, now: Scores): Change[] {
  const known = new Map(earlier.map(([student, exercise, earned]) => [JSON.stringify([student, exercise]), earned]));
  const names = new Map(rows.map(({ key, name, id }) => [key, id === name ? name : `${name} (${id})`]));
  return now.flatMap(([key, exercise, after]) => {
    const before = known.get(JSON.stringify([key, exercise]));
    return before === undefined || before === after
      ? []
      : [{ student: names.get(key) ?? key, exercise, before, after }];
  });
}

export function describeChange({ student, exercise, before, after }: Change): string {
  return `${student}${exercise && `, ${exercise}`}: ${before ?? "no grade"} -> ${after ?? "no grade"}`;
}
