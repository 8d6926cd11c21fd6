import { posix } from "node:path";
import { STARTER_FOLDERS } from "../../source/choice.ts";
import { definedIn } from "../../source/declarations.ts";
import { TO_GRADE } from "../../source/entries.ts";
import { importedFiles } from "../../source/imports.ts";
import { isNamedFor, type Course, type Exercise } from "../gradebook/exercises.ts";
import { isCode, nameOf, pathOf, stemOf, type Entry } from "./entry.ts";
import { readFiles, type File } from "./files.ts";
import type { Scope } from "./scope.ts";
import { USUAL_STEM } from "./wrappers.ts";

const isToGrade = (name: string): boolean => TO_GRADE.includes(stemOf(name).toLowerCase());

/** What is named for the exercise may be only a helper, or an old try. This adds what else `chooseFiles` has to see. */
export async function widened(scope: Scope, all: Entry[], exercise: Exercise, course: Course): Promise<Scope> {
  const paths = new Set(scope.entries.map(pathOf));
  const isInStarter = [...paths].some((path) => STARTER_FOLDERS.test(path) && isToGrade(posix.basename(path)));
  if (!scope.isNamed || isInStarter) return scope;
  const isTheirs = (path: string): boolean =>
    course.exercises.some(
      (other) => other !== exercise && path.split("/").some((part) => isNamedFor(stemOf(part), other)),
    );
  // A folder beside the exercise's own may be for an exercise that is not being graded.
  const isNear = ({ path }: Entry): boolean =>
    scope.entries.some((own) => path.slice(0, -1).every((part, at) => own.path[at] === part || part === "src"));
  const others = all.filter(
    (entry) =>
      entry.read && isCode(nameOf(entry)) && !paths.has(pathOf(entry)) && !isTheirs(pathOf(entry)) && isNear(entry),
  );
  if (others.length === 0) return scope;
  const read = async (entries: Entry[]): Promise<File[]> => (await readFiles(entries).catch(() => undefined)) ?? [];
  const known = new Set(all.map(pathOf));
  const files = await read(others);
  const imports = new Map(
    files.map((file) => [file, importedFiles(pathOf(file), file.text, (path) => known.has(path))]),
  );
  const users = new Set(paths);
  // A set also visits what is added on the way, so this follows imports through helpers.
  for (const path of users)
    for (const [file, used] of imports) if (used.includes(path) && !used.some(isTheirs)) users.add(pathOf(file));
  const hasAnswerName = scope.entries
    .filter((entry) => entry.read && isCode(nameOf(entry)))
    .map((entry) => stemOf(nameOf(entry)))
    .some((stem) => USUAL_STEM.test(stem) || isNamedFor(stem, exercise));
  const isByFolder = scope.entries.some(({ path }) => path.slice(0, -1).some((part) => isNamedFor(part, exercise)));
  // Only a file's name can tell apart two exercises that ask for the same function.
  const ownNames = exercise.wanted.filter(
    (name) => !course.exercises.some((other) => other !== exercise && other.wanted.includes(name)),
  );
  const mayAnswer = (file: File): boolean => {
    const buildsOnIt = users.has(pathOf(file));
    if (exercise.wanted.length === 0) return buildsOnIt;
    const isMarked = !hasAnswerName && (isToGrade(nameOf(file)) || isNamedFor(stemOf(nameOf(file)), exercise));
    const telling = buildsOnIt || isMarked ? exercise.wanted : isByFolder ? [] : ownNames;
    return telling.length > 0 && definedIn(nameOf(file), file.text, telling).length > 0;
  };
  const added = new Set(files.filter(mayAnswer).map(pathOf));
  return { ...scope, entries: [...scope.entries, ...others.filter((entry) => added.has(pathOf(entry)))] };
}
