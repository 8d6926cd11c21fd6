import { spreadsheet } from "../gradebook/csv.ts";
import type { Course } from "../gradebook/exercises.ts";
import type { Pair } from "./pairs.ts";

/** From a list of pairs for each exercise. The highest of the whole course comes first. */
export function similarityCsv(pairs: Pair[][], { exercises }: Pick<Course, "exercises">): string {
  const records = pairs
    .flatMap((own, column) => own.map((pair) => ({ exercise: exercises[column]?.id, ...pair })))
    .sort((a, b) => b.similarity - a.similarity)
    .map(({ exercise, names, similarity }) => [exercise, ...names, similarity]);
  return spreadsheet([["exercise", "first", "second", "similarity"], ...records]);
}
