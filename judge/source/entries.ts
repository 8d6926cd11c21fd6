import { posix } from "node:path";
import { spellings } from "../base/names.ts";
import { InputError } from "../base/problem.ts";
import { bindingsOfModule, definedIn } from "./declarations.ts";
import { importedFiles } from "./imports.ts";
import { parseModule } from "./module.ts";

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
  const defined = new Map(sources.map((file) => [file, definedIn(file, files[file] ?? "", wanted.names)]));
  const code = wanted.runs ? sources : withoutDrivers(defined, files, wanted.names);
  const imports = new Map(code.map((file) => [file, importsOf(file, files)]));
  const reachOf = (root: string): Set<string> => {
    const reached = new Set([root]);
    for (const file of reached) for (const next of imports.get(file) ?? []) reached.add(next);
    return reached;
  };
  const reach = new Map(code.map((file) => [file, reachOf(file)]));
  const leadsTo = (from: string, to: string): boolean => reach.get(from)?.has(to) === true;
  // Each module of a cycle is imported, but if nothing else leads to the cycle it is still where to start.
  const roots = code.filter((file) => code.every((other) => !leadsTo(other, file) || leadsTo(file, other)));
  if (roots.length <= 1) return roots;

  const declarers = wanted.names.map((name) => code.filter((file) => defined.get(file)?.includes(name)));
  const owners = (root: string): (string | undefined)[] =>
    declarers.map((candidates) => [...(reach.get(root) ?? [])].find((file) => candidates.includes(file)));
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
function withoutDrivers(
  defined: Map<string, string[]>,
  files: Record<string, string>,
  names: readonly string[],
): string[] {
  const answered = new Set([...defined.values()].flat());
  const unanswered = names.filter((name) => !answered.has(name)).flatMap(spellings);
  const offersSomething = (file: string): boolean => {
    const module = parseModule(file, files[file] ?? "");
    return (
      module.tree.body.some(({ type }) => type.startsWith("Export")) ||
      bindingsOfModule(module).some(({ name, exported }) => exported || unanswered.includes(name))
    );
  };
  const isDriver = (file: string): boolean =>
    defined.get(file)?.length === 0 && importsOf(file, files).length > 0 && !offersSomething(file);
  return [...defined.keys()].filter((file) => answered.size === 0 || !isDriver(file));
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
