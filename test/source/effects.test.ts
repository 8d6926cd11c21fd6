import { expect, it } from "vitest";
import { effectsOf } from "../../judge/source/effects.ts";
import { parseModule } from "../../judge/source/module.ts";

const effects = (code: string, names: object = { taken: ["f"] }) => effectsOf(parseModule("a.js", code).tree, names);
const READS = 'const fs = require("fs"); const f = () => fs.readFileSync("a");';

it.each([
  READS,
  'import { readFileSync } from "node:fs"',
  'import fs from "fs"; export const f = () => fs.existsSync("a") && fs["readFileSync"]("a")',
  'import * as fs from "node:fs"; export const f = () => fs.readdirSync(".")',
  'function f() { const fs = require("fs"); return fs.readFileSync("a") } function g() { var fs = require("fs") }',
  'const f = () => require("fs").readFileSync("a")',
  `${READS} const path = require("path"), g = ({ fs: size }) => path.join(__dirname, size.fs)`,
])("%s only reads", (code) => {
  expect(effects(code)).toEqual(["outside"]);
});

it.each([
  'fs.writeFileSync("a", "")',
  'fs.promises.readFile("a")',
  "fs[f()]()",
  "const other = fs",
  "const { rmSync } = fs",
  "f(fs)",
  "module.exports = { fs }",
  "with (fs) rmSync('a')",
  "fs.readFileSync = f",
  "delete fs.readFileSync",
  "[fs.existsSync] = [f]",
  'require("fs").readFileSync = f',
  'const path = require("path"); path.join = f',
  'const { join } = require("fs")',
])("%s may change Node", (code) => {
  expect(effects(READS + code)).toEqual(expect.arrayContaining(["node", "pending"]));
});

it.each([
  ['export const fs = require("fs")', { taken: [] }],
  ['import fs from "fs"; export { fs as disk }', { taken: [] }],
  ['import fs from "fs"; export default fs', { taken: [] }],
  ['import fs, { default as disk } from "fs"; disk.rmSync("a")', { taken: [] }],
  [READS, { taken: ["fs"] }],
  [READS, {}],
])("%s hands the module to other code, with %j", (code, names) => {
  expect(effects(code, names)).toContain("node");
});
