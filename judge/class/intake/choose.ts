import type { Localised } from "../../base/language.ts";
import { InputError } from "../../base/problem.ts";
import { TOOLING, type Submission } from "../../compile/submission.ts";
import { itemsIn } from "../../model/plan.ts";
import { definedIn } from "../../source/declarations.ts";
import { chooseEntries } from "../../source/entries.ts";
import { isNamedFor, type Course, type Exercise } from "../gradebook/exercises.ts";
import type { Absence } from "../gradebook/rows.ts";
import { isCode, nameOf, pathOf, stemOf, type Entry } from "./entry.ts";
import { openZips, readFiles, Unreadable, withImports, type File } from "./files.ts";
import { isModule, mayBeCode, scopeOf } from "./scope.ts";
import { settingsFor } from "./settings.ts";
import type { Upload } from "./students.ts";
import { testsAmong } from "./tests.ts";
import { latestVersions, recentVersions, withoutCopies } from "./versions.ts";

/** `notes` are for the instructor. `isContested` says that only its name set the graded file apart from another. */
export type Found = { notes: Localised[] } & ({ submission: Submission; isContested?: boolean } | { absence: Absence });

/** With the file that it starts from, and how many versions of that there were. */
export type Choice = Found & { versions?: number; file?: File | undefined };

const MAX_LISTED = 4;
const TOO_LARGE: Choice = { submission: { files: {}, tooLarge: true }, notes: ["too large to grade"] };

/** The files of one upload that are for this exercise. Throws `Unreadable`. */
export async function choose(upload: Upload, exercise: Exercise, course: Course): Promise<Choice> {
  const all = (await openZips(upload.entries)).filter(({ read, obstacle }) => read || obstacle);
  const choice = await chooseSolution(all, upload, exercise, course);
  const tests = exercise.plan.tested && (await testsAmong(all, upload, exercise, course));
  if (tests === undefined) return choice;
  if ("submission" in choice) return { ...choice, submission: { ...choice.submission, tests } };
  const needsSolution = choice.absence === "ambiguous" && itemsIn(exercise.plan).some(({ kind }) => kind !== "bug");
  return needsSolution ? choice : { submission: { files: {}, tests }, notes: [] };
}

async function chooseSolution(all: Entry[], upload: Upload, exercise: Exercise, course: Course): Promise<Choice> {
  const own = all.filter(({ path }) => (upload.alone && path.length === 1) || !path.some((part) => TOOLING.test(part)));
  const isForIt = upload.exercise !== undefined || !course.isCourse;
  const scope = scopeOf(own, exercise, course, isForIt);
  const isSure = scope.isNamed || isForIt;
  const defines = (file: File): boolean => definedIn(nameOf(file), file.text, exercise.wanted).length > 0;

  const hasCode = scope.entries.some((entry) => entry.read && isCode(nameOf(entry)));
  const modules = await readLatest(hasCode ? scope.entries.filter(isModule) : [], exercise);
  // A lone module is graded whatever it defines, so it need not be parsed here.
  const isLone = isSure && scope.entries.length === 1 && modules?.files.length === 1;
  const isAnswered = isLone || modules?.files.some(defines) || (hasCode && exercise.wanted.length === 0);
  const obstacle = scope.entries.find((entry) => entry.obstacle && (!isAnswered || isCode(nameOf(entry))));
  if (obstacle) throw new Unreadable(obstacle, obstacle.obstacle);
  if (!modules && isSure) return TOO_LARGE;

  // Only its content can show that a text file, or a file without a telling name in a course, is for this exercise.
  const texts = await readLatest(isAnswered ? [] : scope.entries.filter(mayBeCode), exercise);
  const [stem = "", other] = texts?.files.map((file) => stemOf(nameOf(file))) ?? [];
  const isTelling = upload.alone === true || isNamedFor(stem, exercise) || (scope.isNamed && /^\d+$/.test(stem));
  const isOnlyText = isSure && !hasCode && other === undefined && isTelling;
  const { files = [], versions = 1 } = (isOnlyText || texts?.files.some(defines) ? texts : modules) ?? {};
  const taken = isOnlyText || (isSure && files === modules?.files) ? files : files.filter(defines);
  if (taken.length > 0) return { ...(await assemble(withoutCopies(taken), all, exercise)), versions };
  return { absence: "missing", notes: all.length === 0 ? [] : [noCodeAmong(all.map(pathOf))] };
}

async function readLatest(
  entries: Entry[],
  { wanted }: Exercise,
): Promise<{ files: File[]; versions: number } | undefined> {
  const read = await readFiles(recentVersions(entries));
  const files = read && latestVersions(read, wanted);
  return files && { files, versions: entries.length - files.length + 1 };
}

/** Names the files as `assay grade` would, if it were given the one file or their folder. */
async function assemble(found: File[], all: Entry[], exercise: Exercise): Promise<Choice> {
  if (new Set(found.map(pathOf)).size < found.length)
    return { absence: "ambiguous", notes: ["two files have the same name"] };
  if (found.every(({ text }) => text.trim() === "")) return { absence: "empty", notes: [], file: found[0] };
  const files = all.length > 1 ? await withImports(found, all) : found;
  if (!files) return TOO_LARGE;
  const [first] = files as [File];
  const depth = first.path.findIndex((part, at) =>
    files.some(({ path }) => path[at] !== part || at === path.length - 1),
  );
  const settings = await settingsFor(first.path.slice(0, depth), all);
  if (files.length === 1)
    return {
      submission: { files: { [first.savedAs ?? nameOf(first)]: first.text }, settings },
      notes: [],
      file: first,
    };
  const shown = new Map(files.map((file) => [file.path.slice(depth).join("/"), file]));
  const texts = Object.fromEntries([...shown].map(([path, { text }]) => [path, text]));
  const definers = [...shown.keys()].filter((path) => definedIn(path, texts[path] ?? "", exercise.wanted).length > 0);
  const named = files.filter((file) => isCode(nameOf(file)) && isNamedFor(stemOf(nameOf(file)), exercise));
  const byName = (): Promise<Choice> => assemble(named, all, { ...exercise, aliases: [] });
  if (named.length === 1 && definers.length === 0) return byName();
  try {
    const entries = chooseEntries(texts, {
      exercise: exercise.plan.name,
      names: exercise.wanted,
      runs: exercise.runsProgram,
    });
    const names = definers.flatMap((path) => definedIn(path, texts[path] ?? "", exercise.wanted));
    const rivals = definers.filter((path) => !entries.some((entry) => stemOf(entry) === stemOf(path)));
    const isContested = new Set(names).size < names.length && rivals.length > 0;
    const notes = isContested ? [`graded ${listed(entries)}; ${listed(rivals)} also has code for this exercise`] : [];
    return { submission: { files: texts, settings }, isContested, notes, file: shown.get(entries[0] ?? "") };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (definers.length === 0 && exercise.wanted.length > 0)
      return { absence: "missing", notes: [noCodeAmong([...shown.keys()])] };
    // `chooseEntries` knows the exercise's name, but not the slugs of its titles.
    if (named.length === 1 && definers.some((path) => shown.get(path) === named[0])) return byName();
    return { absence: "ambiguous", notes: error.problems.map(({ message }) => message) };
  }
}

function noCodeAmong(paths: string[]): string {
  return `no code for this exercise among ${listed(paths)}`;
}

export function listed(names: string[]): string {
  const more = names.length > MAX_LISTED ? ` and ${names.length - MAX_LISTED} more` : "";
  return names.slice(0, MAX_LISTED).join(", ") + more;
}
