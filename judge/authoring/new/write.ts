import { lstatSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { packageRoot } from "../../base/installation.ts";
import { fileProblem, InputError } from "../../base/problem.ts";
import { SCHEMA_FILE, type Draft } from "./draft.ts";

/** A new file would hide one of these, or be in conflict with it. */
const RIVALS: Record<string, string> = {
  "spec.yaml": "spec.yml",
  "solution.ts": "solution.js",
  "solution.js": "solution.ts",
  "support.ts": "support.js",
};

/** Writes all of a draft or nothing, and replaces no file. Gives the paths that it wrote. */
export function writeDraft(folder: string, draft: Draft): string[] {
  const schema = readFileSync(join(packageRoot, "schemas/spec.schema.json"));
  const files = Object.entries({ ...draft.files, [SCHEMA_FILE]: schema }).filter(
    ([name, content]) => name === "spec.yaml" || !holds(join(folder, name), content),
  );
  refuseClashes(
    folder,
    files.map(([name]) => name),
  );
  const made: string[] = [];
  for (const [name, content] of files) {
    const path = join(folder, name);
    try {
      const parent = mkdirSync(dirname(path), { recursive: true });
      if (parent !== undefined) made.push(parent);
      writeFileSync(path, content, { flag: "wx" });
      made.push(path);
    } catch (error) {
      for (const own of made) rmSync(own, { recursive: true, force: true });
      throw new InputError(fileProblem(path, error));
    }
  }
  return files.map(([name]) => name);
}

function refuseClashes(folder: string, names: string[]): void {
  if (exists(folder) && !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError({ file: folder, message: "this is a file, not a folder", remedy: "Give another name." });
  }
  const taken = names.flatMap((name) => [name, RIVALS[name] ?? []].flat()).filter((name) => exists(join(folder, name)));
  if (taken.length === 0) return;
  throw new InputError({
    file: folder,
    message: `this folder already has ${taken.join(", ")}, so nothing was written`,
    remedy: "Give a new folder, or move what is in the way.",
  });
}

/** A link to nothing exists too. */
function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    throw new InputError(fileProblem(path, error));
  }
}

function holds(path: string, content: string | Uint8Array): boolean {
  try {
    return statSync(path).isFile() && readFileSync(path).equals(Buffer.from(content));
  } catch {
    return false;
  }
}
