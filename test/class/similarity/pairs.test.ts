import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { beforeAll, expect, it } from "vitest";
import { loadExercise, type Exercise } from "../../../judge/class/gradebook/exercises.ts";
import { similarityCsv } from "../../../judge/class/similarity/csv.ts";
import type { Pair } from "../../../judge/class/similarity/pairs.ts";
import { writeStub } from "../../../judge/template/stub.ts";
import { root, workspace } from "../../support/workspace.ts";
import { DISGUISED, INDEPENDENT, ORIGINAL, REWORKED } from "./solutions.ts";
import { named, pairsOf } from "./support.ts";

let grid: Exercise;
const shipped = (name: string) => loadExercise(join(root, "exercises", name), root);
beforeAll(async () => void (grid = await shipped("no-three-in-line")));

const OTHERS = named("other", INDEPENDENT);
const listed = (pairs: Pair[]) => pairs.map(({ names, similarity }) => `${names.join(" ")} ${similarity}`);
const many = (count: number, source: (index: number) => string) =>
  named(
    "s",
    Array.from({ length: count }, (_, index) => source(index)),
  );
/** Code that differs for each number. */
const ownCode = (seed: number, lines = 12) =>
  Array.from(
    { length: lines },
    (_, line) => `function f${line}(a) { return a * ${seed} + ${line} / (a - ${seed}); }\n`,
  ).join("");

it.each([
  ["an identical file", { "a.js": ORIGINAL }],
  ["other names, layout, order and types", { "b.ts": DISGUISED }],
  [
    "CommonJS with CRLF",
    {
      "a.js": `"use strict";\nconst fs = require("fs");\n${ORIGINAL}module.exports = { zijn_collineair };`.replaceAll(
        "\n",
        "\r\n",
      ),
    },
  ],
  ["two files", Object.fromEntries(ORIGINAL.split(/(?=function geen)/).map((part, index) => [`${index}.js`, part]))],
  ["long comments", { "a.js": ORIGINAL.replace(/^(?=function)/gm, "// Explained at length.\n".repeat(300)) }],
])("sees through %s", async (_, copy) => {
  expect(listed(await pairsOf(grid, { original: ORIGINAL, copy, ...OTHERS }))[0]).toBe("original copy 1");
});

it.each([
  ["a change in every function", REWORKED],
  ["a syntax error", ORIGINAL.replace("return found;", "return found +* ;")],
])("ranks a copy with %s above all independent work", async (_, copy) => {
  const [top, next] = await pairsOf(grid, { original: ORIGINAL, copy, ...OTHERS });
  expect(top.names).toEqual(["original", "copy"]);
  expect(top.similarity).toBeGreaterThan(0.55);
  expect(next?.similarity ?? 0).toBeLessThan(0.5);
});

it("lists a copy that is padded with other code", async () => {
  const pairs = await pairsOf(grid, { original: ORIGINAL, copy: ORIGINAL + ownCode(1, 150), other: INDEPENDENT[2] });
  expect(pairs.map(({ names }) => names)).toEqual([["original", "copy"]]);
  expect(pairs[0].similarity).toBeLessThan(0.3);
});

it.each([0, 1, 2])("finds two copies beside %i others", async (count) => {
  const others = named("other", INDEPENDENT.slice(1, 1 + count));
  expect(listed(await pairsOf(grid, { a: ORIGINAL, b: { "b.ts": DISGUISED }, ...others }))).toEqual(["a b 1"]);
});

it("finds a ring of five among 60, and takes four pairs to show it", async () => {
  const ring = named("ring", Array(5).fill(ORIGINAL));
  const pairs = await pairsOf(grid, { ...many(55, (index) => ownCode(index)), ...ring });
  expect(pairs.map(({ names, similarity }) => [names.join().replace(/\d/g, ""), similarity])).toEqual(
    Array.from({ length: 10 }, () => ["ring,ring", 1]),
  );
  expect(pairs.filter(({ code }) => code)).toHaveLength(4);
});

it("keeps ten partners for each student, so that a large ring hides no other pair", async () => {
  const work = { ...many(50, (index) => ownCode(index < 20 ? 0 : index, 20)), original: ORIGINAL, copy: REWORKED };
  const pairs = await pairsOf(grid, work);
  expect(pairs.length).toBeLessThanOrEqual(20 * 10 - 55 + 1);
  expect(new Set(pairs.flatMap(({ names }) => names)).size).toBe(22);
  expect(pairs.at(-1)).toMatchObject({ names: ["original", "copy"], code: expect.anything() });
});

it("ignores what most of the class shares, and a small change that two made to it", async () => {
  const changed = ORIGINAL.replace("cell++", "cell = cell + 1").replace("> 2", ">= 3");
  expect(
    await pairsOf(
      grid,
      many(8, (index) => (index < 2 ? changed : ORIGINAL)),
    ),
  ).toEqual([]);
});

it.each([2, 3, 30])("finds nothing where %i students write a few lines in a few ways", async (size) => {
  const ways = [
    "function sum(all) { let total = 0; for (let i = 0; i < all.length; i++) total += all[i]; return total; }",
    "function sum(all) { let total = 0; for (const each of all) total += each; return total; }",
    "const sum = (all) => all.reduce((a, b) => a + b, 0);",
  ];
  expect(
    await pairsOf(
      grid,
      many(size, (index) => ways[Math.floor(index / 3) % 3]),
    ),
  ).toEqual([]);
});

it("ignores the stub and provided code, also where it is pasted", async () => {
  const names = Array.from({ length: 12 }, (_, index) => `f${index}`);
  const parameters = (index: number) => [...names.slice(0, index >> 1), ...(index % 2 ? ["...rest"] : [])];
  const solution = names.map((name, index) => `export function ${name}(${parameters(index)}) { return 1; }\n`);
  const folder = workspace({
    "spec.yaml": `provided: [lib.js]\ntabs: [{ tab: a, cases: [${names.map((name) => `"> ${name}()\\n1"`)}] }]`,
    "solution.js": solution.join(""),
    "lib.js": `export ${ORIGINAL}`,
  });
  const exercise = await loadExercise(folder, folder);
  const stub = writeStub(folder, exercise.plan, "", { language: "nl" }).text;
  const work = { a: stub, b: stub, c: ORIGINAL, d: ORIGINAL, ...many(4, (index) => ownCode(index)) };
  expect(listed(await pairsOf(grid, work)).sort()).toEqual(["a b 1", "c d 1"]);
  expect(await pairsOf(exercise, work)).toEqual([]);
});

it("compares types only where the exercise asks for them", async () => {
  const types = {
    "a.ts": readFileSync(join(root, "exercises/typed-lookup/solution.ts"), "utf8").replace(
      /^export function[^]*?^}/gm,
      "",
    ),
  };
  expect(listed(await pairsOf(await shipped("typed-lookup"), { a: types, b: types }))).toEqual(["a b 1"]);
  expect(await pairsOf(grid, { a: types, b: types })).toEqual([]);
});

it("marks the shared lines, with one number for the same function on both sides", async () => {
  const extra = "function own(a) {\n  return a ** 2;\n}\n";
  const [{ code }] = await pairsOf(grid, { a: extra + ORIGINAL, b: { "b.ts": DISGUISED } });
  const [left, right] = (code ?? []).map(
    ([{ text, passages }]) =>
      (part: string) =>
        passages.get(text.split("\n").findIndex((line) => line.includes(part)) + 1),
  );
  expect(["a ** 2", "left === right", "found.add", "waiting.pop", "free.filter"].map(left)).toEqual([
    undefined,
    1,
    2,
    3,
    4,
  ]);
  expect(["type Point", "l == r", "out.add", "stack.pop", "grid.filter"].map(right)).toEqual([undefined, 1, 2, 3, 4]);
});

it("gets through text that is no code, and lets other work run meanwhile", async () => {
  const odd = ["", "\0\ud800`${", "(".repeat(50_000), `x = ${"a + ".repeat(5000)}1`, `/*${"x".repeat(1e6)}`];
  const backtracks = { "a.ts": `f(${"async <T>(a = ".repeat(40)}` };
  let turns = 0;
  const timer = setInterval(() => turns++, 0);
  const pairs = await pairsOf(grid, { ...named("odd", odd), backtracks, a: ORIGINAL, b: ORIGINAL + ownCode(1, 1) });
  clearInterval(timer);
  expect(pairs.map(({ names }) => names)).toEqual([["a", "b"]]);
  expect(turns).toBeGreaterThan(0);
});

it("writes the highest of a course first, with names as text and namesakes apart", async () => {
  const names = { a: "Ann Example", b: "=1+1", c: "Ann Example" };
  const first = await pairsOf(grid, { a: ORIGINAL, b: REWORKED, c: INDEPENDENT[2] }, names);
  const second = await pairsOf(grid, { a: INDEPENDENT[2], b: ORIGINAL, c: ORIGINAL }, names);
  const exercises = ["one", "two"].map((id) => ({ ...grid, id }));
  expect(parse(similarityCsv([first, second], { exercises }), { bom: true })).toEqual([
    ["exercise", "first", "second", "similarity"],
    ["two", "'=1+1", "Ann Example (c)", "1"],
    ["one", "Ann Example (a)", "'=1+1", expect.stringMatching(/^0\.\d{1,3}$/)],
  ]);
});
