import { groupBy } from "../../base/group-by.ts";
import { definedIn } from "../../source/declarations.ts";
import { nameOf, pathOf, type Entry } from "./entry.ts";
import type { File } from "./files.ts";
import { isFromCanvas } from "./renamed.ts";

const MAX_VERSIONS_READ = 10;

/** Dodona names each submission by its number. A Canvas download holds no earlier attempts. */
function serialOf(entry: Entry): number | undefined {
  const digits = /^(\d+)\.\w+$/.exec(nameOf(entry))?.[1];
  return digits === undefined || isFromCanvas(entry) ? undefined : Number(digits);
}

/** Files that may be versions of one another, the latest first. */
function families<Item extends Entry>(entries: Item[]): Item[][] {
  const groups = groupBy(entries, (entry) =>
    serialOf(entry) === undefined ? entry : entry.path.slice(0, -1).join("/"),
  );
  return [...groups.values()].map((family) => family.sort((a, b) => (serialOf(b) ?? 0) - (serialOf(a) ?? 0)));
}

/** Leaves out old versions unread, so that a student who tried very often stays within the limits. */
export function recentVersions(entries: Entry[]): Entry[] {
  return families(entries).flatMap((family) => family.slice(0, MAX_VERSIONS_READ));
}

/** The latest version of each file. Numbered files that define different names are parts, and all stay. */
export function latestVersions(files: File[], wanted: string[]): File[] {
  return families(files).flatMap((family) => {
    const [latest] = family as [File];
    const names = family.length > 1 ? family.map((file) => definedIn(pathOf(file), file.text, wanted)) : [];
    const areParts =
      names.every((own) => own.length > 0) &&
      new Set(names.flat()).size === names.flat().length &&
      new Set(family.map(pathOf)).size === family.length;
    return family.length > 1 && areParts ? family : [latest];
  });
}

/** Keeps one of the files that have the same name and text, as when a student uploads a file and also a zip of it. */
export function withoutCopies(files: File[]): File[] {
  const copies = groupBy(files, (file) => `${nameOf(file)}/${file.text}`);
  return [...copies.values()].flatMap((same) => same.sort((a, b) => a.path.length - b.path.length).slice(0, 1));
}
