import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync, statSync, type Dirent } from "node:fs";
import { sep } from "node:path";
import { fileProblem, InputError } from "../../base/problem.ts";
import { JUNK, type Entry } from "./entry.ts";

export const MAX_ENTRIES = 500_000;

/** Lists a folder without following links. `isOurs` gets the path of each entry on disk, and rules it out. */
export function listFolder(root: string, isOurs: (path: string, isFolder: boolean) => boolean): Entry[] {
  const entries: Entry[] = [];
  // Paths stay bytes, because an unzipped download can hold names that are not UTF-8.
  const visit = (folder: Buffer, path: string[]): void => {
    let found: Dirent<Buffer>[];
    try {
      found = readdirSync(folder, { withFileTypes: true, encoding: "buffer" }) as unknown as Dirent<Buffer>[];
    } catch (error) {
      if (path.length === 0) throw new InputError(fileProblem(root, error));
      return void entries.push({ path, obstacle: fileProblem("", error).message });
    }
    const before = entries.length;
    let holdsOurs = false;
    for (const item of found.sort((a, b) => Buffer.compare(a.name, b.name))) {
      const name = item.name.toString(isUtf8(item.name) ? "utf8" : "latin1");
      if (JUNK.test(name)) continue;
      const file = Buffer.concat([folder, Buffer.from(sep), item.name]);
      const count = entries.length;
      if (!isOurs(file.toString(), item.isDirectory())) add(item, file, [...path, name]);
      holdsOurs ||= entries.length === count;
    }
    if (entries.length === before && path.length > 0 && !holdsOurs) entries.push({ path });
  };
  const add = (item: Dirent<Buffer>, file: Buffer, path: string[]): void => {
    if (entries.length >= MAX_ENTRIES) {
      throw new InputError({ file: root, message: `this folder holds more than ${MAX_ENTRIES} files` });
    }
    if (item.isDirectory()) visit(file, path);
    else if (item.isFile()) entries.push({ path, read: reader(file.toString("latin1")) });
    else
      entries.push({ path, obstacle: item.isSymbolicLink() ? "links are not followed" : "this is no ordinary file" });
  };
  visit(Buffer.from(root), []);
  return entries;
}

function reader(bytes: string): Entry["read"] {
  return async (limit) => {
    const file = Buffer.from(bytes, "latin1");
    return statSync(file).size > limit ? undefined : readFileSync(file);
  };
}
