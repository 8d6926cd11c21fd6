import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { createTar } from "nanotar";
import { digest } from "../base/cache.ts";
import { packageRoot } from "../base/installation.ts";
import { InputError } from "../base/problem.ts";
import { isFile, isFolder } from "../spec/disk.ts";
import { isExecutable, jsonText, under, type Contents } from "./generated.ts";

export interface Dependency {
  /** For package.json. */
  specifier: string;
  files: Contents;
  isPath?: true;
}

export interface Manifest {
  name: string;
  version: string;
  files: string[];
  dependencies: Record<string, string>;
}

const GIT_URL = /^(git\+(https?|ssh|file):\/\/|git:\/\/|(github|gitlab|bitbucket):)\S+$/;
/** Only the course site, the queue, and reading a spec with packages, need these. */
const FOR_STAFF = ["libsql", "esbuild", "dist/queue.cjs", "dist/site/"];

export function ownManifest(): Manifest {
  return JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8")) as Manifest;
}

/** How a template in `folder` gets the judge. It is never by a name in a registry. */
export function dependOn(judge: string, folder: string): Dependency {
  const url = judge
    .replace(/^(?=ssh:\/\/|(https?|file):\/\/\S+\.git(#\S+)?$)/, "git+")
    .replace(/^git@([^:/]+):/, "git+ssh://git@$1/");
  if (GIT_URL.test(url)) return { specifier: url, files: {} };
  const path = judge.replace(/^file:/, "");
  if (isFile(path) && /\.(tgz|tar\.gz)$/.test(path)) return vendored(readFileSync(path));
  if (isFolder(path) && isFile(join(path, "bin/assay.cjs"))) {
    const specifier = `file:${relative(resolve(folder), resolve(path)).replaceAll(sep, "/") || "."}`;
    return { specifier, files: {}, isPath: true };
  }
  throw new InputError({
    message: `--judge ${judge} is not a packed file, the judge's folder or a git URL`,
    remedy:
      "Give a .tgz from `npm pack`, a path or a URL that starts with git+. Without --judge, this judge is packed.",
  });
}

/** A file, or every file below a folder, by its path from `root`. */
export function readTree(root: string, path = ""): Contents {
  if (!isFolder(join(root, path))) return { [path]: readFileSync(join(root, path)) };
  const names = readdirSync(join(root, path)).filter((name) => name !== "node_modules");
  return Object.assign({}, ...names.sort().map((name) => readTree(root, path ? `${path}/${name}` : name))) as Contents;
}

/** The same contents always give the same bytes. */
export function tarOf(contents: Contents): Uint8Array {
  const entries = Object.entries(contents).map(([name, data]) => {
    if (Buffer.byteLength(name) > 100) throw new Error(`the name ${name} is too long for a tar archive`);
    return { name, data: Buffer.from(data), attrs: { mode: isExecutable(data) ? "755" : "644", mtime: 0 } };
  });
  return createTar(entries);
}

/** Named by its content, because npm would take another file of the same name from its cache. */
function vendored(packed: Buffer): Dependency {
  const path = `vendor/assay-judge-${digest(packed).slice(0, 8)}.tgz`;
  return { specifier: `file:${path}`, files: { [path]: packed } };
}

/** This judge, without what a student has no use for. */
export function ownCopy({ lints }: { lints: boolean }): Dependency {
  const own = ownManifest();
  const unused = lints ? FOR_STAFF : [...FOR_STAFF, "oxlint"];
  const used = <Value>(all: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(all).filter(([name]) => !unused.some((start) => name.startsWith(start))));
  const paths = [...own.files, "LICENSE"].filter((path) => existsSync(join(packageRoot, path)));
  const contents = used(Object.assign({}, ...paths.map((path) => readTree(packageRoot, path))) as Contents);
  const dependencies = used(own.dependencies);
  contents["package.json"] = jsonText({ ...own, dependencies, scripts: undefined, devDependencies: undefined });
  return vendored(gzipSync(tarOf(under("package", contents))));
}
