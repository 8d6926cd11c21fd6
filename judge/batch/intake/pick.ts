import { InputError } from "../../base/problem.ts";
import { importCandidates, relativeImports } from "../../base/sources.ts";
import { chooseEntries } from "../../compile/entries.ts";
import type { Submission } from "../../compile/submission.ts";
import { isNamedFor, type Course, type Exercise } from "../exercises.ts";
import { isCode, nameOf, pathOf, stemOf, TOOLING, type Entry } from "./entry.ts";
import { exceedsLimits, openZips, readFiles, Unreadable, type File } from "./files.ts";
import { isModule, mayBeCode, scopeOf } from "./scope.ts";
import type { Student, Upload } from "./students.ts";
import { definedIn, latestVersions, recentVersions } from "./versions.ts";

export type Absence = "missing" | "empty" | "ambiguous" | "unreadable";

/** `source` is the place in the download, and `notes` are what the instructor should know about the choice. */
export type Picked = { source: string; notes: string[] } & ({ submission: Submission } | { absence: Absence });

type Choice = { notes: string[]; versions?: number; file?: File } & ({ submission: Submission } | { absence: Absence });

const MAX_LISTED = 4;
const TOO_LARGE: Choice = { submission: { files: {}, tooLarge: true }, notes: ["too large to grade"] };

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
  if (error instanceof Unreadable) return { absence: "unreadable", notes: [error.message] };
  throw error;
}

function sourceOf({ source, entries, alone }: Upload, file: File | undefined): string {
  if (file?.savedAs !== undefined) return source.replace(/[^/]*$/, () => file.savedAs ?? "");
  return !file || alone || entries[0]?.savedAs !== undefined ? source : `${source}/${pathOf(file)}`;
}

async function choose(upload: Upload, exercise: Exercise, course: Course): Promise<Choice> {
  const all = (await openZips(upload.entries)).filter(({ read, obstacle }) => read || obstacle);
  const own = all.filter(({ path }) => (upload.alone && path.length === 1) || !path.some((part) => TOOLING.test(part)));
  const isForIt = upload.exercise !== undefined || !course.isCourse;
  const scope = scopeOf(own, exercise, course, isForIt);
  const modules = scope.entries.filter((entry) => entry.read && isModule(entry));
  const hasCode = modules.some((entry) => isCode(nameOf(entry)));
  const obstacle = scope.entries.find((entry) => entry.obstacle && (!hasCode || isCode(nameOf(entry))));
  if (obstacle) throw new Unreadable(obstacle, obstacle.obstacle);

  const candidates = hasCode ? modules : scope.entries.filter(mayBeCode);
  const recent = recentVersions(candidates);
  const read = await readFiles(recent);
  const isSure = scope.isNamed || isForIt;
  if (!read && isSure && (hasCode || upload.alone)) return TOO_LARGE;
  const latest = latestVersions(read ?? [], exercise.wanted);
  const defines = ({ text }: File): boolean => definedIn(text, exercise.wanted).length > 0;
  // Only its content can show that a text file, or a file without a telling name in a course, is for this exercise.
  const isTaken = isSure && (hasCode || (latest.length === 1 && (upload.alone === true || scope.isNamed)));
  const files = isTaken ? latest : latest.filter(defines);
  if (files.length === 0) {
    const notes = all.length === 0 ? [] : [`no code for this exercise among ${listed(all.map(pathOf))}`];
    return { absence: "missing", notes };
  }
  const versions = candidates.length - latest.length + 1;
  if (files.every(({ text }) => text.trim() === "")) return { absence: "empty", notes: [], versions, file: files[0] };
  return { ...(await assemble(files, own, exercise)), versions };
}

/** Adds what the files import from elsewhere, and names them as `assay grade` would for their file or folder. */
async function assemble(found: File[], all: Entry[], exercise: Exercise): Promise<Choice> {
  const byPath = new Map(found.map((file) => [pathOf(file), file]));
  if (byPath.size < found.length) return { absence: "ambiguous", notes: ["two files have the same name"] };
  const available = new Map(all.filter(({ read }) => read).map((entry) => [pathOf(entry), entry]));
  for (const [path, { text }] of byPath) {
    for (const specifier of new Set(relativeImports(text))) {
      const target = importCandidates(path, specifier).find((each) => byPath.has(each) || available.has(each));
      if (target === undefined || byPath.has(target)) continue;
      const imported = await readFiles([available.get(target) as Entry]);
      if (!imported || exceedsLimits([...byPath.values(), ...imported])) return TOO_LARGE;
      byPath.set(target, imported[0] as File);
    }
  }
  const files = [...byPath.values()].sort((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1));
  const [first] = files as [File];
  if (files.length === 1) {
    return { submission: { files: { [first.savedAs ?? nameOf(first)]: first.text } }, notes: [], file: first };
  }
  const depth = first.path.findIndex((part, at) =>
    files.some(({ path }) => path[at] !== part || at === path.length - 1),
  );
  const shown = new Map(files.map((file) => [file.path.slice(depth).join("/"), file]));
  const texts = Object.fromEntries([...shown].map(([path, { text }]) => [path, text]));
  const definers = [...shown].filter(([, { text }]) => definedIn(text, exercise.wanted).length > 0);
  const named = files.filter((file) => isNamedFor(stemOf(nameOf(file)), exercise));
  if (definers.length === 0 && named.length === 1) return assemble(named, all, { ...exercise, aliases: [] });
  try {
    const entries = chooseEntries(texts, { exercise: exercise.plan.name, names: exercise.wanted });
    const names = definers.flatMap(([, { text }]) => definedIn(text, exercise.wanted));
    const rivals = definers.map(([path]) => path).filter((path) => !entries.includes(path));
    const isContested = new Set(names).size < names.length && rivals.length > 0;
    const notes = isContested ? [`graded ${listed(entries)}; ${listed(rivals)} also has code for this exercise`] : [];
    return { submission: { files: texts }, notes, file: shown.get(entries[0] ?? "") };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (definers.length > 0 || exercise.wanted.length === 0) {
      return { absence: "ambiguous", notes: error.problems.map(({ message }) => message) };
    }
    return { absence: "missing", notes: [`no code for this exercise among ${listed([...shown.keys()])}`] };
  }
}

function listed(names: string[]): string {
  const more = names.length > MAX_LISTED ? ` and ${names.length - MAX_LISTED} more` : "";
  return names.slice(0, MAX_LISTED).join(", ") + more;
}
