import { posix } from "node:path";
import { groupBy } from "../../base/group-by.ts";
import type { Localised } from "../../base/language.ts";
import { CODE_EXTENSIONS } from "../../base/sources.ts";

/** A file or folder of the input, on disk or in a zip. Nothing is ever unpacked, so a path is only a label. */
export interface Entry {
  path: string[];
  /** Absent for a folder. Gives undefined for more than `limit` bytes, and throws for what cannot be read. */
  read?: (limit: number) => Promise<Buffer | undefined>;
  /** Set for a link and the like, of which nobody knows what it holds. */
  obstacle?: Localised;
  /** The name in the download, where a platform put a prefix on the student's own. */
  savedAs?: string;
  /** Rises with the time of upload. */
  serial?: number;
}

/** Never a student, and never part of a submission. */
export const JUNK =
  /^(__MACOSX|node_modules|Thumbs\.db|desktop\.ini|\._.*|\.~lock\..*#|~\$.*|\.(DS_Store|git.*|svn|idea|vscode|yarn|venv|assay))$/i;

export const nameOf = ({ path }: Entry): string => path.at(-1) ?? "";
export const pathOf = ({ path }: Entry): string => path.join("/");
export const extensionOf = (name: string): string => posix.extname(name).toLowerCase();
export const isCode = (name: string): boolean => name === "source" || CODE_EXTENSIONS.includes(extensionOf(name));

/** What follows the dot in `J. Doe` is no extension. */
export const stemOf = (name: string): string => name.replace(/(?<=.)\.[a-z\d]{1,5}$/i, "");

export function inside(entries: Entry[], depth = 1): Entry[] {
  return entries
    .filter(({ path }) => path.length > depth)
    .map((entry) => ({ ...entry, path: entry.path.slice(depth) }));
}

/** By the first part of their paths. */
export function byTop(entries: Entry[]): Map<string, Entry[]> {
  return groupBy(entries, ({ path }) => path[0] ?? "");
}

export function isFolder(entries: Entry[]): boolean {
  return entries.some(({ path, read, obstacle }) => path.length > 1 || (!read && obstacle === undefined));
}
