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

function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function cacheFolder() {
  const { ASSAY_CACHE, XDG_CACHE_HOME } = process.env;
  if (ASSAY_CACHE === "off") return undefined;
  return ASSAY_CACHE || path.join(XDG_CACHE_HOME || path.join(require("node:os").homedir(), ".cache"), "assay");
}

// V8 trusts a code cache, so damage has to be noticed here.
const CHECKSUM_BYTES = 20;
const checksum = (data) => require("node:crypto").createHash("sha1").update(data).digest();
const name = `code-${fs.readFileSync(path.join(dist, "build-id"), "utf8")}-${process.version}-${process.arch}`;

function readCode(folder) {
  const stored = fs.readFileSync(path.join(folder, name));
  const data = stored.subarray(CHECKSUM_BYTES);
  return checksum(data).equals(stored.subarray(0, CHECKSUM_BYTES)) ? data : undefined;
}

function writeCode(folder, data) {
  const file = path.join(folder, name);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  fs.writeFileSync(`${file}.${process.pid}`, Buffer.concat([checksum(data), data]), { mode: 0o600 });
  fs.renameSync(`${file}.${process.pid}`, file);
}

// In a checkout, the build leaves one for its own version of Node.
const cachedData = grades
  ? (attempt(() => readCode(cacheFolder())) ?? attempt(() => readCode(path.join(dist, "..", ".cache"))))
  : undefined;
const source = `(function (require, __filename) {${fs.readFileSync(bundle, "utf8")}\n})`;
const script = new Script(source, { filename: bundle, cachedData });

// Written after a grading, when the functions that matter have been compiled.
if (grades && (!cachedData || script.cachedDataRejected) && attempt(cacheFolder)) {
  process.on("exit", (code) => code <= 1 && attempt(() => writeCode(cacheFolder(), script.createCachedData())));
}
script.runInThisContext()(require, bundle);
