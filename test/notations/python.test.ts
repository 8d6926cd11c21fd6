import { format } from "node:util";
import { createContext, runInContext } from "node:vm";
import fc from "fast-check";
import { transformSync } from "oxc-transform";
import { describe, expect, test } from "vitest";
import { toCode } from "../../judge/notations/typescript/code.ts";
import { NotationError } from "../../judge/notations/notation.ts";
import { pythonNotation } from "../../judge/notations/python/index.ts";
import { pythonHelpers } from "../../judge/notations/python/runtime.ts";
import { encode } from "../../judge/values/encode.ts";

const REFERENCE = `
type Point = [number, number];
interface Tree { label: string; children: Tree[] }
function stock(): Map<string, number> { return new Map([["fig", 2], ["yam", 5]]); }
function prices(): Record<string, number> { return { fig: 3 }; }
function corners(size: number): Set<Point> { return new Set([[0, 0], [size, size]]); }
function padLeft(text: string, width = 4, fillWith = "."): string { return text.padStart(width, fillWith); }
function wrap(text: string, { open = "(", close = ")" }: { open?: string; close?: string } = {}) { return open + text + close; }
function restock(counts: Record<string, number>, name: string): void { counts[name] += 1; }
function total(counts: Map<string, number>): number { return [...counts.values()].reduce((a, b) => a + b); }
function depth(tree: Tree): number { return 1 + Math.max(0, ...tree.children.map(depth)); }
function square(n: bigint): bigint { return n * n; }
function find(name: string): number | undefined { return stock().get(name); }
function greet(name: string): void { console.log("Hello\\n\\n" + name); }
function noisy(n: number): number { console.log("step 1"); return n; }
function tally(): Record<number, number> { return { 2: 1, 10: 3 }; }
function byYear(): Map<string, Map<number, string>> { return new Map([["2024", new Map([[9, "a"], [10, "b"]])]]); }
function mark(seen: Record<number, boolean>, n: number): void { seen[n] = true; }
function half(n: number): number { return n / 2; }
class Overdrawn extends Error {}
class Account {
  constructor(public ownerName: string, public balance = 0) {}
  payIn(amount: number, times = 1): Account { this.balance += amount * times; return this; }
  get size(): number { return this.balance; }
  toString() { return "account of " + this.ownerName; }
}`;

/** A step is its source, followed by the lines under it. */
function translate(steps, reference = REFERENCE) {
  const prompts = steps.map((step) => [step].flat()).map(([source, ...below]) => ({ source, below }));
  return prompts.map(
    pythonNotation(reference ? { entry: "solution.ts", files: { "solution.ts": reference } } : undefined)(prompts),
  );
}

function realmWith(submission) {
  const output = [];
  const console = { log: (...values) => void output.push(`${format(...values)}\n`) };
  const stdout = { write: (text) => void output.push(text) };
  const realm = createContext({ console, process: { stdout, getBuiltinModule: process.getBuiltinModule } });
  runInContext(transformSync("solution.ts", submission).code, realm);
  return { realm, output };
}

const withHelpers = (realm) => Object.assign(realm, { $py: pythonHelpers(runInContext("globalThis", realm)) });

/** Takes a dict, a Map and a plain object for the same thing. */
function comparable(value) {
  const plain = (_, part) =>
    part?.keys ? { name: part.name, keys: part.keys, items: part.items } : part === 0 ? 0 : part;
  return JSON.parse(JSON.stringify(encode(value), plain));
}

/** Runs a transcript on each side, and checks every step against what stands under it. */
function check(steps, { submission = REFERENCE, sides = ["javascript", "shown"] } = {}) {
  const translations = translate(steps);
  expect(translations.some(({ result, stdout }) => result ?? stdout)).toBe(true);
  for (const side of sides) {
    const { realm, output } = realmWith(submission);
    if (side === "javascript") withHelpers(realm);
    for (const translation of translations) {
      // These functions are not async, and a script cannot await.
      const value = runInContext(translation[side].replaceAll("(await ", "("), realm);
      expect(output.splice(0).join(""), translation[side]).toBe(translation.stdout ?? "");
      if (!translation.result) continue;
      const wanted = runInContext(translation.result.value, withHelpers(realmWith(REFERENCE).realm));
      expect(comparable(value), translation[side]).toEqual(comparable(wanted));
    }
  }
  return translations;
}

function refusal(step, reference) {
  try {
    translate([step], reference);
  } catch (error) {
    expect(error).toBeInstanceOf(NotationError);
    expect(error.detail.remedy).toBeTruthy();
    return error;
  }
  throw new Error("it was translated");
}

describe("both translations mean what Python means", () => {
  test.each([
    ["not 1 == 2 and 0 or 'x'", "'x'"],
    ["(-7 // 2, -7 % 3, 7 % -3, -2 ** 2, 2 ** -1, 1. + 1.e1)", "(-4, 2, -2, -4, 0.5, 11.0)"],
    ["(2 ** 64 + 1, 1 << 40, 0x1f + 1_000)", "(18446744073709551617, 1099511627776, 1031)"],
    ["(1 < 2 < 2, [] or 5, [1, [2]] == [1, [2]], (1, 2) < (1, 3))", "(False, 5, True, True)"],
    ["([0] * 2 + [1], 'ab' * 2, {1, 2} ^ {2, 3}, {1} < {1, 2})", "([0, 0, 1], 'abab', {1, 3}, True)"],
    ["('abcdef'[4:1:-1], 'abcdef'[1:-1], [1, 2, 3][::2], [1, 2][-1])", "('edc', 'bcde', [1, 3], 2)"],
    ["((2, 2) in corners(2), 'fig' in stock(), 'yam' in prices(), {(1, 2): 3}[1, 2])", "(True, True, False, 3)"],
    ["(len(stock()), len(prices()), len(corners(1)), len('abc'))", "(2, 1, 2, 3)"],
    ["[(x, y) for x in range(3) for y in range(x) if y != 1]", "[(1, 0), (2, 0)]"],
    ["{k: v for k, v in zip('ab', range(1, 9))}", "{'a': 1, 'b': 2}"],
    ["sorted(stock().items(), key=lambda pair: -pair[1])", "[('yam', 5), ('fig', 2)]"],
    ["(sorted({10, 9}), max(['a', 'bb', 'cc'], key=len), sum(x for x in range(5)))", "([9, 10], 'bb', 10)"],
    ["(round(2.675, 2), abs(-3), isinstance('a', (int, str)), -float('inf'))", "(2.67, 3, True, -inf)"],
    ["f'{half(1):.2f}|{5:03d}|{\"a\"!r:>4}|{{}}|{4 / 2}'", "\"0.50|005| 'a'|{}|2.0\""],
    ["'\\101\\x41\\u0041\\q' r'\\n'", "'AAA\\\\q\\\\n'"],
    ["'-'.join(' a b '.upper().split())  # doctest: +NORMALIZE_WHITESPACE", "'A-B'"],
    ["(stock().get('pea'), prices().get('pea', 0), find('pea') is None)", "(None, 0, True)"],
    ["print('a', 1, None, True, (1, 2.0), sep='|')", "a|1|None|True|(1, 2.0)"],
  ])("%s", (source, value) => void check([[source, value]]));

  test("assignments, blocks and shared lists", () => {
    check([
      "a, (b, *c) = 1, (2, 3, 4)",
      "same = c",
      "c += [5]",
      "c[0], c[-1] = c[-1], c[0]",
      "for x in c:\n    if x == 4:\n        continue\n    a += x\n    last = x",
      "stock = stock()",
      "stock['fig'] //= 2",
      ["(a, last, same, stock)", "(9, 3, [5, 4, 3], {'fig': 1, 'yam': 5})"],
      ["for word in 'ab': word", "'a'", "'b'"],
    ]);
  });

  test("a generator is used up as it is read", () => {
    check(["odd = (x for x in range(6) if x % 2)", ["next(odd)", "1"], ["list(odd)", "[3, 5]"]]);
  });

  test("slices agree with each other", () => {
    const bound = fc.option(fc.integer({ min: -8, max: 8 }), { nil: "" });
    const { realm } = realmWith("");
    withHelpers(realm);
    const next = pythonNotation(undefined)();
    const agree = (start, stop, step) => {
      const { shown, javascript } = next({ source: `'abcdef'[${start}:${stop}:${step}]`, below: [] });
      expect(runInContext(shown, realm)).toBe(runInContext(javascript, realm));
    };
    fc.assert(fc.property(bound, bound, fc.constantFrom("", 1, 2, -1, -3), agree), { seed: 1, numRuns: 300 });
  });
});

describe("the reference's signatures", () => {
  test("decide what is shown", () => {
    const steps = [
      "counts = stock()",
      "counts['fig']",
      "prices()['fig']",
      "len(corners(3))",
      "counts = None",
      "pad_left('a', fill_with='-')",
      "wrap('a', close=']')",
      "Account('Student 01', balance=2).pay_in(3).owner_name",
      "sorted(stock().keys())",
    ];
    expect(translate(steps).map(({ shown }) => shown)).toEqual([
      "let counts = stock()",
      'counts.get("fig")',
      'prices()["fig"]',
      "corners(3).size",
      "counts = null",
      'padLeft("a", undefined, "-")',
      'wrap("a", { close: "]" })',
      'new Account("Student 01", 2).payIn(3).ownerName',
      "[...stock().keys()].sort()",
    ]);
  });

  test("decide how a dict is built, at any depth", () => {
    check([
      ["total({'a': 1, 'b': 2})", "3"],
      ["depth({'label': 'a', 'children': [{'label': 'b', 'children': []}]})", "2"],
      "leaf = {'label': 'b', 'children': []}",
      "tree = {'label': 'a', 'children': [leaf]}",
      ["depth(tree)", "2"],
    ]);
  });

  test("a dict in a variable follows each call, and keeps its changes", () => {
    check([
      "d = {}",
      "d['fig'] = 1",
      "restock(d, 'fig')",
      ["d['fig'] + total(d)", "4"],
      "for _ in range(2): restock(d, 'fig')",
      ["d", "{'fig': 4}"],
    ]);
  });

  test("a dict has one form for every variable and list that shares it", () => {
    check(["d = {}", "e = d", "d['a'] = 1", "restock(d, 'a')", ["e", "{'a': 2}"]]);
    check(["ds = [{'a': 0}, {}]", "restock(ds[0], 'a')", ["ds", "[{'a': 1}, {}]"]]);
    check(["ds = [{'a': n} for n in range(2)]", "for d in ds: restock(d, 'a')", ["ds", "[{'a': 1}, {'a': 2}]"]]);
    check(["ds = []", "ds.append(dict(a=1))", "g = {1: ds}", "restock(g[1][0], 'a')", ["ds[0]['a']", "2"]]);
    check(["pair = ({'a': 1}, {'b': 2})", "restock(pair[0], 'a')", ["(pair[0]['a'], total(pair[1]))", "(2, 2)"]]);
  });

  test("integer keys stay integers in a plain object", () => {
    check([
      ["(max(tally()), sorted(tally()), sum(tally().keys()))", "(10, [2, 10], 12)"],
      ["[k + v for k, v in tally().items()]", "[3, 13]"],
      "seen = {}",
      "mark(seen, 7)",
      ["(list(seen), 7 in seen, len(seen))", "([7], True, 1)"],
    ]);
    const submission = `const byYear = () => ({ 2024: { 9: "a", 10: "b" } });`;
    const steps = [
      ["[(year, max(d)) for year, d in by_year().items()]", "[('2024', 10)]"],
      ["str(by_year())", "\"{'2024': {9: 'a', 10: 'b'}}\""],
    ];
    check(steps, { submission, sides: ["javascript"] });
  });

  test("without types, the case tells whether keys are numbers", () => {
    const submission = "const untyped = () => ({ 2: 1, 10: 3 });";
    check([["sorted(untyped())", "[2, 10]"]], { submission, sides: ["javascript"] });
    check([["sorted(untyped())", "['10', '2']"]], { submission, sides: ["javascript"] });
  });

  test("a missing key or index gives undefined, as what is shown does", () => {
    const traceback = "Traceback (most recent call last):";
    const steps = check([
      ["stock()['pea'] is None", "True"],
      ["stock()['pea']", traceback, "KeyError: 'pea'"],
      ["[1][1]", traceback, "IndexError: list index out of range"],
    ]);
    expect(steps[1].result).toEqual({ value: "undefined" });
    expect(translate([["by_year()['a'][1]", traceback, "KeyError: 'a'"]])[0].result).toEqual({
      exception: { message: "a" },
    });
  });

  test("decide between number and BigInt, and between null and undefined", () => {
    check(["n = 3", ["square(n) + square(2)", "13"], ["find('pea')", "None"]]);
    check(["n = 2", ["n ** 64", "18446744073709551616"]], { sides: ["javascript"] });
    expect(translate([["half(1)", "None"]])[0].result).toEqual({ value: "null" });
  });

  test("an expected dict is marked at any depth, and an argument is not", () => {
    const [{ javascript, result }] = translate([["[{1: 2}]", "[{1: {2: 3}}]"]]);
    const realm = withHelpers(realmWith("").realm);
    expect(encode(runInContext(result.value, realm))).toMatchObject([{ t: "dict", items: [{ t: "dict" }] }]);
    expect(encode(runInContext(javascript, realm))).toMatchObject([{ t: "map" }]);
  });

  test("an asynchronous call is awaited", () => {
    const [{ shown }] = translate(["x = load()[0]"], "async function load(): Promise<number[]> { return [1]; }");
    expect(shown).toBe("let x = (await load())[0]");
  });
});

describe("at run time", () => {
  test("a submission may use the other spelling, and another container", () => {
    const submission = `
      const stock = () => ({ fig: 2 });
      class Account { owner_name = "a"; balance = 0; pay_in(n) { this.balance += n; } }`;
    const steps = [
      "one = Account('a')",
      "one.payIn(2)",
      ["(one.ownerName, one.balance, stock()['fig'])", "('a', 2, 2)"],
    ];
    check(steps, { submission, sides: ["javascript"] });
  });

  test("containers and errors belong to the submission's realm", () => {
    const realm = withHelpers(realmWith("").realm);
    const run = (source, test) => runInContext(test(translate([source], "")[0].javascript), realm);
    expect(run("sorted({1})[:]", (js) => `${js} instanceof Array`)).toBe(true);
    expect(run("{1: 2}.items()[0]", (js) => `${js} instanceof Array`)).toBe(true);
    expect(run("{1} | {2}", (js) => `${js} instanceof Set`)).toBe(true);
    const caught = (js) => `try { ${js} } catch (error) { error instanceof Error && String(error) }`;
    expect(run("[].pop()", caught)).toBe("IndexError: pop from empty list");
    expect(run("a, b = 1, 2, 3", caught)).toBe("ValueError: too many values to unpack (expected 2)");
  });

  test("ties round to even, and text counts characters", () => {
    check([["(round(2.5), round(0.125, 2), 1 // 0.1, len('😀'))", "(2, 0.12, 9.0, 1)"]], { sides: ["javascript"] });
  });

  test("the arguments of functions and methods can be watched", () => {
    const steps = translate(["one = Account('a')", "n = [1]", "one.pay_in(n)", "half(n)"]);
    const scope = { variables: new Set(["one", "n"]), asksFor: () => false };
    expect(steps.slice(2).map(({ javascript }) => toCode(javascript, scope).watched)).toEqual([["n"], ["n"]]);
  });
});

describe("the lines under a prompt", () => {
  const TRACEBACK = ["Traceback (most recent call last):", '  File "<stdin>", line 1, in <module>'];

  test("are output, a value or both", () => {
    const [greeting, both] = check([
      ["greet('you')", "Hello", "<BLANKLINE>", "you"],
      ["noisy(3)", "step 1", "3"],
      ["print(Account('a'))", "account of a"],
      ["Account('a').pay_in(2)", "Account('a',", "        2)"],
    ]);
    expect(greeting.result).toBeUndefined();
    expect(both).toMatchObject({ stdout: "step 1\n", result: { value: "3" } });
  });

  test("a printed set is judged as a value, whatever its order", () => {
    expect(translate([["print(corners(1))", "{(1, 1), (0, 0)}"]])[0]).toMatchObject({
      shown: "corners(1)",
      result: {},
    });
  });

  test.each([
    [["?"], "reference"],
    [[...TRACEBACK, "ValueError: too low"], { exception: { message: "too low" } }],
    [[...TRACEBACK, "AssertionError: a: b"], { exception: { message: "a: b" } }],
    [[...TRACEBACK, "bank.Overdrawn"], { exception: { name: "Overdrawn" } }],
  ])("%j", (below, result) => expect(translate([["half(1)", ...below]])[0].result).toEqual(result));

  test("AssertionError keeps its name when the reference can throw it", () => {
    const reference = "function f() { throw { name: 'AssertionError', message: 'no' }; }";
    const [{ result }] = translate([["f()", ...TRACEBACK, "AssertionError: no"]], reference);
    expect(result).toEqual({ exception: { name: "AssertionError", message: "no" } });
  });

  test.each([
    [["{(4, 0)}The points are green."], 0],
    [["5.Then"], 0],
    [["'a'.Then"], 0],
    [["[1,", " 2] as shown"], 1],
    [["3", "", "Explanation"], 2],
    [["3 in total"], 0],
    [["1,5"], 0],
    [["true"], 0],
    [["[1, ...]"], 0],
    [["<Account object at 0x10>"], 0],
    [[...TRACEBACK], 0],
  ])("%j is refused on its line", (below, line) => {
    expect(refusal(["f()", ...below], "function f(): unknown { return 1; }").detail.below).toBe(line);
  });
});

test.each([
  ["pad_left('a', wdth=2)", /no parameter wdth/],
  ["pad_left('a', text='b')", /two values/],
  ["pad_left(width=2)", /no value for text/],
  ["unknown(a=1)", /parameter names/],
  ["Account('a') + Account('b')", /instance/],
  ["'%d' % 1", /% on a string/],
  ["type(1)", /type/],
  ["'a'.center(3)", /method center/],
  ["import random", /module random/],
  ["b'a'", /bytes/],
  ["2j", /2j/],
  ["half(007)", /zero/],
  ["half(1", /invalid Python/],
  ["half(‘a’)", /invalid Python/],
  ["def f(): pass", /cannot translate/],
  ["for x in [1]: pass\nx", /outlive/],
  [`${"[".repeat(300)}${"]".repeat(300)}`, /deeply/],
])("%s is refused", (source, message) => expect(refusal(source).message).toMatch(message));
