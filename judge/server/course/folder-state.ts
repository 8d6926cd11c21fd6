import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { digest } from "../../base/cache.ts";

const MAX_ENTRIES = 20_000;
const MAX_DEPTH = 12;
const SKIPPED = /^(\.|node_modules$|samples$)/;

/**
 * Changes when any file of the course does. Looking works where a watcher does not: on a shared disk, and after a
 * folder or a link to it was replaced.
 */
export async function stateOf(root: string, others: string[], isOurs: (path: string) => boolean): Promise<string> {
  const lines: string[] = [];
  let visited = 0;
  const visit = async (path: string, depth: number): Promise<void> => {
    if (isOurs(path) || ++visited > MAX_ENTRIES) return;
    const stats = await stat(path).catch(() => undefined);
    if (!stats?.isDirectory()) return void lines.push(`${path} ${stats?.size} ${stats?.ctimeMs} ${stats?.ino}`);
    const names = depth < MAX_DEPTH ? await readdir(path).catch(() => []) : [];
    await Promise.all(names.filter((name) => !SKIPPED.test(name)).map((name) => visit(join(path, name), depth + 1)));
  };
  await Promise.all([root, ...others].map((path) => visit(path, 0)));
  return digest(lines.sort().join("\n"));
}
