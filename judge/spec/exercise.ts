import { basename, dirname, join, resolve } from "node:path";
import { InputError, type Problem } from "../base/problem.ts";
import type { Sources } from "../base/sources.ts";
import { inspect, isFile, namesIn, readFolder, readSources, readText, type FileContent } from "./disk.ts";
import { MAX_SPEC_BYTES } from "./limits.ts";

/** All that an exercise's plan depends on, as plain JSON. Reading it loads no parser. */
export interface ExerciseFiles {
  /** The name of the exercise's folder. */
  name: string;
  /** The spec's path as the user would type it. */
  file: string;
  /** The spec's text. */
  spec: string;
  /** What `files/` holds, by POSIX path. */
  files: Record<string, FileContent>;
  reference?: Sources;
  support?: Sources;
}

const SPEC_NAMES = ["spec.yaml", "spec.yml"];

export const hasSpec = (folder: string): boolean => SPEC_NAMES.some((name) => isFile(join(folder, name)));

/** Takes an exercise's folder, or its spec. */
export function readExercise(path: string): ExerciseFiles {
  const file = findSpec(path);
  const folder = dirname(file);
  const data = join(folder, "files");
  const reference = readModule(folder, "solution");
  const support = readModule(folder, "support");
  return {
    name: basename(resolve(folder)),
    file,
    spec: readText(file, MAX_SPEC_BYTES),
    files: namesIn(folder).includes("files") && inspect(data).isDirectory() ? readFolder(data) : {},
    ...(reference && { reference }),
    ...(support && { support }),
  };
}

function readModule(folder: string, stem: string): Sources | undefined {
  const entry = [`${stem}.ts`, `${stem}.js`].find((name) => isFile(join(folder, name)));
  return entry === undefined ? undefined : readSources(folder, entry);
}

function findSpec(path: string): string {
  if (!inspect(path).isDirectory()) {
    if (/\.ya?ml$/i.test(path) && isFile(path)) return path;
    const remedy = "Give the folder that holds spec.yaml. The exercise comes before the submission.";
    throw new InputError({ file: path, message: "this is not an exercise", remedy });
  }
  const [file, other] = SPEC_NAMES.map((name) => join(path, name)).filter(isFile);
  if (file === undefined) throw new InputError({ file: path, ...missingSpec(path) });
  if (other === undefined) return file;
  throw new InputError({ file: path, message: "this folder has both spec.yaml and spec.yml", remedy: "Remove one." });
}

function missingSpec(folder: string): Problem {
  const misnamed = namesIn(folder).find((name) => /^specs?\.ya?ml/i.test(name));
  const remedy = misnamed ? `Rename ${misnamed} to spec.yaml.` : "Start an exercise with `assay new <folder>`.";
  return { message: "this folder has no spec.yaml", remedy };
}
