import { realpathSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { Localised } from "../../base/language.ts";
import { InputError, messageOf } from "../../base/problem.ts";
import { inspect } from "../../spec/disk.ts";
import type { Course } from "../gradebook/exercises.ts";
import type { Entry } from "./entry.ts";
import { listFolder, MAX_ENTRIES } from "./folder.ts";
import { findStudents } from "./layout.ts";
import type { Student } from "./students.ts";
import { timeUploads } from "./timing.ts";

export interface Download {
  students: Student[];
  leftOut: Localised[];
  close: () => void;
}

type IsOutput = (path: string, isFolder: boolean) => boolean;

/** Finds the students in a folder or a zip. Their files are read later, one student at a time. */
export async function openDownload(path: string, course: Course, isOutput: IsOutput): Promise<Download> {
  const { entries, close } = await list(path, course, isOutput);
  try {
    const { students, leftOut } = await findStudents(entries, basename(resolve(path)), course);
    timeUploads(students, course.schedule.timezone);
    if (students.length > 0) return { students, leftOut, close };
    const remedy = "Give a folder or a zip with a file or a folder for each student.";
    throw new InputError({ file: path, message: "there are no submissions here", remedy });
  } catch (error) {
    close();
    throw error;
  }
}

async function list(
  path: string,
  course: Course,
  isOutput: IsOutput,
): Promise<{ entries: Entry[]; close: () => void }> {
  if (inspect(path).isDirectory()) {
    const exercises = new Set(course.exercises.map((exercise) => realpathSync(exercise.path)));
    const entries = listFolder(realpathSync(path), (file, isFolder) => exercises.has(file) || isOutput(file, isFolder));
    return { entries, close: () => undefined };
  }
  try {
    if (!inspect(path).isFile()) throw new Error("it is no ordinary file");
    return await (await import("./zip.ts")).listZip(path, MAX_ENTRIES);
  } catch (error) {
    throw new InputError({
      file: path,
      message: `this is neither a folder nor a zip that can be read: ${messageOf(error)}`,
      remedy: "Download or unpack it again. For one submission, use `assay grade`.",
    });
  }
}
