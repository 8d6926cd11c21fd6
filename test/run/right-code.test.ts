import { describe, expect, it } from "vitest";
import { attempt } from "../support/specs.ts";

const DOUBLE = ["> double(2)\n4", "> double(-1)\n-2"];

async function expectAccepted(...args: Parameters<typeof attempt>) {
  const report = await attempt(...args);
  expect(report.status, JSON.stringify(report.steps.filter((step) => !step.accepted)) + report.said).toBe("correct");
  return report;
}

describe("every way to offer a function", () => {
  it.each(
    Object.entries({
      "no export": "function double(n) { return n * 2 }",
      "a constant": "const double = (n) => n * 2",
      "an undeclared name": "double = (n) => n * 2",
      export: "export function double(n) { return n * 2 }",
      "a renamed export": "const twice = (n) => n * 2; export { twice as double }",
      "a default object": "export default { factor: 2, double(n) { return n * this.factor } }",
      "a default function": "export default function double(n) { return n * 2 }",
      "module.exports": "module.exports = { double: (n) => n * 2 }",
      "one exported function": "module.exports = function double(n) { return n * 2 }",
      "exports.name": "#!/usr/bin/env node\nexports.double = (n) => n * 2",
      "require beside import":
        'import assert from "assert"; const { sep } = require("node:path")\nexport const double = (n) => (assert(sep), n * 2)',
      createRequire:
        'import { createRequire } from "node:module"; const require = createRequire(import.meta.url); const __dirname = require("path").sep\nexport const double = (n) => n * 2',
      "a class named like a built-in": "class Set {}\nconst double = (n) => n * 2",
    }),
  )("accepts %s", (_, code) => expectAccepted([...DOUBLE, "> double(new Set([1, 2]).size)\n4"], code));

  it("finds the other casing of a name", () =>
    expectAccepted(
      ["> is_even(2)\ntrue", "> isOdd(2)\nfalse"],
      "const isEven = (n) => n % 2 === 0, is_odd = (n) => !isEven(n)",
    ));
});

describe("output that nobody asked for", () => {
  it("mentions demo output once", async () => {
    const report = await expectAccepted(
      [...DOUBLE, "> greet()\n| hi"],
      "const double = (n) => n * 2, greet = () => console.log('hi')\nconsole.log('demo', double(21))",
    );
    expect(report.said.match(/demo 42/g)).toHaveLength(1);
  });

  it("keeps a demo that prints later out of the steps", () =>
    expectAccepted(
      ["> greet()\n| hi"],
      `const sleep = (ms) => new Promise((done) => setTimeout(done, ms))
       async function greet() { await sleep(40); console.log("hi") }
       sleep(5).then(() => console.log("demo")); setInterval(() => console.log("tick"), 3)`,
    ));

  it.each([
    "console.log(double(prompt().length))",
    "while (prompt() !== 'stop');",
    "const [first] = require('fs').readFileSync(0, 'utf8').match(/\\d+/)",
    "require('readline').createInterface({ input: process.stdin }).on('close', () => process.exit(0))",
    "console.log(await require('readline/promises').createInterface({ input: process.stdin }).question('n?'))",
    "Promise.resolve().then(() => process.exit(0))",
    "setTimeout(() => { console.log('demo'); process.exit(1) }, 5)",
    "setTimeout(() => Promise.reject(new Error('demo')), 5); setTimeout(() => null.x, 6)",
    "require('timers/promises').setTimeout(10).then(() => console.log('demo'))",
    "if (require('fs').realpathSync(process.argv[1]) === require.resolve('./code.js')) process.exit(1)",
  ])("grades the functions beside the demo %s", (demo) =>
    expectAccepted(
      ["> double(2)\n| hi\n4", "> double(3)\n| hi\n6"],
      `async function double(n) { await new Promise((done) => setTimeout(done, 30)); console.log("hi"); return n * 2 }\n${demo}`,
    ),
  );

  it("keeps the output of a call that waits for the top level", () =>
    expectAccepted(
      ["> f()\n| hi"],
      "const ready = new Promise((done) => setTimeout(done, 30)); async function f() { await ready; console.log('hi') }",
    ));

  it("shows no duration and no frame of the judge in what is printed", async () => {
    const { said } = await expectAccepted(
      ["> f()\n1"],
      "function f() { console.time('t'); console.timeEnd('t'); console.log(new Error('e')); return 1 }",
    );
    expect(said).toMatch(/t: … ms\nError: e\n +at [^\n]*code.js:1:\d+\)$/);
  });

  it("does not run a guarded main", async () => {
    const guarded =
      "if (require.main === module || !module.parent || process.argv[1] === __filename) console.log('main')";
    await expectAccepted([...DOUBLE, { stdout: "main" }], `const double = (n) => n * 2\n${guarded}`);
    expect((await expectAccepted(DOUBLE, `const double = (n) => n * 2\n${guarded}`)).said).toBe("");
  });

  it("shows debug prints beside the step, and fails them only where output is expected", async () => {
    const report = await attempt(
      ["> double(2)\n4", "> double(3)\n| six\n6"],
      "function double(n) { console.log('got', n); console.error('hm'); return n * 2 }",
    );
    expect(report.statuses).toEqual(["correct", "wrong"]);
    expect(JSON.stringify(report.steps[0].messages)).toMatch(/got 2.*hm/);
  });
});

it.each([
  'throw new RangeError("empty")',
  'throw { name: "RangeError", message: "empty" }',
  'throw "empty"',
  'throw "RangeError: empty"',
  'class Empty extends RangeError {}; throw new Empty("empty")',
  'return Promise.reject(new RangeError("empty"))',
])("matches an exception from %s", (body) =>
  expectAccepted(["> f()\nUncaught RangeError: empty"], `function f() { ${body} }`),
);

describe("each case starts afresh", () => {
  const twice = ["> f()\n1", "> f()\n1", "> f()\n1"];
  it.each([
    "Array.prototype.sum = function () { return this.reduce((a, b) => a + b) }; String.prototype.n = () => 0; const f = () => [1, 'a'.n()].sum()",
    "Object.defineProperty(Array.prototype, 'one', { get: () => 1 }); const f = () => [].one",
    "Object.prototype.toJSON = () => 7; Object.freeze(Object.prototype); const f = () => 1",
    "let calls = 0; const f = () => ++calls",
    "function f() { if (typeof i !== 'undefined') return 0; for (i = 0; i < 1; i++); return i }",
    "function Count() { this.calls = (this.calls ?? 0) + 1; return this.calls } const f = () => Count()",
    "export function f() { if (Buffer === 1) return 0; return (Buffer = 1) }",
    "export function f() { if (prompt === 1) return 0; return (prompt = 1) }",
    "export function f() { const seen = {}, key = ['__pro', 'to__'].join(''); return (seen[key].n = (seen.n ?? 0) + 1) }",
    "export function f() { if (prompt === 1) return 0; for (prompt of [1]); return prompt }",
    "function f() { URL = new URL('a:1').pathname; return +URL }",
    "function f() { [performance] = [performance.now() >= 0]; return +performance }",
    "export const f = () => ([Math.calls] = [(Math.calls ?? 0) + 1])[0]",
    "export function f(word = 'constructor') { const seen = {}; seen[word] ??= {}; return (seen[word].n = (seen[word].n ?? 0) + 1) }",
    "const f = () => (Math.calls = (Math.calls ?? 0) + 1)",
    "const f = () => +(process.env.CALLS = +(process.env.CALLS ?? 0) + 1)",
    "const fs = require('fs'); const f = () => (fs.calls = (fs.calls ?? 0) + 1)",
    "const read = require('fs').readFileSync; require('fs').readFileSync = Object.assign(() => 0, { n: (read.n ?? 0) + 1 }); const f = () => require('fs').readFileSync.n",
    "const fs = require('fs'), disk = fs; function f() { disk.appendFileSync('log', 'x'); return fs.readFileSync('log').length }",
    "const fs = require('fs'); function f() { fs.appendFileSync('log', 'x'); return fs.readFileSync('log').length }",
    "function f() { setTimeout(() => { throw new Error('late') }, 150); return new Promise((done) => setTimeout(done, 90, 1)) }",
  ])("%s", (code) => expectAccepted(twice, code));

  it("puts back a data file that a case changed", () =>
    expectAccepted(
      [0, 1].map(() => ({ transcript: "> f()\n'ab'", files: { "data/in.txt": "ab" } })),
      "const fs = require('fs'); function f() { const text = fs.readFileSync(__dirname + '/data/in.txt', 'utf8'); fs.writeFileSync('data/in.txt', 'xy'); return text }",
    ));

  it("shows code that only reads the files of each case, in whichever way it asks", () => {
    const files = (name, text) => ({ [name]: text, "same.txt": text });
    return expectAccepted(
      [
        { transcript: "> text('a.txt')\n'é\\r\\n'\n> bytes('same.txt')\n4", files: files("a.txt", "é\r\n") },
        { transcript: "> text('same.txt')\n'b'\n> text('a.txt')\n'ENOENT'", files: files("b.txt", "b") },
        { transcript: "> text('same.txt')\n''\n> list()\n['c.txt', 'same.txt']", files: files("c.txt", "") },
        { transcript: "> has('d.txt')\ntrue\n> text('./same.txt')\n'd'", files: files("d.txt", "d") },
        { transcript: "> text('e.txt')\n'e'", files: files("e.txt", "e") },
        "> has('e.txt') || has('same.txt')\nfalse",
      ],
      `import { existsSync, readdirSync, readFileSync } from "node:fs";
       export function text(name) { try { return readFileSync(name, "utf8") } catch (error) { return error.code } }
       export const bytes = (name) => readFileSync(name).length, list = () => readdirSync("."), has = existsSync;`,
    );
  });

  it.each(["import fs from 'fs'", "import * as fs from 'node:fs'", "const fs = require('fs')"])(
    "gives a data file as the disk would after %s",
    (imports) =>
      expectAccepted(
        ["\ufeffé\r\n", "", "b"].map((text) => ({
          transcript: `> f()\n${JSON.stringify([text, text, text, text, Buffer.from(text).toString("hex"), "ENOENT"])}`,
          files: { "data/in.txt": text },
        })),
        `${imports}; import path from "path"
         function f() {
           fs.readFileSync("data/in.txt").fill(0)
           const found = [
             fs.readFileSync("data/in.txt").toString(),
             fs.readFileSync("./data/in.txt", "utf-8"),
             fs.readFileSync(path.resolve("data/in.txt"), { encoding: "utf8" }),
             fs.readFileSync("data/../data/in.txt", { encoding: "utf8", flag: "r" }),
             fs.readFileSync("data/in.txt", { encoding: "hex" }),
           ]
           try { fs.readFileSync("in.txt") } catch (error) { return [...found, error.code] }
         }`,
      ),
  );

  it.each(["a+", "w+", 66])("undoes what reading with the flag %s did to the disk", (flag) =>
    expectAccepted(
      [0, 1].map(() => ({ transcript: '> f()\n[false, "x"]', files: { old: "x" } })),
      `const { existsSync, readFileSync } = require("fs")
       function f() {
         const found = [existsSync("new"), readFileSync("old", "utf8")]
         for (const name of ["new", "old"]) readFileSync(name, { flag: ${JSON.stringify(flag)} })
         return found
       }`,
    ),
  );

  it("removes what a step wrote through the submission's own fs", () =>
    expectAccepted(
      [0, 1].map(() => "> fs.appendFileSync('log', 'x')\n> f()\n1"),
      "const fs = require('fs'), f = () => fs.readFileSync('log').length",
    ));

  it("runs a loose TypeScript script, with a warning", async () => {
    const report = await expectAccepted(twice, {
      "code.ts": "function f(): number { for (i = 0; i < 1; i++); return i }",
    });
    expect(report.annotations[0]).toMatchObject({ row: 0, type: "warning" });
  });
});

describe("reading input", () => {
  const SUM = [
    { stdin: "1\n2\n", stdout: "3\n" },
    { stdin: "10\n20", stdout: "30\n" },
    { stdin: "5\n6\n", stdout: "11" },
  ];
  const total = "const total = (text) => text.trim().split('\\n').reduce((sum, line) => sum + Number(line), 0);";
  const lines = "const rl = require('readline').createInterface({ input: process.stdin });";
  it.each([
    "console.log(Number(prompt('a?')) + Number(prompt()))",
    `${total} console.log(total(require('fs').readFileSync(0, 'utf8')))`,
    `${total} console.log(total(require('fs').readFileSync('/dev/stdin').toString()))`,
    `${total} console.log(total(require('fs').readFileSync(process.stdin.fd, 'utf8')))`,
    `${total} process.stdin.on('data', (chunk) => { console.log(total(String(chunk))); process.exit() })`,
    `${total} let text = ''; for await (const chunk of process.stdin) text += chunk; process.stdout.write(total(text) + '\\n')`,
    `${lines} let sum = 0; rl.on('line', (line) => (sum += +line)).on('close', () => console.log(sum))`,
    `${lines} let sum = 0; for await (const line of rl) sum += +line; require('fs').writeSync(1, sum + '\\n')`,
    `${lines} rl.question('', (a) => rl.question('', (b) => { console.log(+a + +b); rl.close() }))`,
    "import { createInterface } from 'node:readline/promises'; import { stdin, stdout } from 'node:process'; const rl = createInterface({ input: stdin, output: stdout }); console.log(+(await rl.question('')) + +(await rl.question(''))); rl.close()",
    `${total} require('readline'); process.stdin.once('data', (chunk) => console.log(total(String(chunk))))`,
    `${total} const { readFile, writeFile } = require('fs').promises; await writeFile('/dev/stdout', total(await readFile('/dev/stdin', 'utf8')) + '')`,
    "require('fs').createWriteStream(null, { fd: 1 }).end(+prompt() + +prompt() + '')",
    "if (require('fs').realpathSync(process.argv[1]) === __filename) console.log(+prompt() + +prompt())",
    "const sum = +prompt() + +prompt(); process.on('exit', () => console.log(sum))",
    "try { console.log(+prompt() + +prompt()); process.exit(0) } catch { console.log('caught') } finally { console.log('never') }",
    "for (;;) try { console.log(+prompt() + +prompt()); process.exit(0) } catch { for (;;); }",
  ])("%s", (code) => expectAccepted(SUM, code));
});

it("runs a program with arguments, standard error, an exit code and files", () =>
  expectAccepted(
    [
      { args: ["in.txt", "a b"], files: { "in.txt": "x" }, writes: { "a b": "X" }, exit: 0 },
      { args: [], stderr: "usage", exit: 2 },
      { args: ["only"], exit: 3 },
    ],
    `const [from, to] = process.argv.slice(2), fs = require("fs")
     if (!from) { console.error("usage"); process.exit(2) }
     if (!to) process.exitCode = 3; else fs.promises.writeFile(to, fs.readFileSync(from, "utf8").toUpperCase())`,
  ));

it("runs TypeScript that needs more than erasing types", async () => {
  const report = await expectAccepted(["> const box = new Box<number>(2)\n> box.scaled()\n6"], {
    "code.ts": `import { setTimeout as sleep } from "node:timers/promises";
      enum Size { Small = 1, Large = 3 }
      namespace Sizes { export const usual = Size.Large }
      const factor = await sleep(1, Sizes.usual);
      export class Box<T extends number> { constructor(private readonly content: T) {} async scaled() { return this.content * factor } }`,
  });
  expect(report.annotations).toEqual([]);
});

describe("a folder", () => {
  it("links modules with cycles, live bindings, JSON and CommonJS", () =>
    expectAccepted(["> even(10)\ntrue\n> steps()\n11\n> extra()\n[7, 'legacy', 'lazy']"], {
      "main.ts": `import { calls } from "./lib/odd.js"; import data from "./data.json"; import legacy from "./legacy.cjs";
        export * from "./lib/even"; export const steps = () => calls;
        export const extra = async () => [data.n, legacy.name, (await import("./lib/lazy.ts")).default];`,
      "lib/even.ts": `import { odd, count } from "./odd.ts"; export const even = (n: number): boolean => (count(), n === 0 || odd(n - 1));`,
      "lib/odd.ts": `import { even } from "./even"; export let calls = await Promise.resolve(0); export function count() { calls++ }
        export const odd = (n: number): boolean => (count(), n !== 0 && even(n - 1));`,
      "lib/lazy.ts": `export default "lazy"`,
      "legacy.cjs": `module.exports = { name: "legacy" }`,
      "data.json": `{ "n": 7 }`,
      "main.test.ts": `import "vitest"`,
      "notes.js": "this is not code",
      "node_modules/x/index.js": "function even() {}",
    }));

  it("does not start a command line that only uses the functions", () =>
    expectAccepted(DOUBLE, {
      "cli.js": "import { double } from './src/lib.js'; process.exit(double(1))",
      "src/lib.js": "export const double = (n) => n * 2",
    }));

  it("takes functions from files that do not import each other", () =>
    expectAccepted(["> a()\n1", "> b()\n2"], {
      "a.js": "function a() { return 1 }",
      "b.ts": "export const b = () => 2",
    }));
});

describe("a file as editors save it", () => {
  const code = "// é\nfunction double(n: number) {\n  return `${n}\n`.length > 3 ? 0 : n * 2\n}\n";
  const utf16 = Buffer.from(`\uFEFF${code}`, "utf16le");
  it.each(
    Object.entries({
      "bom.ts": `\uFEFF${code}`,
      "crlf.ts": code.replaceAll("\n", "\r\n"),
      "little-endian.ts": utf16,
      "big-endian.ts": Buffer.from(utf16).swap16(),
      "latin.ts": Buffer.from(code, "latin1"),
      source: code,
      "source.txt": "function double(n) { for (i = 0; i < 1; i++); return n * 2 }",
      "my solution (1).TS": code,
    }),
  )("%s", async (name, content) => {
    expect((await expectAccepted(DOUBLE, { [name]: content })).annotations).toEqual([]);
  });
});

it("shares a realm with Node's modules and with the spec's values", () =>
  expectAccepted(
    ["> f([1], new Map())\n[true, true, true, true]"],
    `const assert = require("assert"), fs = require("fs")
     function f(list, map) {
       assert.deepStrictEqual(fs.readdirSync("."), []); assert.deepStrictEqual(structuredClone({ list }), { list: [1] })
       try { fs.readFileSync("absent") } catch (error) { return [error instanceof Error, list instanceof Array, map instanceof Map, Buffer.from("") instanceof Uint8Array] }
     }`,
  ));

it("awaits a call that Python notation assigns", () =>
  expectAccepted([">>> items = f()\n>>> items[0]\n1"], "const f = async () => [1]", { notation: "python" }));

it("lets a later step await a promise that an earlier one kept", () =>
  expectAccepted(
    ["> const promise = f()\n> await promise\nUncaught Error: no"],
    "async function f() { throw new Error('no') }",
  ));
