import { readdirSync, readFileSync, statSync, type Dirent } from "node:fs";
import { basename, join, posix } from "node:path";
import { decodeText } from "../base/encoding.ts";
import { fileProblem, InputError } from "../base/problem.ts";
import { CODE_EXTENSIONS } from "../base/sources.ts";
import type { Files } from "../model/plan.ts";
import { importedFiles } from "../source/imports.ts";

/** What a student handed in, as plain JSON. */
export interface Submission {
  /** Text by POSIX path. */
  files: Record<string, string>;
  /** The text of each tsconfig and package.json, by POSIX path. Absent when there are none. */
  settings?: Record<string, string>;
  /** The student's own tests, and modules that only they import. Null when they are past the limits. */
  tests?: Record<string, string> | null;
  /** Set, with no files, when it is past the limits below. */
  tooLarge?: true;
}

export const MAX_SUBMISSION_BYTES = 1024 * 1024;
export const MAX_SUBMISSION_FILES = 200;
const MAX_VISITED = 10_000;

/** Files that come with a project, and are no part of a submission. */
export const TOOLING =
  /^(\..*|coverage|(package(-lock)?|[jt]sconfig.*|results?)\.json|.*\.(test|spec|config)\.[cm]?[jt]s)$/;

export const TEST_NAME = /\.(test|spec)\.[cm]?[jt]s$/;

/** Those among them that say how its code is run. */
export const SETTINGS = /^(package|tsconfig.*)\.json$/;
/** A larger one is not a project's own, and is left out. */
export const MAX_SETTINGS_BYTES = 64 * 1024;

/** Whether a path ends in a starter repository's copy of one of the exercise's data files. */
export function isDataCopy(path: string, data: Files): boolean {
  const parts = path.split("/");
  return parts.some((part, at) => part === "files" && Object.hasOwn(data, parts.slice(at + 1).join("/")));
}

/**
 * Reads one file, whatever its name, or the modules in a folder. Links inside a folder are not followed. Copies of the
 * exercise's `data` are left out, where the judge puts its own in their place.
 */
export function readSubmission(path: string, data: Files = {}): Submission {
  try {
    const stats = statSync(path);
    if (!stats.isDirectory() && !stats.isFile()) throw new Error("this is neither a file nor a folder");
    const onDisk = (name: string): string => (stats.isFile() ? path : join(path, name));
    const tree: Tree = {
      entriesOf: (folder) => readdirSync(join(path, folder), { withFileTypes: true }),
      sizeOf: (name) => statSync(onDisk(name)).size,
      textOf: (name) => decodeText(readFileSync(onDisk(name))),
    };
    return submissionIn(tree, stats.isFile() ? basename(path) : undefined, data);
  } catch (error) {
    throw new InputError(fileProblem((error as NodeJS.ErrnoException).path ?? path, error));
  }
}

/** What `readSubmission` would give for these files on disk. */
export function submissionOf(files: Record<string, string>, data: Files): Submission {
  const paths = Object.keys(files);
  const entriesOf: Tree["entriesOf"] = (folder) => {
    const below = paths.filter((path) => path.startsWith(folder)).map((path) => path.slice(folder.length).split("/"));
    const tops = new Map(below.map(([name = "", deeper]) => [name, deeper === undefined]));
    return [...tops].map(([name, isFile]) => ({ name, isFile: () => isFile, isDirectory: () => !isFile }));
  };
  const bytesOf = (name: string): Buffer => Buffer.from(files[name] ?? "");
  const tree: Tree = { entriesOf, sizeOf: (name) => bytesOf(name).length, textOf: (name) => decodeText(bytesOf(name)) };
  return submissionIn(tree, paths.length === 1 ? paths[0] : undefined, data);
}

/** Files by POSIX path. A folder's path is empty, or ends in a slash. */
interface Tree {
  entriesOf: (folder: string) => Pick<Dirent, "name" | "isFile" | "isDirectory">[];
  sizeOf: (path: string) => number;
  textOf: (path: string) => string;
}

function submissionIn(tree: Tree, loneFile: string | undefined, data: Files): Submission {
  const { sizeOf, textOf } = tree;
  const found = loneFile === undefined ? listed(tree, data) : { modules: [loneFile], settings: [], tooling: [] };
  if (!found || found.modules.length > MAX_SUBMISSION_FILES) return { files: {}, tooLarge: true };
  const read = (names: string[]): Record<string, string> =>
    Object.fromEntries(names.sort().map((name) => [name, textOf(name)]));
  const isTooLarge = (names: string[]): boolean =>
    names.reduce((sum, name) => sum + sizeOf(name), 0) > MAX_SUBMISSION_BYTES;
  if (isTooLarge(found.modules)) return { files: {}, tooLarge: true };
  const own = read(found.modules);
  const imported = toolingImportedBy(own, found.tooling);
  if (imported.length > 0 && isTooLarge([...found.modules, ...imported])) return { files: {}, tooLarge: true };
  const settings = found.settings.filter((name) => sizeOf(name) <= MAX_SETTINGS_BYTES).slice(0, MAX_SUBMISSION_FILES);
  const tests = found.tooling.filter((name) => TEST_NAME.test(name) && !basename(name).startsWith("."));
  const fits = tests.length <= MAX_SUBMISSION_FILES && !isTooLarge(tests);
  return {
    files: { ...own, ...read(imported) },
    ...(settings.length > 0 && { settings: read(settings) }),
    ...(tests.length > 0 && { tests: fits ? read(tests) : null }),
  };
}

/** A file such as `app.config.js` is part of the submission after all if its code imports it. */
function toolingImportedBy(files: Record<string, string>, tooling: string[]): string[] {
  const stems = tooling.map((path) => posix.parse(path).name);
  // Only saves a parse.
  const importers = Object.entries(files).filter(([, text]) => stems.some((stem) => text.includes(`/${stem}`)));
  const exists = (path: string): boolean => Object.hasOwn(files, path) || tooling.includes(path);
  const imported = importers.flatMap(([file, text]) => importedFiles(file, text, exists));
  return tooling.filter((path) => imported.includes(path));
}

function listed(tree: Tree, data: Files): { modules: string[]; settings: string[]; tooling: string[] } | undefined {
  const tooling: string[] = [];
  const modules: string[] = [];
  const settings: string[] = [];
  const folders = [""];
  let visited = 0;
  for (const folder of folders) {
    for (const entry of tree.entriesOf(folder)) {
      if (++visited > MAX_VISITED) return undefined;
      if (folder.startsWith("files/") && isDataCopy(folder + entry.name, data)) continue;
      if (entry.isFile() && SETTINGS.test(entry.name)) settings.push(folder + entry.name);
      if (entry.isFile() && TOOLING.test(entry.name) && isModule(entry.name)) tooling.push(folder + entry.name);
      if (TOOLING.test(entry.name) || ["node_modules", "__MACOSX"].includes(entry.name)) continue;
      if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`);
      else if (entry.isFile() && isModule(entry.name)) modules.push(folder + entry.name);
    }
  }
  return { modules, settings, tooling };
}

function isModule(name: string): boolean {
  return name === "source" || [...CODE_EXTENSIONS, ".json"].some((extension) => name.toLowerCase().endsWith(extension));
}
