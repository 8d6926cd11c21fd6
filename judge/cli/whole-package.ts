import { existsSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../base/installation.ts";
import { InputError } from "../base/problem.ts";

const PARTS = { "course site": "dist/site", queue: "dist/queue.cjs" };

/** Refuses what a starter repository's copy of the judge leaves out. */
export function requirePart(part: keyof typeof PARTS): void {
  if (existsSync(join(packageRoot, PARTS[part]))) return;
  const message = `this copy of Assay is a starter repository's, which has no ${part}`;
  throw new InputError({ message, remedy: "Install the whole package." });
}
