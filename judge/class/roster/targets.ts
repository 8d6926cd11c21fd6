import { basename, resolve } from "node:path";
import { LANGUAGES, localise, type Localised } from "../../base/language.ts";
import { squash, type Course, type Exercise } from "../gradebook/exercises.ts";
import type { Assignment, Roster } from "./roster.ts";

/** A column of grades: the sum of some exercises. */
export interface Target {
  title: string;
  exercises: Exercise[];
  /** Absent for a new column. */
  assignment?: Assignment | undefined;
}

/** Which of the platform's columns to fill. Each exercise counts in exactly one target. */
export function targetsOf({ platform, assignments }: Roster, { exercises, isCourse, schedule }: Course): Target[] {
  const free = new Set(assignments);
  const targetFor = (titles: Localised[], own: Exercise[]): Target => {
    const names = titles.flatMap((title) => LANGUAGES.map((language) => localise(title, language)));
    const wanted = names.map(squash).filter(Boolean);
    const [assignment, rival] = [...free].filter(({ title }) => wanted.includes(squash(title)));
    if (assignment && !rival) free.delete(assignment);
    return { title: names[0] ?? "", exercises: own, assignment: rival ? undefined : assignment };
  };
  const forExercise = (exercise: Exercise): Target => {
    const { plan, id } = exercise;
    const isShared = exercises.some(
      (other) => other !== exercise && other.aliases.some((a) => exercise.aliases.includes(a)),
    );
    return targetFor(isShared ? [id] : [plan.title, plan.name, id], [exercise]);
  };
  const [first] = exercises as [Exercise];
  const [only, second] = assignments;
  if (platform === "moodle-worksheet") return [{ title: only?.title ?? "", exercises, assignment: only }];
  const each = exercises.map(forExercise);
  const isNamed = ({ assignment }: Target): boolean => assignment !== undefined;
  const folder = basename(resolve(first.path, ...first.id.split("/").map(() => "..")));
  if (isCourse && !each.every(isNamed)) {
    const whole = targetFor([schedule.title ?? folder, folder], exercises);
    if (isNamed(whole)) return [whole];
    const series = schedule.series
      .map((one) => ({ name: one.name, own: exercises.filter((exercise) => exercise.series === one) }))
      // A course folder may hold only a part of a series, whose sum would be too low.
      .filter(({ own }) => own.length > 0 && own.length === own[0]?.series?.folders.length)
      .filter(({ own }) => !each.some((target) => isNamed(target) && own.includes(target.exercises[0] as Exercise)))
      .map(({ name, own }) => targetFor([name], own))
      .filter(isNamed);
    const rest = each.filter(
      (target) => !series.some((one) => one.exercises.includes(target.exercises[0] as Exercise)),
    );
    if (series.length > 0 || each.some(isNamed)) return [...series, ...rest];
    if (exercises.length > 1) return [whole];
  }
  const isSpare = !second && !each.some(isNamed) && only?.values.every((value) => !isGrade(value));
  return isSpare ? [{ title: only?.title ?? "", exercises, assignment: only }] : each;
}

/** Canvas writes these for a student who is excused, and for one who was not given the assignment. */
export function isExempt(value: string): boolean {
  return /^(EX|N\/A)$/i.test(value);
}

export function isGrade(value: string): boolean {
  return value !== "" && value !== "-" && !isExempt(value);
}
