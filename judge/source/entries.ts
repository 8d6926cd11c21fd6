import { posix } from "node:path";
import { squash } from "../base/names.ts";
import { InputError } from "../base/problem.ts";
import { actsByItself, onlyLoads, runsByItself } from "./acts.ts";
import { sourceOf } from "./built.ts";
import { importedFiles } from "./imports.ts";
import { parseModule, type ParsedModule } from "./module.ts";
import { offersOf, type Offers } from "./offers.ts";

export interface Wanted {
  exercise: string;
  /** What else a file for it may be called, after `squash`. */
  aliases?: readonly string[];
  /** What the exercise's steps call. */
  names: readonly string[];
  /** Whether a step runs the submission as a program. */
  runs: boolean;
}

export const STARTER_STEM = "submission";
export const TO_GRADE = ["solution", STARTER_STEM];
const USUAL = ["index", "main"];
const TRIES_OUT = /(^|\/)(tests?|__tests__)\/|(^|[/._-])(tests?|demo|examples?)([._-][^/]*)?\.\w+$/i;

/**
 * The modules of a folder to start from: those that nothing else leads to, and that lead to a wanted name. Where two
 * could be the answer to one question, it refuses to guess. Empty when there is no code at all.
 */
export function chooseEntries(files: Record<string, string>, wanted: Wanted, all = Object.keys(files)): string[] {
  if (all.length === 1) return all;
  const sources = all.filter((file) => isSource(file) && sourceOf(file, all) === undefined);
  const exists = (path: string): boolean => Object.hasOwn(files, path);
  const imports = new Map(sources.map((file) => [file, importedFiles(file, files[file] ?? "", exists)]));
  const reach = new Map(sources.map((file) => [file, reachOf(file, imports)]));
  const offers = offersOf(files, reach, wanted.names);
  const defines = (file: string, name: string): boolean => offers.get(file)?.defines.includes(name) === true;
  const answered = wanted.names.filter((name) => sources.some((file) => defines(file, name)));
  const owners = (root: string): (string | undefined)[] =>
    answered.map((name) => [...(reach.get(root) ?? [])].find((file) => defines(file, name)));

  const isForCalls = !wanted.runs && answered.length > 0;
  const marked = sources.filter((file) => TO_GRADE.includes(stemOf(file)) && owners(file).every(Boolean));
  if (isForCalls && marked.length === 1) return marked;

  const parsed = (file: string): ParsedModule => parseModule(file, files[file] ?? "");
  // Such as a `main.js` that starts every exercise of the week.
  const startsSeveral = (file: string): boolean =>
    onlyLoads(parsed(file)) && (imports.get(file) ?? []).filter((each) => runsByItself(parsed(each))).length > 1;
  const isTheProgram = (file: string): boolean =>
    (isNamedAsAnswer(file, wanted) || (USUAL.includes(stemOf(file)) && isNamedAfter(posix.dirname(file), wanted))) &&
    actsByItself(parsed(file));
  // A script that only uses the wanted functions, such as a command line or a demo, is no part of the answer.
  const isDriver = (file: string): boolean => {
    const { defines: own, passesOn, usesOthers } = offers.get(file) as Offers;
    const others = [...(reach.get(file) ?? [])].slice(1);
    const addsNothing = own.every((name) => others.some((other) => defines(other, name)));
    const isTest = TRIES_OUT.test(file) && stemOf(file) !== wanted.exercise.toLowerCase() && addsNothing;
    const reusesProgram =
      wanted.runs &&
      !isNamedAsAnswer(file, wanted) &&
      others.some(isTheProgram) &&
      (!USUAL.includes(stemOf(file)) || startsSeveral(file));
    return reusesProgram || (usesOthers && (isTest || (isForCalls && own.length === 0 && !passesOn)));
  };
  const kept = sources.filter((file) => !isDriver(file));
  const code = kept.length > 0 ? kept : sources;
  const leadsTo = (from: string, to: string): boolean => reach.get(from)?.has(to) === true;
  // Each module of a cycle is imported, but if nothing else leads to the cycle it is still where to start.
  const roots = code.filter((file) => code.every((other) => !leadsTo(other, file) || leadsTo(file, other)));
  if (roots.length <= 1) return roots;

  const useful = roots.filter((root) => owners(root).some(Boolean));
  const agree = answered.every((_, index) => new Set(useful.flatMap((root) => owners(root)[index] ?? [])).size <= 1);
  if (useful.length > 0 && agree) return useful;

  const candidates = useful.length > 0 ? useful : roots;
  const withStem = (stem: string): string[] => candidates.filter((file) => stemOf(file) === stem);
  const byName = [
    withStem(wanted.exercise.toLowerCase()),
    candidates.filter((file) => isNamedAfter(file, wanted)),
    ...TO_GRADE.map(withStem),
    // The starter's own file, where another has the same stem.
    ...[".ts", ".js"].map((extension) => leastDeep(withStem(STARTER_STEM)).filter((file) => file.endsWith(extension))),
    ...USUAL.map(withStem),
  ].find((named) => named.length === 1);
  if (byName) return byName;
  throw new AmbiguousEntries(candidates.slice(0, 5));
}

export class AmbiguousEntries extends InputError {
  constructor(readonly candidates: string[]) {
    super({
      message: `the submission could start from any of ${candidates.join(", ")}`,
      remedy: "Name the one to grade solution.ts or solution.js, or grade that file on its own.",
    });
  }
}

export function isNamedAsAnswer(file: string, wanted: Wanted): boolean {
  return TO_GRADE.includes(stemOf(file)) || isNamedAfter(file, wanted);
}

export function isNamedAfter(file: string, { exercise, aliases = [] }: Wanted): boolean {
  return [squash(exercise), ...aliases].includes(squash(stemOf(file)));
}

function leastDeep(files: string[]): string[] {
  const depthOf = (file: string): number => file.split("/").length;
  return files.filter((file) => files.every((other) => depthOf(file) <= depthOf(other)));
}

export const isSource = (file: string): boolean => !/\.json$|\.d\.[cm]?ts$/.test(file);

export const stemOf = (file: string): string => posix.parse(file).name.toLowerCase();

/** The file itself, and then all that it leads to, nearest first. */
function reachOf(root: string, imports: ReadonlyMap<string, string[]>): Set<string> {
  const reached = new Set([root]);
  for (const file of reached) for (const next of imports.get(file) ?? []) reached.add(next);
  return reached;
}
