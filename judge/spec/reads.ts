import { readdirSync, readFileSync, statSync } from "node:fs";
import { digest } from "../base/cache.ts";

/** Files and folders that were read for a plan, each with a mark of what it held. */
export type Reads = Record<string, string>;

/** Packages have thousands of files, so their size and time have to do. */
function markOf(path: string, isQuick: boolean): string {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return `folder ${digest(readdirSync(path).sort().join("/"))}`;
    return isQuick ? `quick ${stats.size} ${stats.mtimeMs}` : digest(readFileSync(path));
  } catch {
    return "absent";
  }
}

export function note(reads: Reads, path: string, isQuick = false): void {
  reads[path] = markOf(path, isQuick);
}

export function areUnchanged(reads: Reads): boolean {
  return Object.entries(reads).every(([path, mark]) => markOf(path, mark.startsWith("quick")) === mark);
}
