import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function findRoot(folder: string): string {
  return existsSync(join(folder, "package.json")) || dirname(folder) === folder ? folder : findRoot(dirname(folder));
}

/** The folder of this package, whether the judge runs from its source or from a bundle. */
export const packageRoot: string = findRoot(dirname(fileURLToPath(import.meta.url)));

/** Loads or locates a dependency at the moment it is needed. Native ones cannot be bundled. */
export const requireDependency: NodeJS.Require = createRequire(join(packageRoot, "package.json"));
