import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { grade, messagesOf, stepsOf } from "../support/command.ts";
import { attempt, specOf } from "../support/specs.ts";

/** One rule: the reference, its items, another right way to write it, and a wrong one with what it is told. */
interface Row {
  reference: string;
  tab: unknown[] | object;
  right?: string;
  wrong?: [code: string, said?: string | RegExp];
}

const property = (call: string, given: object, more = {}) => ({ properties: [{ given, call, ...more }] });

const TYPESCRIPT: Record<string, Row> = {
  "noise equals zero": {
    reference: "const mean = (a: number[]) => a.reduce((s, x) => s + x, 0) / a.length;",
    tab: { cases: ["> mean([0.1, 0.2, -0.3])\n0"], ...property("mean(a)", { a: "list(int(-9, 9), 1, 10)" }) },
    right: "const mean = (a) => a.reduce((s, x) => s + x / a.length, 0);",
    wrong: ["const mean = (a) => a.reduce((s, x) => s + x, 0) / a.length + 1e-7;"],
  },
  "tiny answers are not zero": {
    reference: "const energy = (f: number) => 6.62607015e-34 * f;",
    tab: ["> energy(5e14)\n?\n> energy(0)\n0"],
    right: "const energy = (f) => (f * 6.62607015) / 1e34;",
    wrong: ["const energy = () => 0;"],
  },
  "tiny answers are not their double": {
    reference: "const charge = (n: number) => n * 1.602e-19;",
    tab: property("charge(n)", { n: "int(0, 900)" }),
    wrong: ["const charge = (n) => 2 * n * 1.602e-19;"],
  },
  "an absolute tolerance": {
    reference: "const sine = Math.sin;",
    tab: { tolerance: { absolute: 0.001 }, cases: ["> sine(0.01)\n0.0105\n> sine(Math.PI)\n0"] },
    right: "const sine = (x) => Math.sin(x) + 0.0009;",
    wrong: ["const sine = (x) => Math.sin(x) + 0.002;"],
  },
  "a fraction that happens to be whole": {
    reference: "const grow = (p: number, r: number, n: number) => p * (1 + r / 100) ** n;",
    tab: property("grow(p, r, n)", { p: "int(1, 100000)", r: "int(0, 100)", n: "int(0, 40)" }),
    right: "const grow = (p, r, n) => { while (n--) p += (p * r) / 100; return p; };",
  },
  "whole numbers stay exact": {
    reference: "const power = (n: number) => 3 ** n;",
    tab: property("power(n)", { n: "int(25, 33)" }, { runs: 9 }),
    wrong: ["const power = (n) => 3 ** n + 1;"],
  },
  "private names are free, and getters count": {
    reference:
      "class Stack { private items: number[] = []; push(x: number) { this.items.push(x); return this; } get size() { return this.items.length; } }",
    tab: ["> const s = new Stack()\n> s.push(3)\ns", "> new Stack().push(1)\n?"],
    right: "class Stack { size = 0; data = []; push(x) { this.size = this.data.push(x); return this; } }",
    wrong: [
      "class Stack { items = []; push(x) { this.items.push(x); return this; } get size() { return 0; } }",
      "`.size",
    ],
  },
  "hidden state counts through its getter": {
    reference:
      "class Account { #sum = 0; constructor(public owner: string) {} get balance() { return this.#sum; } deposit(n: number) { this.#sum += n; return this; } }",
    tab: property('new Account("a").deposit(n)', { n: "int(1, 99)" }),
    right:
      "class Account { _sum = 0; constructor(owner) { this.owner = owner; } deposit(n) { this._sum += n; return this; } }",
    wrong: [
      "class Account { #sum = 0; owner = 'a'; get balance() { return this.#sum; } deposit(n) { this.#sum -= n; return this; } }",
      "`.balance",
    ],
  },
  "a method that changes nothing counts, and one that does is left alone": {
    reference:
      "class Bag { private all: number[] = []; add(n: number) { this.all.push(n); return this; } size() { return this.all.length; } take() { return this.all.pop(); } }",
    tab: ["> const bag = new Bag()\n> bag.add(1)\n?\n> bag.take()\n1"],
    right:
      "class Bag { #all = []; add = (n) => (this.#all.push(n), this); size() { return this.#all.length; } take() { return this.#all.pop(); } }",
    wrong: [
      "class Bag { all = []; add(n) { this.all.push(n); return this; } size() { return 0; } take() { return 1; } }",
      "`.size()",
    ],
  },
  "getters answer for fields": {
    reference:
      "class Point { constructor(public x: number, public y: number) {} flip() { return new Point(this.y, this.x); } }",
    tab: ["> new Point(1, 2).flip()\nnew Point(2, 1)"],
    right:
      "class Point { constructor(x, y) { this._at = [x, y]; } get x() { return this._at[0]; } get y() { return this._at[1]; } flip() { return new Point(this.y, this.x); } }",
    wrong: [
      "class Point { #y; constructor(x, y) { this.x = x; this.#y = y; } flip() { return new Point(this.#y, this.x); } }",
      /lacks `y`, which must be public/,
    ],
  },
  "a method need not agree where the fields differ by rounding": {
    reference:
      "class Vec { constructor(public x: number, public y: number) {} plus(x: number) { return new Vec(this.x + x, -this.y); } angle() { return Math.atan2(this.y, -1); } toString() { return `(${this.x})`; } }",
    tab: ["> new Vec(0.1, 0).plus(0.2)\nnew Vec(0.3, 0)"],
  },
  "or in text, beside private fields": {
    reference:
      "class Sum { #total = 0; constructor(...terms: number[]) { for (const n of terms) this.#total += n; } toString() { return `${this.#total} kg`; } }",
    tab: ["> new Sum(0.1, 0.2)\nnew Sum(0.3)"],
    wrong: [
      "class Sum { constructor(...terms) { this.terms = terms; } toString() { return '0.30 kg'; } }",
      "toString()",
    ],
  },
  "or where the reference has no answer, or the submission only a stub or a helper": {
    reference:
      "class Marks { all: number[] = []; mean() { return this.all.reduce((a, b) => a + b, 0) / this.all.length; } count() { return this.all.length; } copy() { return Object.assign(new Marks(), { all: [...this.all] }); } }",
    tab: ["> new Marks()\n?"],
    right: "class Marks { all = []; mean() { return 0; } count() { throw new Error('to do'); } copy() {} }",
    wrong: ["class Marks { all = []; count() { return 1; } }", "count()"],
  },
  "a method may give the instance itself for an equal one": {
    reference: "class Frac { constructor(public n: number) {} reduced() { return new Frac(this.n); } }",
    tab: ["> new Frac(1)\n?"],
    right: "class Frac { constructor(n) { this.n = n; } reduced() { return this; } }",
  },
  "looking at an instance does not change it": {
    reference: "class Names { all = ['b', 'a']; sorted() { return this.all.toSorted(); } }",
    tab: ["> const names = new Names()\n> names\n?\n> names.all[0]\n'b'"],
    right: "class Names { all = ['b', 'a']; sorted() { return this.all.sort(); } }",
  },
  "a method that never ends is left alone": {
    reference:
      "class Ring { next: Ring = this; length() { let n = 0; for (let at: Ring = this; at; at = at.next) n++; return n; } }",
    tab: { limits: { time: "200ms" }, cases: ["> new Ring()\n?"] },
  },
  "an iterator shows private state, in the order that the reference is sure of": {
    reference:
      "class Seq { constructor(private all: number[]) {} times(k: number) { return new Seq(this.all.map((n) => k * n)); } *[Symbol.iterator]() { yield* this.all; } }",
    tab: ["> new Seq([1, 2]).times(2)\nnew Seq([2, 4])"],
    right:
      "class Seq { constructor(own) { this.own = own; } times(k) { return new Seq(this.own.map((n) => k * n)); } [Symbol.iterator]() { return this.own.values(); } }",
    wrong: [
      "class Seq { constructor(all) { this.all = all; } times() { return this; } *[Symbol.iterator]() { yield* this.all; } }",
    ],
  },
  "a copy is not this": {
    reference: "class Chain { links = 0; link() { this.links++; return this; } }",
    tab: ["> const c = new Chain()\n> c.link()\nc"],
    wrong: [
      "class Chain { links = 0; link() { this.links++; return Object.assign(new Chain(), this); } }",
      "Return `this`",
    ],
  },
  "a value is not a promise": {
    reference: "const add = (a: number, b: number) => a + b;",
    tab: ["> add(1, 2)\n3"],
    wrong: ["const add = async (a, b) => a + b;", "You return a promise"],
  },
  "a promise is not a value": {
    reference: "const later = async (n: number) => n;",
    tab: property("later(n)", { n: "int(0, 999)" }),
    right: "const later = (n) => new Promise((resolve) => setTimeout(resolve, 0, n));",
    wrong: ["const later = (n) => n;", "a promise of it is expected"],
  },
  "silence, from a function that prints elsewhere": {
    reference: 'function warn(t: number) { if (t > 5) console.log("hot"); }',
    tab: ["> warn(6)\n?\n> warn(5)\n?"],
    wrong: ['function warn() { console.log("hot"); }', "Nothing may be printed by this call"],
  },
  "debug prints stay free elsewhere": {
    reference: "const twice = (n: number) => 2 * n;",
    tab: ["> twice(2)\n?"],
    right: "const twice = (n) => (console.log(n), 2 * n);",
  },
  "an argument that is changed in place": {
    reference: "function sort(a: number[]): void { a.sort((x, y) => x - y); }",
    tab: property("sort(a)", { a: "list(int(-9, 9), 1, 10)" }),
    right: "const sort = (a) => a.sort((x, y) => x - y);",
    wrong: ["function sort() {}", "has to change its argument"],
  },
  "a subclass counts as its parent": {
    reference: 'function refuse() { throw new Error("no"); }',
    tab: ["> refuse()\nUncaught Error: no"],
    right: 'function refuse() { throw new (class Refusal extends Error { name = "Refusal"; })("no"); }',
  },
  "the fields of a thrown error": {
    reference: 'function get() { throw Object.assign(new Error("bad"), { status: 404 }); }',
    tab: ["> get()\n?"],
    right: 'function get() { throw Object.assign(new Error("bad"), { status: 404, retry: false }); }',
    wrong: ['function get() { throw Object.assign(new Error("bad"), { status: 500 }); }', "error.status"],
  },
  "the fields of a returned error": {
    reference: 'const attempt = () => ({ error: Object.assign(new Error("bad"), { code: 404 }) });',
    tab: ["> attempt()\n?"],
    wrong: ['const attempt = () => ({ error: Object.assign(new Error("bad"), { code: 500 }) });', "`.error.code"],
  },
  "a stack overflow is not a RangeError": {
    reference:
      "function fact(n: number): number { if (n < 0) throw new RangeError(); return n ? n * fact(n - 1) : 1; }",
    tab: ["> fact(-1)\nUncaught RangeError"],
    wrong: ["const fact = (n) => (n ? n * fact(n - 1) : 1);", "nested too deeply"],
  },
  "a missing method is not a TypeError": {
    reference: "class Door { open(key: unknown) { if (!key) throw new TypeError(); } }",
    tab: ["> new Door().open(0)\nUncaught TypeError"],
    wrong: ["class Door {}", "a method that does not exist"],
  },
  "strict exceptions": {
    reference: 'function strict() { throw new RangeError("low"); }',
    tab: { exceptions: "strict", cases: ["> strict()\nUncaught RangeError: low"] },
    right: 'function strict() { throw new (class extends RangeError {})("low"); }',
    wrong: ['function strict() { throw { name: "RangeError", message: "low" }; }', "an instance of `RangeError`"],
  },
  "exceptions by class": {
    reference: 'function byClass() { throw new RangeError("low"); }',
    tab: { exceptions: "class", cases: ["> byClass()\n?"] },
    right: 'function byClass() { throw new RangeError("too small"); }',
    wrong: ['function byClass() { throw new Error("low"); }', "an instance of `RangeError`"],
  },
  "zero is always tried": {
    reference: "const sign = (n: number) => Math.sign(n);",
    tab: property("sign(n)", { n: "float(-5, 5)" }),
    wrong: ["const sign = (n) => (n > 0 ? 1 : -1);"],
  },
  "and so are the bounds": {
    reference: "const within = (n: number) => n <= 987654;",
    tab: property("within(n)", { n: "int(12345, 987654)" }, { runs: 8 }),
    wrong: ["const within = (n) => n < 987654;"],
  },
  "and the empty collection": {
    reference: "const count = (a: number[]) => a.length;",
    tab: property("count(a)", { a: "list(int(0, 9), 0, 500)" }, { runs: 8 }),
    wrong: ["const count = (a) => a.length || 1;"],
  },
};

const PYTHON: Record<string, Row> = {
  "an instance under a prompt is its text": {
    reference: "class Box { constructor(public w: number) {} toString() { return `Box(${this.w})`; } }",
    tab: [">>> Box(4)\nBox(4)"],
    right: "class Box { constructor(width) { this.width = width; } toString() { return `Box(${this.width})`; } }",
    wrong: ['class Box { constructor(w) { this.w = w; } toString() { return "box"; } }', "toString()"],
  },
  "a bare prompt means None, from a function that returns elsewhere": {
    reference: "const find = (a: number[], x: number): number | null => a.find((y) => y === x) ?? null;",
    tab: [">>> find([1], 1)\n1\n>>> find([1], 2)"],
    right: "const find = (a, x) => a.find((y) => y === x);",
    wrong: ["const find = (a, x) => (a.includes(x) ? x : -1);", "Nothing may be returned"],
  },
  "but not from another class's method of that name": {
    reference: "class Line { drop() { return 1; } }\nclass Shelf { drop(): void {} }",
    tab: [">>> Line().drop()\n1\n>>> shelf = Shelf()\n>>> shelf.drop()"],
    right: "class Line { drop() { return 1; } }\nclass Shelf { drop() { return true; } }",
  },
  "integer keys": {
    reference: "const tally = (): Map<number, number> => new Map([[2, 1], [10, 3]]);",
    tab: [">>> tally()\n{2: 1, 10: 3}\n>>> max(tally())\n10"],
    right: "const tally = () => ({ 2: 1, 10: 3 });",
  },
  "a dict in a list": {
    reference: "function put(d: Record<string, number>, key: string): void { d[key] = 1; }",
    tab: [">>> ds = [{}, {}]\n>>> put(ds[0], 'a')\n>>> ds\n[{'a': 1}, {}]"],
    wrong: ["function put() {}"],
  },
  "a missing key is undefined, as in what is shown": {
    reference: 'const plan = (): Map<string, string> => new Map([["121", "C"]]);',
    tab: [">>> plan()['121']\n'C'"],
    wrong: ["const plan = () => new Map();", /^The result should be a string, but is `undefined`\.$/],
  },
};

describe.each([
  ["typescript", TYPESCRIPT],
  ["python", PYTHON],
])("in %s notation", (notation, table) => {
  const rows = Object.entries(table);
  const source = (pick: (row: Row) => string | undefined) =>
    rows.map(([, row]) => pick(row) ?? row.reference).join("\n");
  const exercise = {
    "spec.yaml": specOf(Object.fromEntries(rows.map(([name, { tab }]) => [name, tab])), { notation, types: "off" }),
    "solution.ts": source(() => undefined),
  };
  const submissions = [source((row) => row.right), source((row) => row.wrong?.[0])];
  let reports;

  test.each(rows.map(([name, row], index) => [name, row, index] as const))("%s", async (_, row, index) => {
    const [right, wrong] = await (reports ??= Promise.all(
      submissions.map((code) => grade(exercise, { "answer.ts": code })),
    ));
    expect(stepsOf(right.groups[index]).filter((step) => !step.accepted)).toEqual([]);
    expect(wrong.groups[index].badgeCount > 0).toBe(row.wrong !== undefined);
    expect(messagesOf(wrong.groups[index])).toMatch(row.wrong?.[1] ?? "");
  });
});

test("a thrown string passes with a remark, unless exceptions are strict", async () => {
  const cases = ["> f()\nUncaught Error: no"];
  const spec = specOf({ lenient: cases, strict: { exceptions: "strict", cases } });
  const { groups } = await grade({ "spec.yaml": spec }, { "answer.js": 'function f() { throw "no"; }' });
  expect(groups.map((tab) => [tab.badgeCount, messagesOf(tab)])).toEqual([
    [0, expect.stringContaining("That passes here")],
    [1, expect.stringContaining("Throw an `Error`")],
  ]);
});

test("a missing method is named as Node names it", async () => {
  const calls = ["a.gone()", "new A().gone()", "a.self().gone()", "a.items[0].gone()"];
  const code = "class A { items = [1]; self() { return this; } }";
  const { steps } = await attempt(
    calls.map((call) => `> const a = new A()\n> ${call}`),
    code,
  );
  const inNode = (call) => {
    try {
      runInNewContext(`${code} const a = new A(); ${call}`);
    } catch (error) {
      return `Uncaught ${error}`;
    }
  };
  expect(steps.flatMap(({ tests }) => tests.map(({ generated }) => generated))).toEqual(calls.map(inNode));
});
