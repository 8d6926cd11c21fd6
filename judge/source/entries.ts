import { posix } from "node:path";
import { spellings } from "../base/names.ts";
import { InputError } from "../base/problem.ts";
import { importedFiles } from "./imports.ts";

export interface Wanted {
  exercise: string;
  /** What the exercise's steps call. */
  names: readonly string[];
  /** Whether a step runs the submission as a program. */
  runs: boolean;
}

/**
 * The modules of a folder to start from: those that nothing imports and that lead to a wanted name. Where two
 * could be the answer to one question, it refuses to guess. Empty when there is no code at all.
 */
export function chooseEntries(files: Record<string, string>, wanted: Wanted): string[] {
  const all = Object.keys(files);
  if (all.length === 1) return all;
  const sources = all.filter((file) => !/\.json$|\.d\.[cm]?ts$/.test(file) && !isBuiltFrom(file, all));
  const code = wanted.runs ? sources : withoutDrivers(sources, files, wanted.names);
  const imports = new Map(code.map((file) => [file, importsOf(file, files)]));
  const imported = new Set([...imports.values()].flat());
  const unimported = code.filter((file) => !imported.has(file));
  const roots = unimported.length > 0 ? unimported : code;
  if (roots.length <= 1) return roots;

  const declarers = wanted.names.map((name) => code.filter((file) => declares(files[file] ?? "", name)));
  const owners = (root: string): (string | undefined)[] => {
    const reached = new Set([root]);
    for (const file of reached) for (const next of imports.get(file) ?? []) reached.add(next);
    return declarers.map((candidates) => [...reached].find((file) => candidates.includes(file)));
  };
  const offers = new Map(roots.map((root) => [root, owners(root)]));
  const useful = roots.filter((root) => offers.get(root)?.some(Boolean));
  const agree = declarers.every(
    (_, index) => new Set(useful.map((root) => offers.get(root)?.[index]).filter(Boolean)).size <= 1,
  );
  if (useful.length > 0 && agree) return useful;

  const candidates = useful.length > 0 ? useful : roots;
  for (const stem of [wanted.exercise, "solution", "submission", "index", "main"]) {
    const named = candidates.filter((file) => posix.parse(file).name.toLowerCase() === stem.toLowerCase());
    if (named.length === 1) return named;
  }
  throw new InputError({
    message: `the submission could start from any of ${candidates.slice(0, 5).join(", ")}`,
    remedy: "Name the one to grade solution.ts or solution.js, or grade that file on its own.",
  });
}

/** Leaves out scripts that only use the wanted functions, such as a command line or a demo. */
function withoutDrivers(code: string[], files: Record<string, string>, names: readonly string[]): string[] {
  const offers = new Set(code.filter((file) => names.some((name) => declares(files[file] ?? "", name))));
  const mayDefine = (file: string): boolean =>
    names.some((name) => new RegExp(`${anySpelling(name)}\\s*(=[^=>]|:)`).test(files[file] ?? ""));
  const isDriver = (file: string): boolean =>
    !offers.has(file) &&
    !mayDefine(file) &&
    !/\bexports?\b/.test(files[file] ?? "") &&
    importsOf(file, files).length > 0;
  return offers.size === 0 ? code : code.filter((file) => !isDriver(file));
}

/** Compiler output that was left beside its source or in a build folder. */
function isBuiltFrom(file: string, all: string[]): boolean {
  const source = file.replace(/\.([cm]?)js$/, ".$1ts");
  if (source === file) return false;
  const inBuildFolder = /(^|\/)(dist|build|out)\//.test(file);
  return all.some((other) => other === source || (inBuildFolder && posix.basename(other) === posix.basename(source)));
}

function importsOf(file: string, files: Record<string, string>): string[] {
  return importedFiles(file, files[file] ?? "", (path) => Object.hasOwn(files, path));
}

/** A variable only counts at the start of a line, where it is likely to be at the top level. */
function declares(text: string, name: string): boolean {
  const keyword = "\\b(?:function\\*?|class|enum|as)[ *]{1,9}|(?:^|export )(?:const|let|var) {1,9}|exports\\.";
  return new RegExp(`(?:${keyword})${anySpelling(name)}`, "m").test(text);
}

function anySpelling(name: string): string {
  return `(?<![\\w$])(?:${spellings(name).join("|").replaceAll("$", "\\$")})(?![\\w$])`;
}
