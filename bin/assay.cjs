#!/usr/bin/env node
"use strict";
// Runs the bundled command from V8's code cache, which saves most of the time that compiling it takes.
const fs = require("node:fs");
const path = require("node:path");
const { Script } = require("node:vm");

const dist = path.join(__dirname, "..", "dist");
const grades = process.argv[2] === "grade";
const bundle = path.join(dist, grades ? "grade.cjs" : "cli.cjs");
if (!fs.existsSync(bundle)) {
  console.error("error: the judge has not been built; run `npm ci` in its folder");
  process.exit(3);
}

function cacheFile() {
  const { ASSAY_CACHE, XDG_CACHE_HOME } = process.env;
  if (ASSAY_CACHE === "off") return undefined;
  const folder = ASSAY_CACHE || path.join(XDG_CACHE_HOME || path.join(require("node:os").homedir(), ".cache"), "assay");
  const build = fs.readFileSync(path.join(dist, "build-id"), "utf8");
  return path.join(folder, `code-${build}-${process.version}-${process.arch}`);
}

// V8 trusts the cache, so damage has to be noticed here.
const checksum = (data) => require("node:crypto").createHash("sha1").update(data).digest();

function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const file = grades && attempt(cacheFile);
const stored = file && attempt(() => fs.readFileSync(file));
const cachedData =
  stored && checksum(stored.subarray(20)).equals(stored.subarray(0, 20)) ? stored.subarray(20) : undefined;
const script = new Script(`(function (require, __filename) {${fs.readFileSync(bundle, "utf8")}\n})`, {
  filename: bundle,
  cachedData,
});

// Written after a grading, when the functions that matter have been compiled.
if (file && (!cachedData || script.cachedDataRejected)) {
  process.on("exit", (code) =>
    attempt(() => {
      if (code > 1) return;
      const data = script.createCachedData();
      fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
      fs.writeFileSync(`${file}.${process.pid}`, Buffer.concat([checksum(data), data]), { mode: 0o600 });
      fs.renameSync(`${file}.${process.pid}`, file);
    }),
  );
}
script.runInThisContext()(require, bundle);
