import { describe, expect, it } from "vitest";
import { grade } from "../support/command.ts";
import { attempt, specOf } from "../support/specs.ts";

const NEXT = ["> next()\n1\n> next()\n2"];
const DOUBLE = ["> double(2)\n4"];
const twice = (stdout: string, stdin = "") => Array(2).fill({ stdin, stdout });
const COUNTER = "export let count = 0\nexport function bump() { count++ }";
const DOUBLING =
  "const twice = (_t: object, _k: string, d: PropertyDescriptor) => { const f = d.value; d.value = (n: number) => 2 * f(n) }";
const DECORATED = `${DOUBLING}\nclass Sums { @twice same(n: number) { return n } }\nexport const double = (n: number) => new Sums().same(n)`;

describe("code that is right under Node", () => {
  it.each<[string, unknown[], Record<string, string>]>([
    [
      "a comment that mentions a question",
      twice("3\n", "3\n"),
      {
        "a.cjs":
          "// question 2\nrequire('readline')\nprocess.stdin.on('data', (data) => console.log(String(data).trim()))",
      },
    ],
    [
      "a comment that mentions strict mode",
      NEXT,
      {
        "a.ts":
          '// no "use strict"\nlet n = 0\nconst kept: any = Object.freeze({})\nfunction next() { kept.n = n; return ++n }',
      },
    ],
    [
      "an import in a comment",
      NEXT,
      {
        "notes.ts": '// import "./solution"\nexport const a = 1',
        "solution.ts": "let n = 0\nexport const next = () => ++n",
      },
    ],
    [
      "a `this` that the step gives",
      ['> greet.call({ name: "Ada" })\n"Ada"'],
      { "a.js": "function greet() { return this.name }\nmodule.exports = { greet }" },
    ],
    [
      "a constant that is read across a cycle",
      twice("4\n"),
      {
        "main.mjs": "import { half } from './half.mjs'\nexport const SIZE = 8\nconsole.log(half())",
        "half.mjs": "import { SIZE } from './main.mjs'\nexport const half = () => SIZE / 2",
      },
    ],
    [
      "a function in a cycle, beside a file that has nothing to do with it",
      DOUBLE,
      {
        "a.js": "import { TWO } from './b.js'\nexport const double = (n) => TWO * n",
        "b.js": "import './a.js'\nexport const TWO = 2",
        "scratch.js": "console.log(1)",
      },
    ],
    [
      "a variable that is passed on, and changes",
      NEXT,
      {
        "counter.mjs": COUNTER,
        "lib.mjs": "import { count, bump } from './counter.mjs'\nexport { count, bump }",
        "main.mjs": "import { count, bump } from './lib.mjs'\nexport const next = () => (bump(), count)",
      },
    ],
    [
      "asking for a file outside the folder",
      twice("false\n"),
      { "a.js": "console.log(require('fs').existsSync('../../data/input.txt'))" },
    ],
    [
      "a command line beside the function",
      DOUBLE,
      {
        "main.js": "function double(n) { return 2 * n }\nmodule.exports = double",
        "cli.js": "const double = require('./main.js')\nprocess.exit(1)",
      },
    ],
    [
      "the order of ticks in CommonJS",
      twice("tick\npromise\n"),
      { "a.js": "Promise.resolve().then(() => console.log('promise'))\nprocess.nextTick(() => console.log('tick'))" },
    ],
    [
      "the order of ticks in a module",
      twice("promise\ntick\n"),
      { "a.mjs": "Promise.resolve().then(() => console.log('promise'))\nprocess.nextTick(() => console.log('tick'))" },
    ],
    ...[
      "const calc = require('./calc'); const { double } = calc",
      "const calc = require('./calc'); const double = calc.double",
      "let double; ({ double } = require('./calc'))",
      "const { double } = require(require('path').join(__dirname, 'calc.js'))",
      "import { double } from './calc.js'; export function main() {}",
    ].map((driver) => [
      `the driver ${driver}`,
      DOUBLE,
      {
        "calc.js": "const api = { double: (n) => 2 * n }; module.exports = api",
        "main.js": `${driver}\nprocess.exit(1)`,
      },
    ]),
    [
      "a test with a function of its own",
      DOUBLE,
      { "calc.js": "exports.double = (n) => 2 * n", "test.js": "require('./calc'); function double() {}" },
    ],
    [
      "a demo beside a program",
      twice("main\n"),
      { "main.js": "if (require.main === module) console.log('main')", "demo.js": "require('./main')" },
    ],
    ["an anonymous export beside a scratch file", DOUBLE, { "a.js": "export default (n) => 2 * n", "b.js": "let b" }],
    [
      "all of a CommonJS helper",
      DOUBLE,
      {
        "a.ts": "import * as b from './b'; export const double = (n) => b.twice(n)",
        "b.js": "const api = { twice: (n) => 2 * n }; module.exports = api",
      },
    ],
    [
      "CommonJS in a package of modules",
      DOUBLE,
      {
        "package.json": '{ "type": "module" }',
        "a.js": "const { TWO } = require('./b.js'); exports.double = (n) => TWO * n",
        "b.js": "exports.TWO = 2",
      },
    ],
    [
      "a type from a declaration file, passed on",
      DOUBLE,
      {
        "a.ts": "import { N } from './n'; export { N }; export const double = (n: N) => 2 * n",
        "n.d.ts": "export type N = number",
      },
    ],
    [
      "an imported file that is named like a tool's",
      DOUBLE,
      { "a.js": "const double = (n) => n * require('./app.config.js').TWO", "app.config.js": "exports.TWO = 2" },
    ],
    [
      "an anonymous export and its driver",
      DOUBLE,
      { "a.js": "module.exports = (n) => 2 * n", "index.js": "const double = require('./a'); process.exit(1)" },
    ],
    [
      "an anonymous export before a helper's name",
      DOUBLE,
      {
        "solution.js": "import { double as all } from './b.js'; export default (n) => all([n])[0]",
        "b.js": "export const double = (ns) => ns.map((n) => 2 * n)",
      },
    ],
    ["an anonymous default export", DOUBLE, { "a.js": "export default (n) => 2 * n" }],
    ["an anonymous module.exports", DOUBLE, { "a.js": "module.exports = (n) => 2 * n" }],
    [
      "decorators of the older kind",
      DOUBLE,
      { "tsconfig.json": '{ "compilerOptions": { "experimentalDecorators": true, /* old */ } }', "main.ts": DECORATED },
    ],
    [
      "a type that is passed on like a value",
      DOUBLE,
      {
        "types.ts": "export type N = number",
        "index.ts": "export { N } from './types'\nexport const double = (n: number) => 2 * n",
      },
    ],
    [
      "many cases on linked modules, between which V8 collects garbage",
      Array(150).fill(NEXT[0]),
      {
        "counter.mjs": COUNTER,
        "main.mjs":
          "import 'node:os'\nimport { count, bump } from './counter.mjs'\nexport const next = () => (bump(), count)",
      },
    ],
  ])("%s", async (_, cases, files) => {
    const { status, said } = await attempt(cases, files);
    expect(status, said).toBe("correct");
  });
});

describe("code that is wrong under Node", () => {
  it.each<[string, unknown[], Record<string, string>, string, string]>([
    [
      "an entry's function, although a helper's is right",
      DOUBLE,
      {
        "util.js": "exports.double = (n) => 2 * n",
        "main.js": "const util = require('./util.js')\nfunction double(n) { return util.double(n) + 1 }",
      },
      "wrong",
      "",
    ],
    [
      "solution.js, although a script beside it is right",
      DOUBLE,
      { "solution.js": "exports.double = (n) => n", "check.js": "require('./solution'); const double = (n) => 2 * n" },
      "wrong",
      "",
    ],
    [
      "assigning to an import",
      NEXT,
      {
        "counter.mjs": COUNTER,
        "main.mjs": "import { count } from './counter.mjs'\nexport const next = () => ++count",
      },
      "runtime error",
      "main.mjs:2",
    ],
    [
      "an undeclared variable in .mjs",
      DOUBLE,
      { "a.mjs": "function double(n) { return (sum = n + n) }" },
      "runtime error",
      "a.mjs:1",
    ],
    [
      "importing a name that is not exported",
      DOUBLE,
      {
        "counter.mjs": COUNTER,
        "main.mjs": "import { absent } from './counter.mjs'\nexport const double = (n) => 2 * n",
      },
      "runtime error",
      "being loaded",
    ],
    [
      "an anonymous export, where two names are wanted",
      [...DOUBLE, ...NEXT],
      { "a.js": "export default (n) => 2 * n" },
      "wrong",
      "does not define `double`",
    ],
    [
      "an import in other letter case",
      DOUBLE,
      {
        "Two.ts": "export const TWO = 2",
        "main.ts": "import { TWO } from './two'\nexport const double = (n: number) => TWO * n",
      },
      "compilation error",
      "`./two` differs from your file `Two.ts` in upper and lower case",
    ],
    [
      "a require in other letter case",
      DOUBLE,
      { "Two.js": "exports.TWO = 2", "main.js": "const { TWO } = require('./two.js')\nconst double = (n) => TWO * n" },
      "runtime error",
      "`./two.js` differs from your file `Two.js` in upper and lower case",
    ],
    [
      "an import without its extension in .mjs",
      NEXT,
      { "counter.mjs": COUNTER, "main.mjs": "import { bump } from './counter'\nexport const next = bump" },
      "compilation error",
      "needs the whole name",
    ],
    [
      "a file that does not parse, beside one that does",
      DOUBLE,
      {
        "a.ts": "function half(n: number) {\n  return n / 2\nexport function double(n: number) { return 2 * n }",
        "b.ts": "export const b = 1",
      },
      "compilation error",
      "a.ts",
    ],
  ])("%s", async (_, cases, files, status, message) => {
    expect(await attempt(cases, files)).toMatchObject({ status, said: expect.stringContaining(message) });
  });
});

describe("a part of the language that this Node lacks", () => {
  it.runIf(!("groupBy" in Object))("is a type error, and is named when it fails", async () => {
    const report = await attempt(DOUBLE, { "a.ts": "const double = (n: number) => Object.groupBy([n], () => 'a')" });
    expect(report.annotations[0].text).toMatch(/groupBy.*newer than Node 20/s);
    expect(report.said).toContain("`Object.groupBy` is newer than Node 20");
  });

  it.runIf(!("union" in Set.prototype))("is only suggested for a method", async () => {
    expect((await attempt(DOUBLE, "const double = (n) => new Set([n]).union(new Set())")).said).toContain(
      "If this is meant to be `Set.prototype.union`",
    );
    expect((await attempt(DOUBLE, "const double = (n) => n.map((x) => x)")).said).not.toContain("newer");
  });

  it.runIf("groupBy" in Object)("passes where Node has it", async () => {
    const code = "const double = (n: number) => Object.groupBy([n, n], () => 'a').a!.length * n";
    expect(await attempt(DOUBLE, { "a.ts": code }, { types: "error" })).toMatchObject({ status: "correct" });
  });
});

describe("a step is TypeScript as a module runs it", () => {
  const FIRST = "export function first<T>(items: T[]): T { return items[0]! }";
  it.each([
    '> first([atob("YQ==")])\n"a"\n> first([new Response("", { status: 404 })]).status\n404',
    '> const path = await import("node:path")\n> first([path.posix.join("a", "b")])\n"a/b"',
    '> import { posix } from "node:path"\n> first([posix.sep])\n"/"',
    "> const point = Object.freeze(first([{ x: 1 }]))\n> point.x = 5\nUncaught TypeError",
    "> first<{ a: number }>([{ a: 1 }])\n{ a: 1 }",
    "> first<number>([1])\n1",
    "> const early = () => late()\n> const late = () => first([1])\n> early()\n1",
  ])("%j", async (transcript) => {
    for (const reference of [{}, { "solution.ts": FIRST }])
      expect((await grade({ "spec.yaml": specOf({ t: [transcript] }), ...reference }, { "a.ts": FIRST })).status).toBe(
        "correct",
      );
  });

  it("does not take a global for a function that the submission lacks", async () => {
    expect((await attempt(['> btoa("a")\n"YQ=="'], "")).status).toBe("wrong");
  });
});
