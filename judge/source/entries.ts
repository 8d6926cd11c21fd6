import { posix } from "node:path";
import { InputError } from "../base/problem.ts";
import { importedFiles } from "./imports.ts";
import { offersOf, type Offers } from "./offers.ts";

export interface Wanted {
  exercise: string;
  /** What the exercise's steps call. */
  names: readonly string[];
  /** Whether a step runs the submission as a program. */
  runs: boolean;
}

const TO_GRADE = ["solution", "submission"];
const TRIES_OUT = /(^|\/)(tests?|__tests__)\/|(^|[/._-])(tests?|demo|examples?)([._-][^/]*)?\.\w+$/i;

/**
 * The modules of a folder to start from: those that nothing else leads to, and that lead to a wanted name. Where two
 * could be the answer to one question, it refuses to guess. Empty when there is no code at all.
 */
export function chooseEntries(files: Record<string, string>, wanted: Wanted): string[] {
  const all = Object.keys(files);
  if (all.length === 1) return all;
  const sources = all.filter((file) => !/\.json$|\.d\.[cm]?ts$/.test(file) && !isBuiltFrom(file, all));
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

  // A script that only uses the wanted functions, such as a command line or a demo, is no part of the answer.
  const isDriver = (file: string): boolean => {
    const { defines: own, passesOn, usesOthers } = offers.get(file) as Offers;
    const others = [...(reach.get(file) ?? [])].slice(1);
    const addsNothing = own.every((name) => others.some((other) => defines(other, name)));
    const isTest = TRIES_OUT.test(file) && stemOf(file) !== wanted.exercise.toLowerCase() && addsNothing;
    return usesOthers && (isTest || (isForCalls && own.length === 0 && !passesOn));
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
  for (const stem of [wanted.exercise.toLowerCase(), ...TO_GRADE, "index", "main"]) {
    const named = candidates.filter((file) => stemOf(file) === stem);
    if (named.length === 1) return named;
  }
  throw new InputError({
    message: `the submission could start from any of ${candidates.slice(0, 5).join(", ")}`,
    remedy: "Name the one to grade solution.ts or solution.js, or grade that file on its own.",
  });
}

const stemOf = (file: string): string => posix.parse(file).name.toLowerCase();

/** The file itself, and then all that it leads to, nearest first. */
function reachOf(root: string, imports: ReadonlyMap<string, string[]>): Set<string> {
  const reached = new Set([root]);
  for (const file of reached) for (const next of imports.get(file) ?? []) reached.add(next);
  return reached;
}

/** Compiler output that was left beside its source or in a build folder. */
function isBuiltFrom(file: string, all: string[]): boolean {
  const source = file.replace(/\.([cm]?)js$/, ".$1ts");
  if (source === file) return false;
  const inBuildFolder = /(^|\/)(dist|build|out)\//.test(file);
  return all.some((other) => other === source || (inBuildFolder && posix.basename(other) === posix.basename(source)));
}
