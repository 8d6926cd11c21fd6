import { posix } from "node:path";
import type { Context } from "./context.ts";

const foldersAbove = (path: string): string[] => Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));

/** Reads a mapping of files under their shortest paths, and reports those that cannot exist side by side. */
export function byPath<Content>(
  context: Context,
  files: Record<string, string> | undefined,
  read: (files: Record<string, string>, name: string) => Content | undefined,
): Record<string, Content> {
  if (!files) return {};
  const contents = new Map<string, Content>();
  const paths = new Set(Object.keys(files).map(posix.normalize));
  for (const name of Object.keys(files)) {
    const path = posix.normalize(name);
    const report = (message: string): undefined => context.findings.add(context.origins.keyOf(files, name), message);
    const file = foldersAbove(path).find((folder) => paths.has(folder) || Object.hasOwn(context.files, folder));
    if (file !== undefined) report(`"${file}" is a file, so it cannot hold "${path}"`);
    if (Object.keys(context.files).some((other) => other.startsWith(`${path}/`)))
      report(`"${path}" is a folder in files/`);
    if (contents.has(path)) report(`"${path}" is listed twice`);
    const content = read(files, name);
    if (content !== undefined) contents.set(path, content);
  }
  return Object.fromEntries(contents);
}
