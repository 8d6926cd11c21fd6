import type { BuildFailure, Metafile } from "esbuild";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { requireDependency } from "../../base/installation.ts";
import type { PackageCode } from "../../model/surroundings.ts";

type Esbuild = typeof import("esbuild");

export class PackageError extends Error {}

const ENTRY = "entries.js";

/**
 * Resolves these specifiers from a folder, and turns all that they lead to into CommonJS. Those that are `optional` may
 * need what is not installed, and are then left out. Each file stays a module, so a child only gets what it may run.
 */
export async function bundlePackages(
  folder: string,
  required: string[],
  optional: string[],
): Promise<{ code: PackageCode; files: string[] }> {
  const esbuild = requireDependency("esbuild") as Esbuild;
  try {
    const { inputs } = await graphOf(esbuild, folder, required, optional).catch(() =>
      graphOf(esbuild, folder, required, []),
    );
    const paths = Object.keys(inputs)
      .filter((path) => path !== ENTRY)
      .sort();
    // Where the course keeps its packages is no part of a plan.
    const names = new Map(
      paths.map((path, index) => [path, `${index}/${path.replace(/^.*node_modules\/|^(\.\.\/)+/, "")}`]),
    );
    const importsOf = (path: string): Record<string, string> =>
      Object.fromEntries(
        (inputs[path]?.imports ?? []).flatMap(({ original, path: target }) =>
          original && names.has(target) ? [[original, names.get(target) ?? ""]] : [],
        ),
      );
    const modules = await Promise.all(
      paths.map(async (path) => {
        const code = await toCommonJs(esbuild, path, readFileSync(resolve(folder, path), "utf8"));
        return [
          names.get(path),
          { code, imports: importsOf(path), isEsModule: inputs[path]?.format === "esm" || undefined },
        ];
      }),
    );
    return {
      code: { entries: importsOf(ENTRY), modules: Object.fromEntries(modules) as PackageCode["modules"] },
      files: paths.map((path) => resolve(folder, path)),
    };
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    if (!first) throw error;
    throw new PackageError(
      first.location && first.location.file !== ENTRY ? `${first.location.file}: ${first.text}` : first.text,
    );
  } finally {
    await esbuild.stop();
  }
}

async function graphOf({ build }: Esbuild, folder: string, required: string[], optional: string[]): Promise<Metafile> {
  const load = (specifier: string): string => `import(${JSON.stringify(specifier)})`;
  const contents = [...required.map(load), ...optional.map((specifier) => `${load(specifier)}.catch(() => {})`)].join(
    ";\n",
  );
  const { metafile } = await build({
    stdin: { contents, resolveDir: folder, sourcefile: ENTRY },
    absWorkingDir: folder,
    bundle: true,
    platform: "node",
    format: "cjs",
    tsconfigRaw: {},
    write: false,
    metafile: true,
    logLevel: "silent",
  });
  return metafile;
}

async function toCommonJs({ transform }: Esbuild, path: string, text: string): Promise<string> {
  const loader = path.endsWith(".json") ? "json" : /\.[cm]?ts$/.test(path) ? "ts" : "js";
  const define = { "import.meta.url": '"file:///package.js"' };
  const options = {
    loader,
    format: "cjs",
    minifyWhitespace: true,
    legalComments: "inline",
    supported: { "dynamic-import": false },
    define,
  } as const;
  return (await transform(text, options)).code;
}
