import { spawnSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { InputError } from "../../base/problem.ts";
import { labelOf } from "../../items/kinds.ts";
import type { Item, Plan } from "../../model/plan.ts";
import { prepareFolder, type Contents } from "../../template/generated.ts";
import { tarOf } from "../../template/judge-package.ts";
import { publishExercise } from "../../template/publish.ts";
import { storedText } from "../../template/stored.ts";
import { keptWarning, refuseOverlap } from "../../template/template.ts";
import { PLAN_FILE } from "../evaluation.ts";
import { ENTRY, type Exporter } from "./judge-files.ts";

/** Classroom 50's runner fetches at most 10 MiB. This leaves room for the script and the archive's headers. */
const MAX_BUNDLE_BYTES = 10 * 1024 * 1024 - 16 * 1024;

const AUTOGRADER = `#!/usr/bin/env python3
"""Grades the checkout in the current directory with Assay, which writes result.json and release-body.md."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

bundle = Path(__file__).resolve().parent
node = shutil.which("node")
if not node or subprocess.run([node, "-e", "process.exit(process.features.require_module ? 0 : 1)"]).returncode:
    sys.exit("Assay needs Node 20.19, 22.12 or a later version. Set runtime.node for this assignment.")

with tempfile.TemporaryDirectory() as judge:
    with tarfile.open(bundle / "judge.tar.xz") as archive:
        archive.extractall(judge, **({"filter": "data"} if hasattr(tarfile, "data_filter") else {}))
    sys.exit(subprocess.call([node, f"{judge}/${ENTRY}", "classroom50", str(bundle)]))
`;

export const exportClassroom50: Exporter = async ({ path, plan, target, language, judge, toolchain }) => {
  refuseOverlap([path], target);
  const { tests, warnings } = await publishExercise(path, plan, language, toolchain);
  // The linter does not fit in the bundle.
  for (const tab of tests.plan.tabs) {
    const linted: Item[] = tab.items.filter((item) => item.kind === "rule" && item.form === "lint");
    tests.leftOut.push(...linted.map((item) => ({ tab: tab.name, call: labelOf(item, language) })));
    tab.items = tab.items.filter((item) => !linted.includes(item));
  }
  tests.plan.tabs = tests.plan.tabs.filter(({ items }) => items.length > 0);
  if (tests.plan.tabs.length === 0) {
    const message = "every test of this exercise is hidden or needs a check, and Classroom 50 can keep neither secret";
    throw new InputError({ file: path, message, remedy: "Add a visible case, or grade with assay batch." });
  }
  const [stored, packed] = [storedText(tests), compressed(slimmed(judge, plan))];
  const excess = gzipSync(stored).length + packed.length - MAX_BUNDLE_BYTES;
  if (excess > 0) {
    const message = `the bundle would be ${Math.ceil(excess / 1024)} KB past Classroom 50's limit of 10 MB`;
    throw new InputError({ file: path, message, remedy: "Use smaller data files or fewer cases." });
  }
  const kept = prepareFolder(target, { "autograder.py": AUTOGRADER, "judge.tar.xz": packed, [PLAN_FILE]: stored })();
  const unchecked = tests.leftOut.map(({ call }) => `Not graded, because it needs the full judge: ${call}`);
  return {
    warnings: [...warnings.map((warning) => `${path}: ${warning}`), ...kept.map(keptWarning)],
    lines: [
      `Wrote ${target}. Commit its files as <classroom>/autograders/<assignment>/ in your classroom50 repository.`,
      "Classroom 50 makes this bundle public, so it holds only what the student template has: no reference and no hidden tab, and a few recorded examples for each property.",
      ...unchecked,
    ],
  };
};

/** A code cache only saves time, and only on the Node that made it. */
function slimmed(judge: Contents, { hasDom }: Plan): Contents {
  const unused = [
    "node_modules/oxlint/",
    "node_modules/@oxlint/",
    "dist/child/vitest.",
    ...(hasDom ? [] : ["dist/child/dom."]),
  ];
  const kept = Object.entries(judge).filter(([path]) => !unused.some((start) => path.startsWith(start)));
  return Object.fromEntries(kept.map(([path, content]) => [path, path.endsWith("dom.cjs.cache") ? "" : content]));
}

/** With gzip or Brotli, the compiler alone fills the bundle. Python reads xz without help. */
function compressed(judge: Contents): Buffer {
  const options = ["--threads=1", "--x86", "--lzma2=preset=4", "--stdout"];
  const { stdout, stderr, error, status } = spawnSync("xz", options, { input: tarOf(judge), maxBuffer: Infinity });
  if ((error as NodeJS.ErrnoException | undefined)?.code === "ENOENT") {
    const message = "this export needs the program xz, to fit the judge in Classroom 50's limit of 10 MB";
    throw new InputError({ message, remedy: "Install it. On Debian and Ubuntu: apt-get install xz-utils" });
  }
  if (status !== 0) throw new Error(`xz failed: ${error?.message ?? stderr.toString()}`);
  return stdout;
}
