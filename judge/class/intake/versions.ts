import { groupBy } from "../../base/group-by.ts";
import { definedIn } from "../../source/declarations.ts";
import { nameOf, pathOf, type Entry } from "./entry.ts";
import type { File } from "./files.ts";

const MAX_VERSIONS_READ = 10;

/** Dodona names each submission by its number. */
function serialOf(entry: Entry): number | undefined {
  const digits = /^(\d+)\.\w+$/.exec(nameOf(entry))?.[1];
  return entry.serial ?? (digits === undefined ? undefined : Number(digits));
}

/** Canvas adds a number to a name that the student has used before. */
export function originalName(entry: Entry): string {
  return entry.serial === undefined ? nameOf(entry) : nameOf(entry).replace(/-\d+(?=\.\w+$)/, "");
}

/** Files that may be versions of one another, the latest first. */
function families<Item extends Entry>(entries: Item[]): Item[][] {
  const groups = groupBy(entries, (entry) => {
    if (serialOf(entry) === undefined) return entry;
    return entry.serial === undefined ? `${entry.path.slice(0, -1).join("/")}/` : originalName(entry);
  });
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
    if (family.length > 1 && areParts) return family;
    return [{ ...latest, path: [...latest.path.slice(0, -1), originalName(latest)] }];
  });
}

/** Keeps one of the files that have the same name and text, as when a student uploads a file and also a zip of it. */
export function withoutCopies(files: File[]): File[] {
  const copies = groupBy(files, (file) => `${nameOf(file)}/${file.text}`);
  return [...copies.values()].flatMap((same) => same.sort((a, b) => a.path.length - b.path.length).slice(0, 1));
}
