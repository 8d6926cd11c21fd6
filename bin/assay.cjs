#!/usr/bin/env node
"use strict";
// Only syntax that any Node reads, so that an old one gets this far.
const launcher = require("path").join(__dirname, "..", "dist", "launch.cjs");

// The same test as in judge/run/toolchain.ts, which a program that imports the judge gets.
if (!process.features.require_module) {
  console.error("error: Assay needs Node 20.19, 22.12 or a later version, and this is Node " + process.versions.node);
  process.exit(2);
}
if (!require("fs").existsSync(launcher)) {
  console.error("error: the judge has not been built; run `npm ci` in its folder");
  process.exit(3);
}
require(launcher);
