import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { specOf } from "../support/specs.ts";
import { verify } from "./verify-support.ts";

/** Each warning with the text of its line, for an exercise that is otherwise sound. */
async function warningsOn(solution: string, tabs, more = {}, root = {}) {
  const spec = stringify(JSON.parse(specOf(tabs, root)), { lineWidth: 0 });
  const { problems, warnings, notes } = await verify({ "solution.ts": solution, "spec.yaml": spec, ...more });
  expect([...problems, ...notes]).toEqual([]);
  for (const { remedy } of warnings) expect(remedy).toBeTruthy();
  return warnings.map(({ line, message }) => `${spec.split("\n")[line - 1].replace(/^[\s-]*/, "")}: ${message}`);
}

describe("private members", () => {
  const renamed = "the reference fails this when its private members are renamed";

  test("a step that depends on their names or their presence is unfair", async () => {
    const solution = `
      export class Stack { private items: number[] = []; push(n: number) { this.items.push(n); } top() { return this.items.at(-1); } }
      export class Pair { constructor(private a: number, protected b: number) {} scaled(k: number) { return this.a * this.b * k; } }
      export class Safe { #code = 1; owner = "x"; opens(code: number) { return code === this.#code; } }`;
    const cases = [
      "> const s = new Stack()\n> s.push(1)\n> s.top()\n1\n> s.items\n[1]",
      "> new Pair(1, 2)\n?",
      "> new Safe().opens(1)\ntrue\n> JSON.stringify(new Safe())\n?",
    ];
    expect(await warningsOn(solution, { main: cases })).toEqual([
      `> s.items: ${renamed}`,
      `> new Pair(1, 2): ${renamed}`,
      `> JSON.stringify(new Safe()): ${renamed}`,
    ]);
  });

  test("a spec that keeps to what is public is fair, whatever else goes by the same names", async () => {
    const solution = `
      class Base { protected _seen = new Map<string, number>(); private length = 0; protected grow() { this.length++; } get count() { return this.length; } }
      export class Tally extends Base {
        constructor(private readonly size: number, private start = 0) { super(); this.start = size > 0 ? start : 0; }
        add(word: string) { const { _seen } = this; _seen.set(word, word.length); this.grow(); return this; }
        room(other?: Tally) { const list = [1, 2]; list.length = 1; return this.size - this._seen.size + (other?.size ?? 0) + list.length + this.start; }
      }`;
    const cases = ['> const t = new Tally(5, 1)\n> t.add("ab")\n?\n> t.room(new Tally(2))\n8'];
    expect(await warningsOn(solution, { main: cases })).toEqual([]);
  });

  test("state that nothing observes is a blind spot", async () => {
    const solution = `
      export class Account {
        #balance = 0; #log: number[] = []; private readonly cache = new Map<number, number>();
        constructor(public owner: string) {}
        deposit(n: number) { this.#balance = this.#balance + n; this.#log.push(n); return this; }
        inCurrency(rate: number) { if (!this.cache.has(rate)) this.cache.set(rate, rate); return this.#balance * rate; }
      }`;
    const deposit = '> const a = new Account("a")\n> a.deposit(5)\n?';
    expect(await warningsOn(solution, { main: [deposit] })).toEqual([
      '> const a = new Account("a"): nothing observes what the private #balance of Account holds, so a submission that gets it wrong passes',
    ]);
    expect(await warningsOn(solution, { main: [`${deposit}\n> a.inCurrency(2)\n10`] })).toEqual([]);
  });
});

test("counting a private collection does not show what it holds", async () => {
  const solution = `export class Bag { private all: number[] = []; add(n: number) { this.all.push(n); return this; }
    size() { return this.all.length; } has(n: number) { return this.all.includes(n); } }`;
  expect(await warningsOn(solution, { main: ["> new Bag().add(1)\n?"] })).toEqual([
    expect.stringContaining("the private all of Bag"),
  ]);
});

test("a field of an exception must be given too", async () => {
  const solution = `export const pay = (n: number) => { if (n > 5) throw Object.assign(new Error("short"), { lacking: n - 5 }); return n; };`;
  const main = {
    cases: ["> pay(6)\nUncaught Error: short"],
    properties: [{ call: "pay(n)", given: { n: "int(-999, 999)" } }],
  };
  expect(await warningsOn(solution, { main })).toEqual([expect.stringContaining("must have the field lacking")]);
});

test("other random numbers are tried in enough sequences to show a rare result", async () => {
  const solution = `
    const { random } = Math;
    export const roll = () => 1 + Math.floor(random() * 6);
    export const parity = () => roll() % 2;
    export const isUsual = () => random() > 0.03;
    export const loaded = roll, fair = roll;
    export const shuffled = (list: number[]) => list.toSorted(() => random() - 0.5);`;
  const cases = [
    "> parity()\n?",
    "> isUsual()\n?",
    { transcript: "> loaded()\n?", check: "(n, own) => n < 6 || n === own" },
    { transcript: "> fair()\n?", check: "(n) => n >= 1 && n <= 6" },
    { transcript: "> shuffled([1, 2, 3])\n[1, 2, 3]", anyOrder: true },
  ];
  expect(await warningsOn(solution, { main: cases })).toEqual(
    ["parity", "isUsual", "loaded"].map(
      (name) => `> ${name}(): the reference gives another result with other random numbers`,
    ),
  );
});

describe("sums and products in another order", () => {
  const solution = `
    export function total(prices: number[]) { let sum = 0; for (const price of prices) sum += price; return sum; }
    export const receipt = (prices: number[]) => console.log(total(prices));
    export const label = (c: number) => \`\${(c * 9) / 5} degrees\`;
    export const fits = (a: number, b: number, c: number) => a + b + c <= 0.6;
    export const interest = (cents: number, percent: number) => Math.floor((cents * percent) / 100);
    export const half = (a: number, b: number) => Math.round((a * b) / 10) + " " + (a - b);
    export const mean = (list: number[]) => list.reduce((sum, x) => sum + x, 0) / list.length;`;

  test("show text and conditions that hang on the rounding", async () => {
    const main = {
      cases: ["> receipt([0.1, 0.2, 0.3])\n?", "> fits(0.1, 0.2, 0.3)\n?"],
      properties: [{ call: "label(c)", given: { c: "int(1, 999)" } }],
    };
    const reordered = "the reference fails this when it adds and multiplies in another order";
    expect(await warningsOn(solution, { main })).toEqual(
      ["> receipt([0.1, 0.2, 0.3])", "> fits(0.1, 0.2, 0.3)", "call: label(c)"].map((step) => `${step}: ${reordered}`),
    );
  });

  test("leave numbers, and exact arithmetic on whole ones, alone", async () => {
    const properties = [
      { given: { a: "int(0, 2000)", b: "int(0, 100)" }, call: "[interest(a, b), half(a, b)]", runs: 1000 },
      { given: { list: "list(int(-30, 30).map((n) => n / 10), 1, 9)" }, call: "[mean(list), total(list)]", runs: 1000 },
    ];
    expect(await warningsOn(solution, { main: { properties } })).toEqual([]);
  });
});

describe("the text of an exception", () => {
  const solution = `
    export function root(n: number) { if (n < 0) throw new RangeError(\`no root of \${n}, sorry\`); return Math.sqrt(n); }
    export function first(list: number[]) { if (list.length === 0) throw new Error("it's empty"); return list[0]; }
    export const run = (task: () => void) => task();`;
  const properties = [{ call: "root(n)", given: { n: "int(-999, 999)" } }];
  const secret = {
    hidden: true,
    cases: ["> first([])\nUncaught Error: it's empty", '> run(() => { throw new Error("empty") })\n?'],
  };

  test("is unfair where nothing gives it", async () => {
    expect(await warningsOn(solution, { main: { properties }, secret })).toEqual([
      expect.stringMatching(/^call: root\(n\): an exception must say "no root of -\d+, sorry", but no visible case/),
      expect.stringMatching(/^> first\(\[\]\): an exception must say "it's empty"/),
    ]);
  });

  test("is fair where a visible case or the description does, or where only the class counts", async () => {
    const description = { "description.html": "<p>It throws <code>it&#39;s\n empty</code>.</p>" };
    expect(await warningsOn(solution, { main: { cases: ["> root(-1)\n?"], properties }, secret }, description)).toEqual(
      [],
    );
    expect(await warningsOn(solution, { main: { properties }, secret }, {}, { exceptions: "class" })).toEqual([]);
  });
});

test("a promise, an iterator or a function inside a result is a blind spot", async () => {
  const solution = `
    export const all = () => [Promise.resolve(1)];
    export const page = () => ({ items: [1].values() });
    export const counter = () => ({ next: () => 1 });`;
  const seeing = ["> await Promise.all(all())\n[1]\n> [...page().items]\n[1]\n> const c = counter()\n> c.next()\n1"];
  expect(await warningsOn(solution, { blind: ["> all()\n?\n> page()\n?\n> counter()\n?"], seeing })).toEqual([
    "> all(): the result holds a promise, and any promise passes for it",
    "> page(): the result holds an iterator, and any iterator passes for it",
    "> counter(): the result holds a function, and any function passes for it",
  ]);
});

test("mutants of a function that no item calls are not possibly equivalent", async () => {
  const { mutation } = await verify(
    {
      "solution.js": `const larger = (a, b) => (a > b ? a : b);
        function unused(n) { return [n].map((x) => x + 1); }
        class Box { get() { return larger(1, 2); } put = (n) => n * 2; }`,
      "spec.yaml": specOf({ main: ["> [larger(1, 2), larger(2, 1), new Box().get()]\n[2, 2, 2]"] }),
    },
    "--mutate",
  );
  expect(new Set(mutation.neverCalled.map((mutant) => mutant.function))).toEqual(new Set(["unused", "put"]));
  expect(mutation.possiblyEquivalent.map(({ mutated }) => mutated)).toContain(
    "const larger = (a, b) => (a >= b ? a : b);",
  );
  expect(mutation.possiblyEquivalent.filter(({ line }) => line === 2)).toEqual([]);
});
