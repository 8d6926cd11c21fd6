import { join } from "node:path";
import { InputError } from "../base/problem.ts";
import { inspect, isFile, namesIn } from "../spec/disk.ts";
import { hasSpec } from "../spec/exercise.ts";
import { isSuiteFile, isTestedFolder } from "./tested/folder.ts";

/** Whether a folder holds a spec, or is a Dodona exercise with a TESTed suite. */
export function isExercise(folder: string): boolean {
  return hasSpec(folder) || isTestedFolder(folder);
}

/** Whether a folder or a file is for the reader of TESTed suites. A spec in a Dodona folder takes the suite's place. */
export function isSuite(path: string): boolean {
  return isFile(path) ? isSuiteFile(path) : !hasSpec(path) && isTestedFolder(path);
}

/** Says what a folder without a spec is, where that is more help than to say what it lacks. */
export function refuseOtherFolders(folder: string): void {
  if (!inspect(folder).isDirectory() || hasSpec(folder)) return;
  const names = namesIn(folder);
  const exercise = names.find((name) => isExercise(join(folder, name)));
  if (exercise !== undefined) {
    const remedy = `Give one of its exercises, such as ${join(folder, exercise)}.`;
    throw new InputError({ file: folder, message: "this is a course, not an exercise", remedy });
  }
  if (names.includes("config.json") && names.includes("evaluation")) {
    const remedy = "Assay reads the Dodona exercises that have a TESTed suite in evaluation/.";
    throw new InputError({ file: folder, message: "this Dodona exercise is for another judge than TESTed", remedy });
  }
}
