// Runs the bundled command from V8's code cache, which saves most of the time that compiling it takes.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { cacheFolder, judgeIdentity } from "../base/cache.ts";
import { packageRoot, requireDependency } from "../base/installation.ts";
import { writeAtomically } from "../base/write.ts";
import { SHORT_LIFE_FLAGS } from "../run/sandbox/engine.ts";

const CHECKSUM_BYTES = 20;
const grades = process.argv[2] === "grade";
const bundle = join(packageRoot, "dist", grades ? "grade.cjs" : "cli.cjs");
const name = `code-${judgeIdentity()}-${process.version}-${process.arch}`;

// V8 trusts a code cache, so damage has to be noticed here.
const checksum = (data: Buffer): Buffer => createHash("sha1").update(data).digest();

/** A cache that cannot be used only costs time. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function readCode(folder: string | undefined): Buffer | undefined {
  const stored = folder === undefined ? undefined : attempt(() => readFileSync(join(folder, name)));
  const data = stored?.subarray(CHECKSUM_BYTES);
  return stored && data && checksum(data).equals(stored.subarray(0, CHECKSUM_BYTES)) ? data : undefined;
}

const folder = grades ? attempt(cacheFolder) : undefined;
// In a checkout, the build leaves one for its own version of Node.
const cachedData = grades ? (readCode(folder) ?? readCode(join(packageRoot, ".cache"))) : undefined;
const source = `(function (require, __filename) {${readFileSync(bundle, "utf8")}\n})`;
const script = new Script(source, { filename: bundle, cachedData });

// Written after a grading, when the functions that matter have been compiled.
if (folder !== undefined && (!cachedData || script.cachedDataRejected)) {
  process.on("exit", (code) => {
    if (code > 1) return;
    const data = script.createCachedData();
    attempt(() => writeAtomically(join(folder, name), Buffer.concat([checksum(data), data]), { isPrivate: true }));
  });
} else {
  // A changed flag spoils every code cache, also that of Node's own modules, so this comes as late as it can.
  for (const name of ["node:child_process", "node:worker_threads"]) requireDependency(name);
  for (const flag of SHORT_LIFE_FLAGS) setFlagsFromString(flag);
}
(script.runInThisContext() as (require: NodeJS.Require, filename: string) => void)(requireDependency, bundle);
