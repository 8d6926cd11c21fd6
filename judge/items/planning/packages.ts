import { isBuiltin } from "node:module";
import { dirname, resolve } from "node:path";
import { bundlePackages, PackageError } from "../../compile/packages/bundle.ts";
import {
  declarationsOf,
  findPackage,
  nativePartOf,
  subpathsOf,
  withDependencies,
  type Installed,
} from "../../compile/packages/installed.ts";
import type { Beside, Packages } from "../../model/surroundings.ts";
import { importsOf } from "../../source/imports.ts";
import { parseModule } from "../../source/module.ts";
import type { ExerciseFiles } from "../../spec/exercise.ts";
import { MEGABYTE } from "../../spec/limits.ts";
import type { ReadSpec } from "../../spec/read.ts";
import { note, type Reads } from "../../spec/reads.ts";

const MAX_BYTES = 32 * MEGABYTE;
const NAME = /^(@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*$/i;

/** The listed packages with their types, as data, so that they go wherever the plan goes. */
export async function planPackages(
  { spec, findings, origins }: ReadSpec,
  { file, reference }: ExerciseFiles,
  beside: Beside | undefined,
  reads: Reads,
): Promise<Packages | undefined> {
  const folder = resolve(dirname(file));
  const { packages: names = [] } = spec;
  const reported = findings.count;
  const listed = names.flatMap((name, index): Installed[] => {
    const refuse = (message: string, remedy: string): never[] =>
      findings.add(origins.nodeOf(names, index), message, remedy) ?? [];
    if (isBuiltin(name)) return refuse(`${name} is a module of Node`, "Remove it: those can always be imported.");
    if (!NAME.test(name))
      return refuse(`"${name}" is not the name of a package`, "Write the name alone, without a version or a path.");
    const found = findPackage(name, folder);
    if (!found)
      return refuse(`the package ${name} is not installed`, `Run \`npm install ${name}\` in the course's folder.`);
    const native = withDependencies([found]).map(nativePartOf).find(Boolean);
    return native
      ? refuse(
          `the package ${name} needs a native addon: ${native}`,
          "The sandbox cannot load one. Take a package in plain JavaScript.",
        )
      : [found];
  });
  if (findings.count > reported) return undefined;

  const typings = listed.flatMap(({ name }) => findPackage(`@types/${name.replace(/^@(.*)\//, "$1__")}`, folder) ?? []);
  const own = Object.entries({ ...reference?.files, ...beside?.files }).flatMap(([path, text]) =>
    importsOf(parseModule(path, text)),
  );
  const needed = own.flatMap(({ specifier = "" }) =>
    names.some((name) => specifier.startsWith(`${name}/`)) ? specifier : [],
  );
  const node = origins.nodeOf(spec, "packages");
  try {
    const { code, files } = await bundlePackages(folder, [...names, ...needed], listed.flatMap(subpathsOf));
    const { types, files: typeFiles } = declarationsOf(listed, typings);
    for (const path of [...files, ...typeFiles]) note(reads, path, true);
    const versions = Object.fromEntries(
      [...listed, ...typings].map(({ name, manifest }) => [name, manifest.version ?? "*"]),
    );
    const packages = { ...code, types, versions };
    if (JSON.stringify(packages).length <= MAX_BYTES) return packages;
    return findings.add(
      node,
      `these packages hold more than the limit of ${MAX_BYTES / MEGABYTE} MB`,
      "List fewer, or smaller ones.",
    );
  } catch (error) {
    if (!(error instanceof PackageError)) throw error;
    return findings.add(
      node,
      `these packages cannot be used: ${error.message}`,
      "Run `npm install` in the course's folder, or take another package.",
    );
  }
}
