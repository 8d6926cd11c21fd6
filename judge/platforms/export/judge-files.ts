import { createRequire } from "node:module";
import { dirname } from "node:path";
import { packageRoot, requireDependency } from "../../base/installation.ts";
import type { Language } from "../../base/language.ts";
import { InputError } from "../../base/problem.ts";
import { linterFolder } from "../../compile/linter.ts";
import { FORMULA_BUNDLE } from "../../items/answering/formula-protocol.ts";
import type { Plan } from "../../model/plan.ts";
import type { Toolchain } from "../../run/toolchain.ts";
import { jsonText, under, type Contents } from "../../template/generated.ts";
import { ownManifest, readTree } from "../../template/judge-package.ts";

export interface Export {
  /** Of the exercise. */
  path: string;
  plan: Plan;
  target: string;
  language: Language;
  judge: Contents;
  toolchain: Toolchain;
}

/** Gives what to tell the instructor. */
export type Exporter = (request: Export) => Promise<{ lines: string[]; warnings: string[] }>;

const NATIVE = "@typescript/typescript-linux-x64";
const NATIVE_LINTER = "@oxlint/binding-linux-x64-gnu";
export const COMPILER = `node_modules/${NATIVE}/lib/tsc`;
export const ENTRY = "dist/platform.cjs";
const OWN = [ENTRY, "dist/child", `dist/${FORMULA_BUNDLE}`, "dist/build-id", "dist/THIRD-PARTY-NOTICES.txt", "LICENSE"];

/** A judge that needs only Node, on Linux x64. An export stores its plan, so nothing that reads a spec is needed. */
export function judgeFiles(): Contents {
  const typescript = requireDependency.resolve("typescript/package.json");
  const types = requireDependency.resolve("@types/node/package.json");
  const undici = createRequire(types).resolve("undici-types/package.json");
  const { name, version } = ownManifest();
  return Object.assign(
    { "package.json": jsonText({ name, version, private: true }) },
    ...OWN.map((path) => readTree(packageRoot, path)),
    // The judge finds the compiler by way of this file.
    under("node_modules/typescript", readTree(dirname(typescript), "package.json")),
    under(`node_modules/${NATIVE}`, readTree(nativeFolder("typescript", NATIVE))),
    under("node_modules/oxlint", readTree(linterFolder(), "package.json")),
    under("node_modules/oxlint", readTree(linterFolder(), "dist")),
    under("node_modules/oxlint", readTree(linterFolder(), "LICENSE")),
    under(`node_modules/${NATIVE_LINTER}`, readTree(nativeFolder("oxlint", NATIVE_LINTER))),
    under("node_modules/@types/node", readTree(dirname(types))),
    under("node_modules/undici-types", readTree(dirname(undici))),
  ) as Contents;
}

function nativeFolder(owner: string, native: string): string {
  try {
    const manifest = requireDependency.resolve(`${owner}/package.json`);
    return dirname(createRequire(manifest).resolve(`${native}/package.json`));
  } catch {
    const { dependencies } = ownManifest();
    const packages = `${NATIVE}@${dependencies["typescript"]} ${NATIVE_LINTER}@${dependencies["oxlint"]}`;
    throw new InputError({
      message: `an export runs on Linux x64, and this installation has no ${owner === "oxlint" ? "linter" : "TypeScript compiler"} for that`,
      remedy: `Export on Linux x64, or run this in ${packageRoot}: npm install --no-save --force ${packages}`,
    });
  }
}
