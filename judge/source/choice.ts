import { posix } from "node:path";
import { nearest } from "../base/nearest.ts";
import { isOutputOf, sourceOf } from "./built.ts";
import { bindingsOfModule, definedIn } from "./declarations.ts";
import {
  chooseEntries,
  isNamedAfter,
  isNamedAsAnswer,
  isSource,
  STARTER_STEM,
  stemOf,
  type Wanted,
} from "./entries.ts";
import { importedFiles, reachedFrom } from "./imports.ts";
import { parseModule, type ParsedModule } from "./module.ts";
import { offersOf } from "./offers.ts";
import { isUnfilled, mayHoldPlaceholder } from "./stub/placeholder.ts";
import { isStub, type StubSetting } from "./stub/recognise.ts";

export type Asked = Wanted & StubSetting;

export interface Chosen {
  /** The modules to start from. Empty when there is no code at all. */
  entries: string[];
  /** Other files with the student's code for the exercise, which are not graded. */
  rivals: string[];
}

/** What a starter repository comes with. Anything else in it is the student's own. */
export const STARTER_FOLDERS = /(^|\/)(exercises|tests)\//;

type Files = Record<string, string>;

/**
 * Which of a student's files are graded, for every command. A stub only counts when nothing else could be the answer.
 * Throws an `InputError` when several could.
 */
export function chooseFiles(files: Files, asked: Asked): Chosen {
  const all = Object.keys(files);
  if (all.length === 1) return { entries: all, rivals: [] };
  const { work, stubs, blanks } = sortOut(files, asked);
  if (work.length === 0) return { entries: [...stubs, ...blanks].slice(0, 1), rivals: [] };
  const parsed = (file: string): ParsedModule => parseModule(file, files[file] ?? "");
  const own = work.filter((file) => {
    const source = sourceOf(file, work);
    return source === undefined || !isOutputOf(parsed(file), parsed(source));
  });
  const behind = own.filter((file) => isLeftBehind(file, own, files, asked));
  // What such a stub imports is work on its way into it, and no answer of its own.
  const begun = new Set(behind.flatMap((file) => reachedFrom(file, files)));
  const others = own.filter((file) => !begun.has(file));
  const isElsewhere = behind.length > 0 && mayAnswer(others, own, files, asked);
  const entries = chooseEntries(files, asked, isElsewhere ? own.filter((file) => !behind.includes(file)) : own);
  return { entries, rivals: rivalsOf(entries, own, files, asked) };
}

/** Whether there is a stub, and nothing that could be an answer. */
export function isUntouched(files: Files, asked: Asked): boolean {
  if (!Object.values(files).some(mayHoldPlaceholder)) return false;
  const { work, stubs } = sortOut(files, asked);
  return work.length === 0 && stubs.length > 0;
}

/** `work` is empty if none of it could be an answer. `stubs` has the best one first. */
function sortOut(files: Files, asked: Asked): { work: string[]; stubs: string[]; blanks: string[] } {
  const parsed = (file: string): ParsedModule => parseModule(file, files[file] ?? "");
  const { inside, outside } = inStarter(Object.keys(files).filter(isSource), asked.exercise);
  const isBlank = (file: string): boolean => !parsed(file).problem && parsed(file).tree.body.length === 0;
  const defined = (file: string): number => definedIn(file, files[file] ?? "", asked.names).length;
  const stubs = inside
    .filter((file) => isStub(parsed(file), asked))
    .sort((a, b) => defined(b) - defined(a) || Number(a.endsWith("js")) - Number(b.endsWith("js")));
  const isFromStarter = stubs.length > 0 || inside.some((file) => stemOf(file) === STARTER_STEM);
  const blanks = isFromStarter ? inside.filter(isBlank) : [];
  const work = inside.filter((file) => !stubs.includes(file) && !blanks.includes(file));
  if (work.length > 0 && (stubs.length === 0 || mayAnswer(work, inside, files, asked))) return { work, stubs, blanks };
  const strays = outside.filter(
    (file) => (defined(file) > 0 || isNamedAfter(file, asked)) && !isBlank(file) && !isStub(parsed(file), asked),
  );
  return { work: strays, stubs, blanks };
}

/** Of a whole starter repository, the exercise's own folder and what the student may have added around it. */
function inStarter(sources: string[], exercise: string): { inside: string[]; outside: string[] } {
  const isOwn = (file: string): boolean =>
    stemOf(file) === STARTER_STEM && posix.basename(posix.dirname(file)) === exercise && /(^|\/)exercises\//.test(file);
  const folders = new Set(sources.filter(isOwn).map((file) => posix.dirname(file)));
  const [folder, other] = folders;
  if (folder === undefined || other !== undefined) return { inside: sources, outside: [] };
  return {
    inside: sources.filter((file) => file.startsWith(`${folder}/`)),
    outside: sources.filter((file) => !STARTER_FOLDERS.test(file)),
  };
}

/** False if they are only helpers, or scripts that try out the others. A misspelled name counts as an answer. */
function mayAnswer(candidates: string[], sources: string[], files: Files, asked: Asked): boolean {
  const reach = new Map(sources.map((file) => [file, new Set(reachedFrom(file, files))]));
  const offers = offersOf(files, reach, asked.names);
  const isByName = asked.names.length > 0 && !asked.runs && asked.typeNames.length === 0;
  return candidates.some((file) => {
    const module = parseModule(file, files[file] ?? "");
    const { defines = [], passesOn = false } = offers.get(file) ?? {};
    if (!isByName || defines.length > 0 || module.problem) return true;
    if (sources.some((other) => !candidates.includes(other) && reach.get(file)?.has(other))) return false;
    const isMisspelled = bindingsOfModule(module).some(({ name }) => nearest(name, asked.names) !== undefined);
    return passesOn || isMisspelled || isNamedAsAnswer(file, asked);
  });
}

/** A stub that the student changed without writing any of the answer in it. */
function isLeftBehind(file: string, own: string[], files: Files, { names, typeNames }: Asked): boolean {
  if (typeNames.length > 0) return false;
  const defines = (each: string): boolean => definedIn(each, files[each] ?? "", names).length > 0;
  const isEmptied =
    own.some((other) => sourceOf(other, [file]) && defines(other)) && !reachedFrom(file, files).some(defines);
  return isEmptied || isUnfilled(parseModule(file, files[file] ?? ""));
}

function rivalsOf(entries: string[], own: string[], files: Files, { names, typeNames, runs }: Asked): string[] {
  const graded = new Set(entries.flatMap((entry) => reachedFrom(entry, files)));
  const others = own.filter((file) => !graded.has(file));
  const isStarter = (file: string): boolean => stemOf(file) === STARTER_STEM;
  const importsIn = (file: string): string[] =>
    importedFiles(file, files[file] ?? "", (path) => Object.hasOwn(files, path));
  const imported = new Set(others.flatMap(importsIn));
  return others.filter((file) => {
    if (definedIn(file, files[file] ?? "", names).length > 0) return true;
    if (!runs && names.length > 0 && typeNames.length === 0) return false;
    // Any script could be the program, so only one that competes with the starter's own file is worth a word.
    const standsAlone = !imported.has(file) && !importsIn(file).some((each) => entries.includes(each));
    return standsAlone && (isStarter(file) || entries.some(isStarter));
  });
}
