import { lstatSync, readdirSync, type Stats } from "node:fs";
import { join } from "node:path";

/** Everything under a folder by POSIX path, parents first; it gives up after `most` entries. Links are not followed. */
export function listFolder(root: string, most: number): Map<string, Stats> {
  const found = new Map<string, Stats>();
  const folders = [""];
  for (const folder of folders) {
    for (const name of Array.from(readdirSync(join(root, folder)))) {
      const stats = lstatSync(join(root, folder, name), { throwIfNoEntry: false });
      if (stats) found.set(folder + name, stats);
      if (stats?.isDirectory()) folders.push(`${folder}${name}/`);
      if (found.size > most) return found;
    }
  }
  return found;
}

export function holdsMoreThan(root: string, most: { bytes: number; entries: number }): boolean {
  try {
    const found = [...listFolder(root, most.entries).values()];
    return (
      found.length > most.entries ||
      found.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0) > most.bytes
    );
  } catch {
    // It is being changed, or was made unreadable.
    return false;
  }
}
