import { describe, expect, test } from "vitest";
import { parseModule } from "../../judge/source/module.ts";
import { Graph } from "../../judge/source/rules/graph.ts";
import { usesOf } from "../../judge/source/rules/uses.ts";

/** Whether `f`, or what it reaches, has it. */
function has(construct, code: string | Record<string, string>, certainty: "sure" | "possible" = "sure") {
  const files = typeof code === "string" ? { "a.ts": code } : code;
  const modules = Object.entries(files).map(([file, text]) => parseModule(file, text));
  expect(modules.flatMap(({ problem }) => problem ?? [])).toEqual([]);
  const graph = new Graph(modules);
  expect(graph.definitions.find("f")).not.toEqual([]);
  const reached = graph.reachedFrom(graph.definitions.find("f"), certainty);
  const uses = usesOf(typeof construct === "string" ? { is: construct } : construct, graph, certainty);
  return uses.some(({ offset, code: own }) => reached.has(graph.definitions.at(offset, own)));
}

function table(construct, yes: unknown[], no: unknown[]) {
  describe(JSON.stringify(construct), () => {
    test.each(yes)("is in %j", (code) => expect(has(construct, code)).toBe(true));
    test.each(no)("is not in %j", (code) => expect(has(construct, code)).toBe(false));
  });
}

const LOOP = "{ for (;;); }";

table(
  "loops",
  [
    "function f() { do {} while (0); }",
    `const f = () => g(); function g() ${LOOP}`,
    `const f = (xs) => xs.map(g); const g = () => ${LOOP};`,
    `function f() { function inner() ${LOOP} return inner; }`,
    `const again = g; function f() { again(); } function g() ${LOOP}`,
    `function f() { new C(); } class C { constructor() ${LOOP} }`,
    `function f() { new C().push(1); } class C { push() ${LOOP} }`,
    `function f(c) { c.tally(); } class C { tally() ${LOOP} }`,
    `const tools = { run() ${LOOP} }; function f() { tools.run(); }`,
    `class f { a() { this.#b(); } #b() ${LOOP} }`,
    `class Base { work() ${LOOP} } class C extends Base {} function f(c: C) { c.work(); }`,
    `let g; g = function () ${LOOP}; function f() { g(); }`,
    `const table = (() => ${LOOP})(); function f() { return table; }`,
    `module.exports = { f() ${LOOP} };`,
    `exports.f = function () ${LOOP};`,
    "const table = [1]; for (let i = 1; i < 9; i++) table[i] = i; const f = (n) => table[n];",
    `class C { *[Symbol.iterator]() ${LOOP} } const f = () => [...new C()];`,
    `function own() ${LOOP} export { own as f };`,
    { "a.ts": 'import { g as h } from "./b"; export const f = () => h();', "b.ts": `export function g() ${LOOP}` },
    { "a.ts": 'import h from "./b"; export const f = () => h();', "b.ts": `export default function () ${LOOP}` },
    { "a.ts": 'import * as b from "./b"; export const f = () => b.g();', "b.ts": `export function g() ${LOOP}` },
    {
      "a.js": 'const { g } = require("./b"); const f = () => g();',
      "b.js": `function g() ${LOOP} module.exports = { g };`,
    },
    {
      "a.js": 'const b = require("./b"); const f = () => b.g();',
      "b.js": `function g() ${LOOP} module.exports = { g };`,
    },
    { "a.js": 'const g = require("./b"); const f = () => g();', "b.js": `module.exports = function () ${LOOP};` },
  ],
  [
    'function f() { /* for (;;) */ return "while (true)"; }',
    `function f() {} function g() ${LOOP} for (;;) f();`,
    `function f(n) { return g(n.next); } class C { next() ${LOOP} }`,
    "const seen = []; for (const n of [1]) seen.push(f(n)); function f() {}",
    `function f(g) { g(); } function g() ${LOOP}`,
    `function f() { const g = () => 1; g(); } function g() ${LOOP}`,
    `function f() { return { g: 1 }.g; } function g() ${LOOP}`,
    `function f(xs) { xs.push(1); } class C { push() ${LOOP} }`,
    `function f() { new C().a(); } class C { a() {} b() ${LOOP} }`,
    `function f(c: C) {} class C { constructor() ${LOOP} }`,
    `function f() { console.log(1); } class C { log() ${LOOP} }`,
    {
      "a.ts": 'import { g } from "./b"; export const f = () => g();',
      "b.ts": `export function g() {} export function h() ${LOOP}`,
    },
    {
      "a.js": 'const { g } = require("./b"); const f = () => g();',
      "b.js": `function g() {} function h() ${LOOP} module.exports = { g, h };`,
    },
    {
      "a.js": 'const b = require("./b"); const f = () => b.g();',
      "b.js": `function g() {} function h() ${LOOP} module.exports = { g, h };`,
    },
  ],
);

table(
  "recursion",
  [
    "function f(n) { return f(n - 1); }",
    "const f = (n) => g(n); const g = (n) => f(n);",
    "function f(n) { const go = (k) => go(k); return go(n); }",
    "const f = function own(n) { return own(n); };",
    "function f(xs) { return xs.map(f); }",
    "function f(xs) { const all = xs.map((x) => f(x)); return all; }",
    "function f(n) { const a = f(n), b = 1; return a + b; }",
    "function f(n) { return { next: f(n) }; }",
    "const f = memoize((n) => f(n - 1));",
    "function f(n) { return f.call(null, n); }",
    "function* f(n) { yield* f(n); }",
    "class f { a() { this.b(); } b() { this.a(); } }",
    "class f { static a() { f.a(); } }",
    "class f { left: f | null = null; depth() { return this.left!.depth(); } }",
    "class f { add() { if (this.left) this.left.add(); else this.left = new f(); } }",
    "class f { depth() { return this.left ? this.left.depth() : 0; } }",
    "class f { get size() { return this.size; } }",
  ],
  [
    "function f(n) { return g(g(n)); } function g(n) { return n; }",
    "function f(f) { return f(); }",
    "function f() { return f.cache; }",
    "function f(o) { return o.f(); }",
    "function f() { const timer = setInterval(() => clearInterval(timer)); }",
    "function f() { let n = g(); n = h(n); return n; }",
    "class f { items = []; push(x) { this.items.push(x); } }",
    "class f { save() { this.store.save(); } }",
    "class f { static zero = new f(); }",
    "class f { copy() { return new f(); } }",
    "class Base { a() {} } class f extends Base { a() { super.a(); } }",
    "function f(): typeof f { return g(); } export { f }; module.exports = f;",
    "const f = function () { return 1; }; f();",
  ],
);

test.each([
  ["class f { height() { return this.left.height(); } }", true],
  ["class f { *[Symbol.iterator]() { yield* this.left; } }", true],
  ["class f { toString() { return this.children.join(); } }", true],
  ["function f(xs) { return xs.map(g); } const map = f; module.exports = { map, f };", false],
  ["function f() { setTimeout(f, 1); }", true],
  ["class f { items: number[] = []; push(x) { this.items.push(x); } }", false],
  ["function f() { return 1; } function g() { g(); }", false],
])("required recursion gets the benefit of the doubt: %s", (code, found) => {
  expect(has("recursion", code, "possible")).toBe(found);
});

table(
  "any",
  ["function f(a: any[]) {}", "type Loose = { a: any }; function f(a: Loose) {}"],
  ["function f(any) { return any.any; }", "type Loose = any; function f() {}"],
);
table(
  "casts",
  ["const f = (a) => a as string", "const f = (a) => <string>a"],
  ["const f = () => [1] as const", "const f = (a) => a! satisfies 1", "import { a as b } from 'fs'; const f = () => b"],
);
table("var", ["function f() { for (var i of []); }"], ["var a; function f() { let variable; }"]);
table(
  "directives",
  [
    "function f() {\n// @ts-ignore\ng();\n}",
    "// @ts-expect-error\nfunction f(a) {}",
    "function f() {\n/* @ts-ignore */\nconst a = g();\n}",
  ],
  ["function f() {\n// without @ts-ignore\nreturn '// @ts-ignore';\n}", "function f() {}\n// @ts-ignore\ng();"],
);
table(
  "mutation",
  [
    "let n = 0; n++;",
    "a.b = 1;",
    "a[0] += 1;",
    "[a, b] = [b, a];",
    "delete a.b;",
    "a.push(1);",
    "a.sort();",
    "a.setDate(1);",
    "Object.assign(a, {});",
    "const m = new Map(); m.set(1, 2);",
  ].map((code) => `function f(a, b) { ${code} }`),
  [
    ...[
      "[...a].sort();",
      "a.slice().sort().reverse();",
      "a.split('').reverse();",
      "Array(3).fill(0);",
      "Object.assign({}, a);",
      "new Map(a).set(1, 2);",
      "a.toSorted();",
      "(a.match(/./g) ?? []).reverse();",
      "const { c = 1 } = a;",
    ].map((code) => `function f(a) { ${code} }`),
    "class f { constructor(x) { this.x = x; } add(other) { return new f(other); } twice() { return this.add(this); } }",
    "exports.f = () => 1;",
  ],
);
table(
  { is: "method", name: "sort" },
  ["a.sort()", "a?.sort()", 'a["sort"]()', "Array.prototype.sort.call(a)", "const { sort } = a"]
    .map((code) => `function f(a) { ${code} }`)
    .concat(
      "class f { items: number[] = []; sort() { this.items.sort(); } }",
      "class f { constructor(items = []) { this.items = items; } sort() { this.items.sort(); } }",
      "class f { size() { return this.items.length; } sort() { this.items.sort(); } }",
      "function f(a) { a.sort(); } function sort() {} module.exports = { sort };",
      "class f { constructor(items) { this.items = items; } sort() { this.items.sort(); } }",
      "function f(a) { a.sort(); } exports.sort = () => {};",
    ),
  [
    "function f(a) { return sort(a); } function sort(a) {}",
    "function f(a, sort) { return a[sort]; }",
    "class f { a() { this.sort(); } sort() {} }",
    "class f { sort() { return this.tail && this.tail.sort(); } }",
    "function f() { return { sort: '.sort()' }; }",
  ],
);
table(
  { is: "global", name: "Math.max" },
  [
    "const f = (a) => Math.max(...a)",
    "const f = (a) => a.reduce(globalThis.Math.max)",
    "const { max } = Math; const f = () => max()",
    "const M = Math; const f = () => M.max()",
  ],
  ["const f = (Math) => Math.max()", "const f = (a) => Math.min(a.max)", "const max = () => 1; const f = () => max()"],
);
table(
  { is: "global", name: "Set" },
  ["const f = () => new Set()"],
  ["const f = (a: Set<1>) => a", "class Set {} const f = () => new Set()"],
);
table(
  { is: "function", name: "merge" },
  [
    "const f = () => merge(); function merge() {}",
    "const f = (a) => a.reduce(merge); function merge() {}",
    "const f = (a) => a.merge()",
  ],
  ["const f = () => 1; function merge() { merge(); }", "const f = () => { const merge = 1; return merge; }"],
);
table(
  { is: "import", name: "fs" },
  [
    'import { a } from "node:fs/promises"; const f = () => a',
    'const fs = require("fs"); const f = () => fs.a',
    'const f = () => import("fs")',
  ],
  ['import { a } from "./fs"; const f = () => a', 'import { a } from "fs"; const f = () => "fs"'],
);
