import { posix } from "node:path";

/** Modules as text, by POSIX path. Nothing outside this set can be imported. */
export interface Sources {
  entry: string;
  files: Record<string, string>;
}

export const CODE_EXTENSIONS = [".ts", ".js", ".mts", ".mjs", ".cts", ".cjs"];

export function isRelative(specifier: string): boolean {
  return /^\.\.?(\/|$)/.test(specifier);
}

/** The paths that a relative import may mean, in the order that TypeScript tooling tries them. */
export function importCandidates(importer: string, specifier: string): string[] {
  const path = posix.join(posix.dirname(importer), specifier);
  return [
    path,
    path.replace(/\.([cm]?)js$/, ".$1ts"),
    ...[...CODE_EXTENSIONS, ".json"].map((extension) => path + extension),
    ...CODE_EXTENSIONS.map((extension) => posix.join(path, `index${extension}`)),
    `${path.replace(/\.js$/, "")}.d.ts`,
  ];
}

/** The code and JSON among an exercise's data files. */
export function modulesAmong(files: Record<string, unknown>): Record<string, string> {
  const isModule = (entry: [string, unknown]): entry is [string, string] =>
    typeof entry[1] === "string" && /\.([cm]?[jt]s|json)$/.test(entry[0]);
  return Object.fromEntries(Object.entries(files).filter(isModule));
}
