import type { Course, Exercise } from "../gradebook/exercises.ts";
import { choose, listed, type Choice, type Found } from "./choose.ts";
import { pathOf } from "./entry.ts";
import { Unreadable, type File } from "./files.ts";
import type { Student, Upload } from "./students.ts";

/** `source` is the place in the download. */
export type Picked = Found & { source: string };

/** Finds what a student handed in for an exercise. The latest upload that has anything for it counts. */
export async function pick(student: Student, exercise: Exercise, course: Course): Promise<Picked> {
  const uploads = student.uploads.filter((upload) => (upload.exercise ?? exercise) === exercise).sort(latestFirst);
  if (uploads.length > 1 && uploads.some(({ rank }) => !rank)) {
    const notes = [`cannot tell which is the latest of ${listed(uploads.map(({ source }) => source))}`];
    return { source: "", absence: "ambiguous", notes };
  }
  let nothing: Picked | undefined;
  for (const [index, upload] of uploads.entries()) {
    const { versions = 1, file, ...choice } = await choose(upload, exercise, course).catch(unreadable);
    const count = uploads.length + versions - 1;
    const notes = [
      ...(count > 1 && index === 0 ? [`latest of ${count} submissions`] : []),
      ...(index > 0 ? [`latest of ${count} submissions that has code for this exercise`] : []),
      ...(upload.late ? ["late"] : []),
      ...choice.notes,
    ];
    const picked = { ...choice, source: sourceOf(upload, file), notes };
    if (!("absence" in picked) || picked.absence !== "missing") return picked;
    nothing ??= { ...picked, notes: choice.notes };
  }
  return nothing ?? { source: "", absence: "missing", notes: [] };
}

function latestFirst({ rank: a = [] }: Upload, { rank: b = [] }: Upload): number {
  return b.map((part, index) => part - (a[index] ?? 0)).find(Boolean) ?? 0;
}

function unreadable(error: unknown): Choice {
  if (error instanceof Unreadable) return { absence: "unreadable", notes: [error.note] };
  throw error;
}

function sourceOf({ source, entries, alone }: Upload, file: File | undefined): string {
  if (file?.savedAs !== undefined) return source.replace(/[^/]*$/, () => file.savedAs ?? "");
  return !file || alone || entries[0]?.savedAs !== undefined ? source : `${source}/${pathOf(file)}`;
}
