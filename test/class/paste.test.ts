import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { assay, gradePath } from "../support/command.ts";
import { workspace } from "../support/workspace.ts";
import { under } from "./support.ts";

const SIZES = 'given: { s: "fc.uniqueArray(int(0, 9)).map((a) => new Set(a))", on: "fc.constant(true)" }';
const KINDS = {
  "a value, in TypeScript": {
    property: `{ ${SIZES}, call: "f(s, on)" }`,
    right: "function f(s, on) { return new Map([[s.size, on]]); }",
    wrong: "function f(s, on) { return new Map([[Math.min(s.size, 1), on]]); }",
    shows: /> f\(new Set\(\[\d, \d\]\), true\)\n +new Map\(\[\[2, true\]\]\)/,
  },
  "a value, in Python": {
    notation: "python",
    property: `{ ${SIZES}, call: "f(s, on)" }`,
    right: "function f(s, on) { return new Map([[s.size, on]]); }",
    wrong: "function f(s, on) { return new Map([[Math.min(s.size, 1), on]]); }",
    shows: />>> f\(\{\d, \d\}, True\)\n +\{2: True\}/,
  },
  "an exception": {
    property: '{ given: { n: "int(-5, 5)" }, call: f(n) }',
    right: 'function f(n) { if (n < 0) throw new RangeError("too small"); return n; }',
    wrong: "function f(n) { return n; }",
    shows: /> f\(-1\)\n +Uncaught RangeError: too small/,
  },
  "an instance of a class": {
    property: '{ given: { n: "int(0, 5)" }, call: f(n), pure: true }',
    right: "class Box { constructor(n) { this.n = n; } }\nfunction f(n) { return new Box(n); }",
    wrong: "class Box { constructor(n) { this.n = n; } }\nfunction f(n) { return new Box(0); }",
    shows: /> f\(1\)\n +\?\n +pure: true/,
  },
  "a program": {
    property: '{ given: { n: "int(0, 9)" }, stdin: "String(n)", args: ["a b"] }',
    right: 'console.log(process.argv[2], 2 * require("fs").readFileSync(0, "utf8"));',
    wrong: "console.log(process.argv[2], 0);",
    shows: /stdin: "1"\n +args: \["a b"\]\n +stdout: "a b 2/,
  },
};

it.each(Object.entries(KINDS))(
  "writes %s as a case that the reference passes and the mistake fails",
  async (_, kind) => {
    const { property, right, wrong, shows } = kind;
    const head = `notation: ${"notation" in kind ? kind.notation : "typescript"}\ntabs:\n- tab: f\n`;
    const folder = workspace({
      ...under("x", {
        "spec.yaml": `${head}  properties: [${property.replace(/ }$/, ", runs: 12 }")}]`,
        "solution.js": right,
      }),
      ...under("in", { "a.js": wrong, "b.js": `${wrong}\n// b` }),
    });
    expect((await assay(["batch", "x", "in", "--out", "out"], { cwd: folder })).code).toBe(0);
    const markup =
      /class="paste"><pre>\n(.*?)<\/pre>/s.exec(readFileSync(join(folder, "out/index.html"), "utf8"))?.[1] ?? "";
    const entities = { gt: ">", lt: "<", quot: '"', "#39": "'" };
    const text = markup.replace(/&(gt|lt|quot|#39);/g, (_, name) => entities[name]);
    expect(text).toMatch(shows);
    writeFileSync(join(folder, "x/spec.yaml"), `${head}  cases:\n${text.replace(/^/gm, "    ")}\n`);
    expect((await gradePath("x", "x/solution.js", [], { cwd: folder })).accepted).toBe(true);
    expect((await gradePath("x", "in/a.js", [], { cwd: folder })).accepted).toBe(false);
  },
);
