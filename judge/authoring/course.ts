import { realpathSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../base/problem.ts";
import { isExercise } from "../notations/formats.ts";
import { inspect, isFolder, namesIn } from "../spec/disk.ts";

const MAX_FOLDERS = 20_000;

/** The path itself if it is an exercise or a spec, and otherwise the exercises below it at any depth, sorted. */
export function findExercises(path: string): string[] {
  if (!inspect(path).isDirectory()) {
    if (/\.ya?ml$/i.test(path)) return [path];
    const remedy = "Give a folder that holds spec.yaml, or a folder of such folders.";
    throw new InputError({ file: path, message: "this is neither an exercise nor a course", remedy });
  }
  const seen = new Set<string>();
  const below = (folder: string): string[] => {
    // Links can lead to one folder twice, or in a circle.
    const real = realpathSync(folder);
    if (seen.has(real)) return [];
    if (seen.add(real).size > MAX_FOLDERS) {
      const remedy = "Give the folder of the course itself.";
      throw new InputError({ file: path, message: `this folder holds more than ${MAX_FOLDERS} folders`, remedy });
    }
    if (isExercise(folder)) return [folder];
    return namesIn(folder)
      .filter((name) => !name.startsWith(".") && name !== "node_modules")
      .map((name) => join(folder, name))
      .filter(isFolder)
      .flatMap(below);
  };
  const found = below(path);
  if (found.length > 0) return found;
  const misnamed = namesIn(path).find((name) => /^specs?\.ya?ml/i.test(name));
  throw new InputError({
    file: path,
    message: "there is no exercise in this folder or below it",
    remedy: misnamed
      ? `Rename ${misnamed} to spec.yaml.`
      : "An exercise is a folder with a spec.yaml. Start one with `assay new <folder>`.",
  });
}
