import { chmodSync, lstatSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { digest } from "../base/cache.ts";
import { decodeText } from "../base/encoding.ts";
import { fileProblem, InputError } from "../base/problem.ts";
import { writeAtomically } from "../base/write.ts";
import type { Files } from "../model/plan.ts";

/** By POSIX path. */
export type Contents = Record<string, string | Buffer>;

/** Lists what was written, so that a later run can tell its own files from the user's. */
const MANIFEST = ".assay-files.json";

export function under(folder: string, contents: Contents | Files): Contents {
  return Object.fromEntries(
    Object.entries<Contents[string] | Files[string]>(contents).map(([path, content]) => [
      folder ? `${folder}/${path}` : path,
      typeof content === "object" && "base64" in content ? Buffer.from(content.base64, "base64") : content,
    ]),
  );
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** Scripts, and Linux programs. */
export function isExecutable(content: string | Buffer): boolean {
  return typeof content === "string" ? content.startsWith("#!") : content.toString("latin1", 0, 4) === "\x7fELF";
}

/**
 * Prepares to write a folder, or to update one that it wrote before. It throws if other files are in the way. The
 * returned function writes, removes what is no longer generated, and gives the files that it kept because the user
 * changed them. Files in `merged` already hold the user's changes.
 */
export function prepareFolder(folder: string, contents: Contents, merged: string[] = []): () => string[] {
  const before = readManifest(folder);
  const after = Object.fromEntries(Object.entries(contents).map(([path, content]) => [path, fingerprint(content)]));
  const paths = [...new Set([...Object.keys(after), ...Object.keys(before)])];
  const present = new Map(paths.map((path) => [path, fingerprintAt(join(folder, path))]));
  const changed = paths.filter(
    (path) => ![undefined, before[path], after[path]].includes(present.get(path)) && !merged.includes(path),
  );
  const foreign = changed.filter((path) => !Object.hasOwn(before, path));
  if (foreign.length > 0) {
    const message = `this folder already has ${foreign.slice(0, 5).join(", ")}, so nothing was written`;
    throw new InputError({ file: folder, message, remedy: "Give a new folder, or move what is in the way." });
  }
  return () => {
    for (const path of paths.filter((each) => !changed.includes(each))) {
      const [file, content] = [join(folder, path), contents[path]];
      if (content === undefined) remove(folder, path);
      else if (present.get(path) !== after[path]) writeAtomically(file, content);
      if (content !== undefined && isExecutable(content)) chmodSync(file, 0o755);
    }
    writeAtomically(join(folder, MANIFEST), jsonText(after));
    return changed.map((path) => join(folder, path));
  };
}

function fingerprint(content: string | Buffer): string {
  return digest(content).slice(0, 16);
}

function fingerprintAt(path: string): string | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats && (stats.isFile() ? fingerprint(readFileSync(path)) : "not a file");
  } catch (error) {
    const isBlocked = (error as NodeJS.ErrnoException).code === "ENOTDIR";
    throw new InputError(
      isBlocked ? { file: path, message: "a file stands where a folder must be" } : fileProblem(path, error),
    );
  }
}

function readManifest(folder: string): Record<string, string> {
  try {
    const listed = JSON.parse(decodeText(readFileSync(join(folder, MANIFEST)))) as Record<string, string>;
    return Object.fromEntries(Object.entries(listed).filter(([path]) => !path.split(/[\\/]/).includes("..")));
  } catch {
    return {};
  }
}

function remove(folder: string, path: string): void {
  rmSync(join(folder, path), { force: true });
  try {
    for (let parent = dirname(path); parent !== "."; parent = dirname(parent)) rmdirSync(join(folder, parent));
  } catch {
    // The folder holds more.
  }
}
