// Bundles the judge into dist/. With --types it also writes the declarations of the public API.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const root = join(import.meta.dirname, "..");
const dist = join(root, "dist");
const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

// Development dependencies are bundled, because loading them file by file takes longer than grading does.
const external = Object.keys(dependencies);
const shared = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  target: "node20",
  write: false,
  logLevel: "warning",
};

const bundles = {
  "cli.cjs": {
    entryPoints: ["judge/cli/main.ts"],
    format: "cjs",
    external: external.filter((name) => name !== "fast-check"),
    minifyWhitespace: true,
    // bin/assay.cjs compiles this bundle from a code cache, where import() is not available.
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__bundleUrl" },
    banner: { js: '"use strict";const __bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
  },
  "child.cjs": { entryPoints: ["judge/run/child/main.ts"], format: "cjs", minifyWhitespace: true },
  "boot.cjs": { entryPoints: ["judge/run/child/boot.ts"], format: "cjs" },
  "index.js": {
    entryPoints: ["judge/index.ts"],
    format: "esm",
    external,
    banner: {
      js: 'import { createRequire as $require } from "node:module";const require = $require(import.meta.url);',
    },
  },
  "reference.js": { entryPoints: ["reference/index.ts"], format: "esm", external },
};

function replace(name, content) {
  const draft = join(dist, `${name}.${process.pid}`);
  writeFileSync(draft, content);
  renameSync(draft, join(dist, name));
}

mkdirSync(dist, { recursive: true });
const identity = createHash("sha256").update(JSON.stringify(dependencies));
const built = await Promise.all(Object.values(bundles).map((options) => build({ ...shared, ...options })));
Object.keys(bundles).forEach((name, index) => {
  const { contents } = built[index].outputFiles[0];
  identity.update(contents);
  replace(name, contents);
});
replace("build-id", identity.digest("hex").slice(0, 20));

if (process.argv.includes("--types")) {
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", "tsconfig.types.json"], { cwd: root, stdio: "inherit" });
}
