import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readSubmission } from "../../judge/compile/submission.ts";
import { holdsOnlyStubs } from "../../judge/grade/asked.ts";
import { loadPlan } from "../../judge/grade/load.ts";
import { parseModule } from "../../judge/source/module.ts";
import { isStub, type StubSetting } from "../../judge/source/stub/recognise.ts";
import { environment } from "../support/command.ts";
import { root } from "../support/workspace.ts";

process.env.ASSAY_CACHE = environment.ASSAY_CACHE;

const GAP = '{ throw new Error("not implemented"); }';
const STARTER = join(root, "student-template/exercises");
const reference = (text: string) => ({ reference: { entry: "solution.ts", files: { "solution.ts": text } } });
const TYPES = { typeNames: ["First", "f"] };

function recognises(text: string, setting: Partial<StubSetting> = {}): boolean {
  const usual = { names: ["f", "N"], typeNames: [], provided: ["lib.ts"], expectsPlaceholder: () => false };
  return isStub(parseModule("any.ts", text), { reference: undefined, ...usual, ...setting });
}

test.each(readdirSync(STARTER))("knows the stub of %s however it is saved, and its reference as work", async (name) => {
  const plan = await loadPlan(join(root, "exercises", name));
  const { files, tests } = readSubmission(join(STARTER, name), plan.files);
  const stub = files["submission.ts"].replace(/^\/\/.*/, "");
  const texts = [
    stub,
    stub.replaceAll("\n", "\r\n"),
    `/* mine */${stub.replaceAll('"', "'").replaceAll(";\n", "\n\t")}`,
  ];
  for (const text of texts) expect(holdsOnlyStubs({ files: { "submission.ts": text }, tests }, plan), text).toBe(true);
  expect(holdsOnlyStubs({ files: { ...files, ...plan.reference.files }, tests }, plan)).toBe(false);
});

test("a test of the student's beside the stub is work", async () => {
  const plan = await loadPlan(join(root, "exercises/postage"));
  const { files, tests } = readSubmission(join(STARTER, "postage"));
  const own = { "submission.test.ts": `${tests["submission.test.ts"]}test("a", () => expect(postage(1)).toBe(1));` };
  expect(holdsOnlyStubs({ files, tests: own }, plan)).toBe(false);
});

test.each<[string, Partial<StubSetting>?]>([
  [readFileSync(join(root, "test/released/0.1.0/starter/exercises/tally/submission.ts"), "utf8")],
  ['function f(a) { console.error("not implemented"); process.exit(70); }'],
  ["throw new Error(`not implemented`)"],
  ["export const N: number = undefined!;"],
  [`export const f: (a: 1) => 2 = function (a) ${GAP};`],
  [`import { A } from "./lib.ts"; import type { B } from "node:fs"; function f(a: 1): 1; function f(a) ${GAP}`],
  [
    `abstract class A { x!: 1; abstract m(): 1; } class f extends A { constructor(readonly a: 1) { super(undefined!); ${GAP.slice(1)} }`,
  ],
  [`"use strict"; Object.defineProperty(exports, "__esModule", { value: true }); exports.f = f; function f() ${GAP}`],
  [`type First<T> = unknown; function f(a?: unknown, ...b: unknown[]) ${GAP}`, TYPES],
  ["export type First<T> = unknown;", TYPES],
])("a stub: %s", (text, setting) => expect(recognises(text, setting)).toBe(true));

test.each<[string, Partial<StubSetting>?]>([
  [""],
  ['function f() { throw new Error("empty"); }'],
  ['function f() { throw new RangeError("not implemented"); }'],
  [`function f() ${GAP}`, { expectsPlaceholder: () => true }],
  [`function f() ${GAP}`, reference(`function f() ${GAP} const N = 1;`)],
  ["const N = undefined;", reference("const N = undefined;")],
  ['function f() { return 1; throw new Error("not implemented"); }'],
  [`function f() ${GAP} function g() {}`],
  [`function f() ${GAP} const N = 1;`],
  [`function f(a = 1) ${GAP}`],
  [`class f { x = 1; m() ${GAP} }`],
  [`class N extends Error {} function f() ${GAP}`, reference("class N extends Error { constructor() { super(); } }")],
  [`import { N } from "./mine.ts"; function f() ${GAP}`],
  [`function f() ${GAP} f();`],
  [`type Mine = 1; function f() ${GAP}`, reference("function f() {}")],
  ["type Other = unknown;"],
  [`type First<T> = T; function f(a: unknown) ${GAP}`, TYPES],
  [`type First<T extends 1> = unknown; function f(a: unknown) ${GAP}`, TYPES],
  [`type First<T> = unknown; function f<T>(a: T) ${GAP}`, TYPES],
  [`type First<T> = unknown; function f(a: unknown): unknown ${GAP}`, TYPES],
  [`function f( ${GAP}`],
])("work: %s", (text, setting) => expect(recognises(text, setting)).toBe(false));
