// Bundles the judge into dist/. With --full it adds the declarations of the public API, and a code cache.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { siteBundles } from "./site-bundles.mjs";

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
  metafile: true,
  logLevel: "warning",
};

/** The queue's packages have a bundle of their own, which is only loaded for --queue. */
const queueApart = {
  name: "queue-apart",
  setup(bundler) {
    bundler.onResolve({ filter: /^(bullmq|ioredis)$/ }, () => ({ path: "./dist/queue.cjs", external: true }));
  },
};

const command = {
  format: "cjs",
  plugins: [queueApart],
  external: external.filter((name) => name !== "fast-check"),
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: "none",
  // launch.cjs compiles this bundle from a code cache, where import() is not available.
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "__bundleUrl" },
  banner: { js: '"use strict";const __bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
};
const library = {
  format: "esm",
  external,
  minifyWhitespace: true,
  banner: { js: 'import { createRequire as $require } from "node:module";const require = $require(import.meta.url);' },
};

/** Empties the modules with which a document could reach a network, a process or the disk. */
const offline = {
  name: "offline",
  setup(bundler) {
    const filter = /^(node:)?(https?|net|tls|child_process|fs|zlib|ws)$/;
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: "offline" }));
    bundler.onLoad({ filter: /./, namespace: "offline" }, () => ({ contents: "module.exports = {};" }));
  },
};

const bundles = {
  "launch.cjs": { ...command, entryPoints: ["judge/cli/launch.ts"] },
  "cli.cjs": { ...command, entryPoints: ["judge/cli/main.ts"] },
  "grade.cjs": { ...command, entryPoints: ["judge/cli/grade-only.ts"] },
  "queue.cjs": {
    stdin: { contents: 'export { Queue, Worker } from "bullmq"; export { Redis } from "ioredis";', resolveDir: root },
    format: "cjs",
    minifyWhitespace: true,
    // Optional parts, which they do without.
    external: ["pg", "redis", "msgpackr-extract", "supports-color"],
  },
  "platform.cjs": { ...command, entryPoints: ["judge/platforms/run/main.ts"] },
  "formulas.cjs": { ...command, entryPoints: ["judge/items/formula-thread.ts"] },
  "child/child.cjs": { entryPoints: ["judge/run/child/main.ts"], format: "cjs", minifyWhitespace: true },
  "child/python.cjs": { entryPoints: ["judge/notations/python/runtime.ts"], format: "cjs", minifyWhitespace: true },
  "child/vitest.cjs": {
    entryPoints: ["judge/run/realm/vitest.ts"],
    format: "cjs",
    minifyWhitespace: true,
    // Its runner would hold a test to the clock.
    define: { "globalThis.performance": "stoppedClock" },
    banner: { js: '"use strict";const stoppedClock = { now: () => 0 };' },
  },
  "child/clock.cjs": { entryPoints: ["judge/run/realm/clock.ts"], format: "cjs", minifyWhitespace: true },
  "child/dom.cjs": {
    entryPoints: ["judge/run/realm/dom.ts"],
    format: "cjs",
    minifyWhitespace: true,
    plugins: [offline],
  },
  "child/boot.cjs": { entryPoints: ["judge/run/child/boot.ts"], format: "cjs" },
  "index.js": { entryPoints: ["judge/index.ts"], ...library },
  // With this extension, vitest leaves the file to Node even when the package is only linked.
  "template.mjs": { entryPoints: ["judge/cli/template-api.ts"], ...library },
  "reference.js": { entryPoints: ["reference/index.ts"], format: "esm", external },
};

async function importSource(path) {
  const { outputFiles } = await build({ ...shared, entryPoints: [path], format: "esm" });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

// Tests may be running the last build, so its files are replaced by the judge's own atomic write.
const { writeAtomically } = await importSource("judge/base/write.ts");
const { engineFlags } = await importSource("judge/run/sandbox/engine.ts");
const replace = (name, content) => writeAtomically(join(dist, name), content);

/** esbuild leaves regular expressions as they are, and one wide character doubles the memory that a source takes. */
function inAscii(source) {
  return source.replace(/[\u0080-\uFFFF]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** The licence of every package that has code in a bundle. */
function notices(results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const texts = [...folders].sort().map((folder) => {
    const read = (file) => readFileSync(join(root, folder, file), "utf8").trim();
    const { name, version, license, author } = JSON.parse(read("package.json"));
    const files = readdirSync(join(root, folder)).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
    if (files.length === 0 && !(license && author)) throw new Error(`${name} is bundled, but names no licence`);
    const terms = files.length > 0 ? files.map(read) : [`${license} licence. Copyright ${author.name ?? author}`];
    return [`${name} ${version}`, ...terms].join("\n\n");
  });
  return `${["The bundles in this folder hold code of these packages.", ...texts].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}

/** Keeps what V8 compiled during one grading, for the first runs on this machine. Without it they are only slower. */
function addCodeCache() {
  const cache = join(root, ".cache");
  rmSync(cache, { recursive: true, force: true });
  const exercise = "exercises/counterfeit-coin";
  const args = ["bin/assay.cjs", "grade", exercise, `${exercise}/samples/wrong/a-bug-in-each.ts`];
  mkdirSync(cache);
  spawnSync(process.execPath, args, { cwd: root, env: { ...process.env, ASSAY_CACHE: cache }, stdio: "ignore" });
  for (const name of readdirSync(cache)) if (!name.startsWith("code-")) rmSync(join(cache, name));
}

const identity = createHash("sha256").update(JSON.stringify(dependencies));
const built = await Promise.all(Object.values(bundles).map((options) => build({ ...shared, ...options })));
Object.keys(bundles).forEach((name, index) => {
  const [file] = built[index].outputFiles;
  const contents = name === "grade.cjs" ? inAscii(file.text) : file.contents;
  identity.update(contents);
  replace(name, contents);
});
for (const name of ["child.cjs", "python.cjs", "vitest.cjs", "clock.cjs", "dom.cjs"])
  replace(
    `child/${name}.cache`,
    execFileSync(process.execPath, [...engineFlags(), join(dist, "child/boot.cjs"), name], {
      env: {},
      maxBuffer: Infinity,
    }),
  );
const { BASE_STYLES } = await importSource("judge/report/html/styles.ts");
const site = await Promise.all(siteBundles(BASE_STYLES).map((options) => build({ ...shared, ...options })));
for (const { path, contents } of site.flatMap(({ outputFiles }) => outputFiles))
  replace(`site/${basename(path)}`, contents);
replace("THIRD-PARTY-NOTICES.txt", notices([...built, ...site]));
replace("build-id", identity.digest("hex").slice(0, 20));

if (process.argv.includes("--full")) {
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", "tsconfig.types.json"], { cwd: root, stdio: "inherit" });
  addCodeCache();
}
