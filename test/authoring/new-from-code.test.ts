import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { assay } from "../support/command.ts";
import { workspace, writeFiles } from "../support/workspace.ts";

const SHOP = `export type Size = "small" | "large";
export function price(size: Size, count: number, coupon?: boolean): number {
  if (count < 0) throw new RangeError("count is negative");
  return (size === "small" ? 2 : 3.5) * count * (count >= 120 ? 0.9 : 1) - (coupon ? 1 : 0);
}
export const words = (text: string): string[] => text.split(" ").filter(Boolean);
export const first = (people: { name: string }[]): string => people[0].name;
export async function load(id: number) {
  if (id === 0) throw new Error("no such id");
  return { id, tags: ["a"] };
}
export default class Bag {
  #items: string[] = [];
  add(item: string): void { this.#items.push(item); }
  take(): string | undefined { return this.#items.pop(); }
  get size(): number { return this.#items.length; }
}
`;

async function made(files: Record<string, string>, ...args: string[]) {
  const cwd = workspace();
  writeFiles(cwd, files);
  const result = await assay(["new", "out", ...args], { cwd });
  const path = join(cwd, "out/spec.yaml");
  const spec = result.code === 0 ? readFileSync(path, "utf8") : "";
  const exitFor = async (code: string) => {
    writeFiles(cwd, { "try.ts": code });
    return (await assay(["grade", "out", "try.ts"], { cwd })).code;
  };
  const cases = () => parse(spec).tabs.flatMap((tab) => tab.cases.map((each) => ({ tab: tab.tab, ...each })));
  return { ...result, spec, path, cases, exitFor, verify: () => assay(["verify", "out"], { cwd }) };
}

const converted = (suite: string) =>
  made({ "shop.ts": SHOP, "shop.test.ts": suite }, "--from", "shop.test.ts", "--solution", "shop.ts");

describe("a suite", () => {
  test("becomes named cases, with the expected values under the prompts", async () => {
    const { code, stderr, cases, verify, exitFor, spec, path } = await converted(`
import Sack, { price as cost, words, load } from "./shop.js";
function splits(text: string, expected: string[]) {
  expect(words(text)).toEqual(expected);
}
describe("Shop", () => {
  describe("price", () => {
    xit("small", () => {
      const expected = 4;
      const actual = cost("small", 2);
      expect(actual).toBe(expected);
    });
    it.skip("close", () => expect(cost("large", 121)).toBeCloseTo(381.15));
    it.each([["large", 7]])("%s", (size, total) => expect(cost(size, 2)).not.toBeLessThan(total));
    it("negative", () => expect(() => cost("small", -1)).toThrow(RangeError));
  });
  describe("others", () => {
    for (const row of [{ text: "a b", expected: ["a", "b"] }]) it(\`splits \${row.text}\`, () => splits(row.text, row.expected));
    it("rejects", () => expect(load(0)).rejects.toThrow("no such id"));
  });
  describe("Bag", () => {
    let bag: Sack;
    beforeEach(() => { bag = new Sack(); });
    it("loops", () => { for (let n = 1; n < 3; n++) { bag.add("a"); expect(bag.size).toBe(n); } });
  });
});`);
    expect([code, stderr]).toEqual([0, ""]);
    expect(cases()).toEqual([
      { tab: "price", name: "small", transcript: '> price("small", 2)\n4\n' },
      { tab: "price", name: "close", transcript: '> price("large", 121)\n381.15\n', tolerance: { absolute: 0.005 } },
      { tab: "price", name: "large", transcript: '> !(price("large", 2) < 7)\ntrue\n' },
      { tab: "price", name: "negative", transcript: '> price("small", -1)\nUncaught RangeError\n' },
      { tab: "others", name: "splits a b", transcript: '> words("a b")\n["a", "b"]\n' },
      { tab: "others", name: "rejects", transcript: '> load(0)\nUncaught "no such id"\n' },
      { tab: "Bag", name: "loops", transcript: expect.stringMatching(/^> let bag = new Bag\(\)\n> for/) },
    ]);
    expect([await exitFor(SHOP), await exitFor(""), await exitFor(SHOP.replace(".length;", ".length + 1;"))]).toEqual([
      0, 1, 1,
    ]);
    writeFileSync(path, spec.replace(/^ {2}# /gm, "  "));
    expect(await verify()).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("7 cases, 3 properties, 1 sequence"),
    });
  });

  test("lists what is left out by its line, with the steps that depend on it", async () => {
    const { stdout, stderr, cases } = await converted(`import Bag, { words } from "./shop";
it("mocks", () => {
  const bag = new Bag();
  expect(bag.size).toBe(0);
  const spy = jest.fn();
  bag.add(spy());
  expect(bag.size).toBe(1);
});
it("is wrong", () => expect(words("a")).toEqual(["b"]));
it("snaps", () => expect(words("a")).toMatchSnapshot());
it.todo("later");`);
    expect(stdout).toContain("1 of 3 tests became a case, 1 only in part.");
    expect(Array.from(stderr.matchAll(/shop\.test\.ts:(\d+)/g), ([, line]) => Number(line))).toEqual([
      11, 5, 6, 7, 9, 10,
    ]);
    expect(cases().map(({ transcript }) => transcript)).toEqual(["> const bag = new Bag()\n> bag.size\n0\n"]);
  });

  test("keeps what a test counts on: that its assertions are reached, and what earlier tests did", async () => {
    const { stderr, exitFor } = await converted(`import Bag, { price } from "./shop";
import assert from "node:assert";
declare global { namespace jest { interface Matchers<R> { toFit(): R } } }
const bag = new Bag();
it("adds", () => { bag.add("a"); assert.strictEqual(bag.size, 1); });
it("takes", () => { bag.take(); expect(bag.size).toBe(0); });
it("throws", () => {
  expect.assertions(1);
  try { price("small", -1); } catch (error) { expect(error).toBeInstanceOf(RangeError); }
});`);
    expect(stderr).toBe("");
    const codes = [SHOP, SHOP.replace("count < 0", "false"), SHOP.replace(".pop()", ".at(-1)")];
    for (const [index, code] of codes.entries()) expect(await exitFor(code)).toBe(index === 0 ? 0 : 1);
  });

  test("that imports a stub beside it, and a type, is tried on the solution", async () => {
    const suite = 'import { price, Size } from "./stub";\nit("a", () => expect(price("small" as Size, 1)).toBe(2));';
    const files = { "stub.ts": "", "meta/proof.ts": SHOP, "a.test.ts": suite };
    const { stdout } = await made(files, "--from", "a.test.ts", "--solution", "meta/proof.ts");
    expect(stdout).toContain("1 of 1 test became a case.");
  });

  test("in CommonJS, saved on Windows, with tests that build on each other", async () => {
    const suite = `const make = require("./counter");
const next = make();
test("one", () => { expect(next()).toBe(1); });
test("two", () => { expect(next()).toBe(2); });`;
    const files = {
      "counter.js": "module.exports = function counter() { let n = 0; return () => ++n; };",
      "a.test.js": `\ufeff${suite.replaceAll("\n", "\r\n")}`,
    };
    const { cases } = await made(files, "--from", "a.test.js", "--solution", "counter.js");
    expect(cases()[1].transcript).toBe("> const next = counter()\n> next()\n1\n> next()\n2\n");
  });

  test.each([
    [["--from", "a.test.ts"], /a\.test\.ts: tests are converted by running them[^]*--solution/],
    [["--from", "broken.ts", "--solution", "shop.ts"], /broken\.ts:1:\d+: this does not parse/],
    [["--from", "a.test.ts", "--solution", "shop.ts"], /a\.test\.ts: no tests were found/],
    [["--solution", "throws.ts"], /throws\.ts:1.*the reference throws Error: no/],
    [["--solution", "a.test.ts"], /no function or class was found/],
  ])("%j is refused with its cause", async (args, message) => {
    const files = {
      "shop.ts": SHOP,
      "a.test.ts": "const a = 1;",
      "broken.ts": "it(",
      "throws.ts": 'throw new Error("no");',
    };
    expect(await made(files, ...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  });
});

describe("a draft", () => {
  test("verifies as it is written, avoids crashes, and hits the boundaries", async () => {
    const { stdout, spec, verify, exitFor } = await made({ "shop.ts": SHOP }, "--solution", "shop.ts");
    expect(stdout).toContain("4 properties and 1 sequence");
    expect(spec).toMatch(/# CHECK[^]*size: oneOf\("small", "large"\)[^]*people: .*, 1, 8\)/);
    expect((await verify()).code).toBe(0);
    expect([await exitFor(SHOP.replace(">= 120", "> 120")), await exitFor(SHOP.replace(".pop()", ".shift()"))]).toEqual(
      [1, 1],
    );
  });

  test("keeps to what a class makes public", async () => {
    const solution =
      "export class A { constructor(private n: number) {} twice() { return 2 * this.n; } }\nexport class B { private constructor() {} static one() { return 1; } two() { return 2; } }";
    const { spec } = await made({ "a.ts": solution }, "--solution", "a.ts");
    expect(spec).toMatch(/a\.twice\(\)[^]*B\.one\(\)/);
    expect(spec).not.toMatch(/a\.n\b|new B/);
  });

  test("takes shapes from a statement's examples, and leaves out inputs that hang", async () => {
    const solution =
      "function steps(list) { return list.map((n) => { let count = 0; for (; n !== 1; count++) n = n % 2 ? 3 * n + 1 : n / 2; return count; }); }";
    const files = { "a.js": solution, "a.md": "Write a function `steps`.\n\n    > steps([1, 2])\n    [0, 1]\n" };
    const { verify, exitFor } = await made(files, "--from", "a.md", "--solution", "a.js");
    expect(await verify()).toMatchObject({ code: 0, stdout: expect.stringContaining("1 case, 1 property") });
    expect(await exitFor("const steps = (list) => list.map((n) => n - 1);")).toBe(1);
  });
});

test("in a statement, a step that is left out takes along those that count on its effect", async () => {
  const statement = "```\n>>> bag = Bag()\n>>> bag.size()\n0\n>>> bag += 'fig'\n>>> bag.size()\n1\n```\n";
  const { spec } = await made({ "a.md": statement }, "--from", "a.md");
  expect(parse(spec).tabs[0].cases).toEqual([">>> bag = Bag()\n>>> bag.size()\n0\n"]);
});

test("a statement that calls nothing of a student's gets a warning", async () => {
  const { stderr } = await made({ "a.md": "```\n>>> x = 2\n>>> x + 1\n3\n```\n" }, "--from", "a.md");
  expect(stderr).toContain("no case calls anything that students write");
});
