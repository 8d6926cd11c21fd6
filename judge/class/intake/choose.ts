import { inEveryLanguage, type Localised } from "../../base/language.ts";
import { isDataCopy, TOOLING, type Submission } from "../../compile/submission.ts";
import { askedOf, holdsOnlyStubs } from "../../grade/asked.ts";
import { handedIn } from "../../grade/handed-in.ts";
import { INTAKE_WORDS, type IntakeWords } from "../../messages/intake.ts";
import { itemsIn } from "../../model/plan.ts";
import { runsByItself } from "../../source/acts.ts";
import { chooseFiles, STARTER_FOLDERS } from "../../source/choice.ts";
import { definedIn } from "../../source/declarations.ts";
import { AmbiguousEntries, isNamedAfter } from "../../source/entries.ts";
import { reachedFrom } from "../../source/imports.ts";
import { parseModule } from "../../source/module.ts";
import { isNamedFor, type Course, type Exercise } from "../gradebook/exercises.ts";
import type { Absence } from "../gradebook/rows.ts";
import { isCode, nameOf, pathOf, stemOf, type Entry } from "./entry.ts";
import { openZips, readFiles, Unreadable, withImports, type File } from "./files.ts";
import { withOwnNames } from "./renamed.ts";
import { isMeantFor, isModule, mayBeCode, scopeOf } from "./scope.ts";
import { settingsFor } from "./settings.ts";
import type { Upload } from "./students.ts";
import { testsAmong } from "./tests.ts";
import { latestVersions, recentVersions, withoutCopies } from "./versions.ts";
import { widened } from "./widen.ts";

/** `notes` are for the instructor. `isContested` says that only its name set the graded file apart from another. */
export type Found = { notes: Localised[] } & (
  | { submission: Submission; isContested?: boolean }
  | { absence: Absence; isStub?: true }
);

/** With the file that it starts from, and how many versions of that there were. */
export type Choice = Found & { versions?: number; file?: File | undefined };

const MAX_LISTED = 4;
const TOO_LARGE: Choice = { submission: { files: {}, tooLarge: true }, notes: [note((words) => words.tooLarge)] };
const NAMESAKES: Choice = { absence: "ambiguous", notes: [note((words) => words.sameName)] };

/** The files of one upload that are for this exercise. Throws `Unreadable`. */
export async function choose(upload: Upload, exercise: Exercise, course: Course): Promise<Choice> {
  const opened = (await openZips(upload.entries)).filter(({ read, obstacle }) => read || obstacle);
  const all = await withOwnNames(opened, course);
  const isUntouched = (choice: Choice): boolean =>
    "submission" in choice && holdsOnlyStubs(choice.submission, exercise.plan);
  let choice = await chooseSolution(all, upload, exercise, course);
  if (isUntouched(choice)) {
    const stray = await chooseStray(all, upload, exercise, course);
    if (stray && !isUntouched(stray)) choice = stray;
  }
  choice = await withTests(choice, all, upload, exercise, course);
  return isUntouched(choice)
    ? { absence: "missing", isStub: true, notes: [note((words) => words.onlyStub)], file: choice.file }
    : choice;
}

async function withTests(
  choice: Choice,
  all: Entry[],
  upload: Upload,
  exercise: Exercise,
  course: Course,
): Promise<Choice> {
  const tests = exercise.plan.tested && (await testsAmong(all, upload, exercise, course));
  if (tests === undefined) return choice;
  if ("submission" in choice) return { ...choice, submission: { ...choice.submission, tests } };
  const needsSolution = choice.absence === "ambiguous" && itemsIn(exercise.plan).some(({ kind }) => kind !== "bug");
  return needsSolution ? choice : { submission: { files: {}, tests }, notes: [] };
}

/** The answer of a student who left the stub alone and worked elsewhere. Only its name or content can show that. */
async function chooseStray(
  all: Entry[],
  upload: Upload,
  exercise: Exercise,
  course: Course,
): Promise<Choice | undefined> {
  const taken = new Set(scopeOf(all, exercise, course, false).entries);
  const others = all.filter((entry) => entry.read && !taken.has(entry) && !STARTER_FOLDERS.test(pathOf(entry)));
  const unlabelled = { ...upload, exercise: undefined, alone: false };
  const choice = await chooseSolution(others, unlabelled, exercise, { ...course, isCourse: true });
  return "absence" in choice && choice.absence !== "ambiguous" ? undefined : choice;
}

async function chooseSolution(all: Entry[], upload: Upload, exercise: Exercise, course: Course): Promise<Choice> {
  const own = all
    .filter(({ path }) => (upload.alone && path.length === 1) || !path.some((part) => TOOLING.test(part)))
    .filter((entry) => !isDataCopy(pathOf(entry), exercise.plan.files));
  const isForIt = isMeantFor(upload, course);
  const scope = await widened(scopeOf(own, exercise, course, isForIt), own, exercise, course);
  const isSure = scope.isNamed || isForIt;
  const defines = (file: File): boolean => definedIn(nameOf(file), file.text, exercise.wanted).length > 0;

  const hasCode = scope.entries.some((entry) => entry.read && isCode(nameOf(entry)));
  const modules = await readLatest(hasCode ? scope.entries.filter(isModule) : [], exercise);
  // A lone module is graded whatever it defines, so it need not be parsed here.
  const isLone = isSure && scope.entries.length === 1 && modules?.files.length === 1;
  const isAnswered = isLone || modules?.files.some(defines) || (hasCode && exercise.wanted.length === 0);
  const obstacle = scope.entries.find((entry) => entry.obstacle && (!isAnswered || isCode(nameOf(entry))));
  if (obstacle) throw new Unreadable(obstacle);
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
  if (new Set(found.map(pathOf)).size < found.length) return NAMESAKES;
  if (found.every(({ text }) => text.trim() === "")) return { absence: "empty", notes: [], file: found[0] };
  const files = all.length > 1 ? await withImports(found, all) : found;
  if (!files) return TOO_LARGE;
  const imported = files.filter((file) => !found.includes(file)).map(pathOf);
  if (all.filter((entry) => imported.includes(pathOf(entry))).length > imported.length) return NAMESAKES;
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
  const submission = { files: texts, settings };
  try {
    const { solution } = await handedIn(exercise.plan, submission);
    const { entries, rivals } = chooseFiles(solution.files, askedOf(exercise.plan));
    const file = shown.get(entries[0] ?? "");
    if (file?.text.trim() === "" && !exercise.plan.tested) return { absence: "empty", notes: [], file };
    const others = [...new Set([...rivals, ...programsBehind(entries, solution.files, exercise)])];
    const isContested = others.length > 0;
    const notes = isContested ? [note((words) => words.graded(listed(entries, words), listed(others, words)))] : [];
    return { submission, isContested, notes, file };
  } catch (error) {
    if (!(error instanceof AmbiguousEntries)) throw error;
    const isAnswered = [...shown].some(([path, { text }]) => definedIn(path, text, exercise.wanted).length > 0);
    if (!isAnswered && exercise.wanted.length > 0)
      return { absence: "missing", notes: [noCodeAmong([...shown.keys()])] };
    return { absence: "ambiguous", notes: [note((words) => words.anyOf(error.candidates.join(", ")))] };
  }
}

/** A program with the exercise's name may have been meant, and not the file that imports it. */
function programsBehind(entries: string[], files: Record<string, string>, exercise: Exercise): string[] {
  if (!exercise.runsProgram) return [];
  const isInFolder = (file: string): boolean =>
    file
      .split("/")
      .slice(0, -1)
      .some((part) => isNamedFor(part, exercise));
  return entries
    .flatMap((entry) => reachedFrom(entry, files).slice(1))
    .filter((file) => isNamedAfter(file, askedOf(exercise.plan)) || (isInFolder(file) && !entries.some(isInFolder)))
    .filter((file) => runsByItself(parseModule(file, files[file] ?? "")));
}

function note(say: (words: IntakeWords) => string): Localised {
  return inEveryLanguage(INTAKE_WORDS, say);
}

function noCodeAmong(paths: string[]): Localised {
  return note((words) => words.noCode(listed(paths, words)));
}

export function listed(names: string[], words: IntakeWords = INTAKE_WORDS.en): string {
  const shown = names.slice(0, MAX_LISTED).join(", ");
  return names.length > MAX_LISTED ? words.andMore(shown, names.length - MAX_LISTED) : shown;
}
