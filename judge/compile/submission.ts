import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { fileProblem, InputError } from "../base/problem.ts";
import { CODE_EXTENSIONS } from "../base/sources.ts";
import { decodeText } from "../base/text.ts";

/** What a student handed in, as plain JSON. */
export interface Submission {
  /** Text by POSIX path. */
  files: Record<string, string>;
  /** Set, with no files, when it is past the limits below. */
  tooLarge?: true;
}

export const MAX_SUBMISSION_BYTES = 1024 * 1024;
export const MAX_SUBMISSION_FILES = 200;
const MAX_VISITED = 10_000;

/** Files that come with a project, and are no part of a submission. */
export const TOOLING =
  /^(\..*|coverage|(package(-lock)?|[jt]sconfig.*|results?)\.json|.*\.(test|spec|config)\.[cm]?[jt]s)$/;

/** Reads one file, whatever its name, or the modules in a folder. Links inside a folder are not followed. */
export function readSubmission(path: string): Submission {
  try {
    const stats = statSync(path);
    if (!stats.isDirectory() && !stats.isFile()) throw new Error("this is neither a file nor a folder");
    const paths = stats.isFile() ? new Map([[basename(path), path]]) : modulesIn(path);
    if (!paths || paths.size > MAX_SUBMISSION_FILES) return { files: {}, tooLarge: true };
    const bytes = [...paths.values()].reduce((sum, file) => sum + statSync(file).size, 0);
    if (bytes > MAX_SUBMISSION_BYTES) return { files: {}, tooLarge: true };
    return { files: Object.fromEntries([...paths].map(([name, file]) => [name, decodeText(readFileSync(file))])) };
  } catch (error) {
    throw new InputError(fileProblem((error as NodeJS.ErrnoException).path ?? path, error));
  }
}

function modulesIn(root: string): Map<string, string> | undefined {
  const found: string[] = [];
  const folders = [""];
  let visited = 0;
  for (const folder of folders) {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      if (++visited > MAX_VISITED) return undefined;
      if (TOOLING.test(entry.name) || ["node_modules", "__MACOSX"].includes(entry.name)) continue;
      if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`);
      else if (entry.isFile() && isModule(entry.name)) found.push(folder + entry.name);
    }
  }
  return new Map(found.sort().map((name) => [name, join(root, name)]));
}

function isModule(name: string): boolean {
  return name === "source" || [...CODE_EXTENSIONS, ".json"].some((extension) => name.toLowerCase().endsWith(extension));
}
