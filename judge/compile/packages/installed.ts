import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";

interface Manifest {
  version?: string;
  exports?: unknown;
  dependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

export interface Installed {
  name: string;
  folder: string;
  manifest: Manifest;
  /** By POSIX path. */
  files: string[];
}

const DECLARATION = /\.d\.[cm]?ts$/;
/** The judge has its own. */
const NODE_TYPES = ["@types/node", "undici-types"];

/** As Node finds it from this folder. */
export function findPackage(name: string, from: string): Installed | undefined {
  const path = join(from, "node_modules", name);
  if (!existsSync(join(path, "package.json")))
    return dirname(from) === from ? undefined : findPackage(name, dirname(from));
  const folder = realpathSync(path);
  return {
    name,
    folder,
    manifest: JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Manifest,
    files: filesIn(folder, ""),
  };
}

function filesIn(root: string, prefix: string): string[] {
  return readdirSync(join(root, prefix), { withFileTypes: true })
    .filter(({ name }) => name !== "node_modules" && !name.startsWith("."))
    .flatMap((entry) => (entry.isDirectory() ? filesIn(root, `${prefix}${entry.name}/`) : prefix + entry.name))
    .sort();
}

/** One version of each. */
export function withDependencies(packages: readonly Installed[]): Installed[] {
  const all = new Map(packages.map((each) => [each.name, each]));
  for (const { folder, manifest } of all.values()) {
    for (const name of Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies })) {
      const found = all.has(name) || NODE_TYPES.includes(name) ? undefined : findPackage(name, folder);
      if (found) all.set(name, found);
    }
  }
  return [...all.values()];
}

export function nativePartOf({ name, files }: Installed): string | undefined {
  const file = files.find((path) => path.endsWith(".node") || path === "binding.gyp");
  return file && `${name}/${file}`;
}

/** What else can be imported of it, such as `lodash/chunk`. */
export function subpathsOf({ name, manifest: { exports }, files }: Installed): string[] {
  if (exports === undefined || exports === null) {
    const modules = files.filter((path) => /^[a-z][^/]*\.js$/i.test(path) && !path.endsWith(".min.js"));
    return modules.flatMap((path) => [`${name}/${path}`, `${name}/${path.slice(0, -".js".length)}`]);
  }
  const keys = typeof exports === "object" ? Object.keys(exports) : [];
  return keys.filter((key) => /^\.\/[^*]*[^*/]$/.test(key)).map((key) => name + key.slice(1));
}

/** By their paths under `/node_modules`. A package without any is `any`, and no error. */
export function declarationsOf(
  listed: readonly Installed[],
  typings: readonly Installed[],
): { types: Record<string, string>; files: string[] } {
  const hasTypes = ({ files }: Installed): boolean => files.some((path) => DECLARATION.test(path));
  const found = withDependencies([...listed, ...typings])
    .filter(hasTypes)
    .flatMap(({ name, folder, files }) =>
      files
        .filter((path) => DECLARATION.test(path) || basename(path) === "package.json")
        .map((path) => [`${name}/${path}`, join(folder, path)] as const),
    );
  const untyped = listed.filter(
    (each) =>
      !hasTypes(each) && !typings.some(({ name }) => name.endsWith(`/${each.name.replace(/^@(.*)\//, "$1__")}`)),
  );
  const blanks = untyped.map(({ name }) => `declare module "${name}";\ndeclare module "${name}/*";\n`).join("");
  return {
    types: {
      ...Object.fromEntries(found.map(([path, file]) => [path, readFileSync(file, "utf8")])),
      "untyped.d.ts": blanks,
    },
    files: [...found.map(([, file]) => file), ...listed.map(({ folder }) => join(folder, "package.json"))],
  };
}
