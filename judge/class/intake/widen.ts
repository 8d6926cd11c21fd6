import { posix } from "node:path";
import { actsByItself } from "../../source/acts.ts";
import { STARTER_FOLDERS } from "../../source/choice.ts";
import { definedIn } from "../../source/declarations.ts";
import { TO_GRADE } from "../../source/entries.ts";
import { importsOf, resolveImport } from "../../source/imports.ts";
import { parseModule } from "../../source/module.ts";
import { isNamedFor, type Course, type Exercise } from "../gradebook/exercises.ts";
import { isCode, nameOf, pathOf, stemOf, type Entry } from "./entry.ts";
import { readFiles, type File } from "./files.ts";
import type { Scope } from "./scope.ts";
import { USUAL_STEM } from "./wrappers.ts";

const isToGrade = (name: string): boolean => TO_GRADE.includes(stemOf(name).toLowerCase());

/** What is named for the exercise may be only a helper, or an old try. This adds the files that hold the answer then. */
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
  const own = await read(scope.entries.filter((entry) => entry.read && isCode(nameOf(entry))));
  const isProgram = exercise.wanted.length === 0;
  if (isProgram && own.some((file) => actsByItself(parseModule(nameOf(file), file.text)))) return scope;
  const hasAnswerName = own
    .map((file) => stemOf(nameOf(file)))
    .some((stem) => USUAL_STEM.test(stem) || isNamedFor(stem, exercise));
  const known = new Set(all.map(pathOf));
  const isAnswer = (file: File): boolean => {
    const used = importsOf(parseModule(nameOf(file), file.text))
      .filter(({ names }) => names?.length !== 0)
      .flatMap(({ specifier = "" }) => resolveImport(pathOf(file), specifier, (path) => known.has(path)) ?? []);
    const buildsOnIt = used.some((path) => paths.has(path)) && !used.some(isTheirs);
    if (isProgram) return buildsOnIt;
    const isMarked = !hasAnswerName && isToGrade(nameOf(file));
    return (buildsOnIt || isMarked) && definedIn(nameOf(file), file.text, exercise.wanted).length > 0;
  };
  const added = new Set((await read(others)).filter(isAnswer).map(pathOf));
  return { ...scope, entries: [...scope.entries, ...others.filter((entry) => added.has(pathOf(entry)))] };
}
