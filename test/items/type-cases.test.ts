import { describe, expect, test } from "vitest";
import { inTab, messagesOf as problemsIn } from "../spec/plan-of.ts";
import { assay, grade, messagesOf, setUp, stepsOf } from "../support/command.ts";
import { specOf } from "../support/specs.ts";

async function typed(typeCases: object[], code: string | Record<string, string>, reference?: string) {
  const exercise = { "spec.yaml": specOf({ types: { typeCases } }), ...(reference && { "solution.ts": reference }) };
  const report = await grade(exercise, typeof code === "string" ? { "code.ts": code } : code);
  const steps = stepsOf(report);
  return { report, steps, passes: steps.map((step) => step.accepted), said: messagesOf(report) };
}

/** Each pair is a case: the submission's type, and the one that is expected. */
async function compared(pairs: string[][], prelude = "") {
  const code = prelude + pairs.map(([own], index) => `type T${index} = ${own};`).join("\n");
  const { passes } = await typed(
    pairs.map(([, is], index) => ({ type: `T${index}`, is })),
    code,
  );
  return { equal: pairs.filter((_, index) => passes[index]), unequal: pairs.filter((_, index) => !passes[index]) };
}

describe("equality", () => {
  test("does not depend on how a type is written", async () => {
    const pairs = [
      ["Array<number>", "number[]"],
      ["ReadonlyArray<1>", "readonly 1[]"],
      ["'b' | 'a'", '"a" | "b"'],
      ["true | false", "boolean"],
      ["{ b: 2; a: 1 }", "{ a: 1; b: 2 }"],
      ["{ a: 1 } & { b: 2 }", "{ a: 1; b: 2 }"],
      ["Point", "{ x: number }"],
      ["Partial<Point>", "{ x?: number }"],
      ["Record<string, 1>", "{ [key: string]: 1 }"],
      ["{ f(a: 1): void }", "{ f: (b: 1) => void }"],
      ["<A>(x: A) => A[]", "<T>(value: T) => Array<T>"],
      ["<A, B extends keyof A>(a: A, b: B) => A[B]", "<T, K extends keyof T>(t: T, k: K) => T[K]"],
      ["(...args: [1, 2?]) => void", "(a: 1, b?: 2) => void"],
      ["[first: 1, ...rest: 2[]]", "[1, ...2[]]"],
      ["Promise<Point>", "Promise<{ x: number }>"],
      ["`a${1 | 2}`", '"a1" | "a2"'],
      ["`id-${number}`", "`id-${number}`"],
      ["string & number", "never"],
    ];
    expect((await compared(pairs, "interface Point { x: number }\n")).unequal).toEqual([]);
  });

  test("is exact", async () => {
    const pairs = [
      ["any", "unknown"],
      ["unknown", "any"],
      ["never", "1"],
      ["any", "never"],
      ["number", "3"],
      ["3", '"3"'],
      ["3n", "3"],
      ["any[]", "number[]"],
      ["number[]", "readonly number[]"],
      ["[1]", "readonly [1]"],
      ["[1, 2?]", "[1, 2]"],
      ["{ a: 1 }", "{ readonly a: 1 }"],
      ["{ a: 1 | undefined }", "{ a?: 1 }"],
      ["{ a: 1; b?: 2 }", "{ a: 1 }"],
      ["{ a: { b: any } }", "{ a: { b: 1 } }"],
      ["object", "{}"],
      ["void", "undefined"],
      ["(a?: 1) => void", "(a: 1) => void"],
      ["(a: any) => any", "<T>(a: T) => T"],
      ["<A, B>(a: A, b: B) => B", "<A, B>(a: A, b: B) => A"],
      ["(a: unknown) => boolean", "(a: unknown) => a is string"],
      ["Map<string, any>", "Map<string, 1>"],
      ["`id-${string}`", "`id-${number}`"],
    ];
    expect((await compared(pairs)).equal).toEqual([]);
  });
});

test("feedback writes both types out", async () => {
  const reference = "export interface Tree { value: number; children: Tree[] }";
  const { steps } = await typed(
    [{ type: "Tree", is: "?" }],
    "type Tree = { children?: Tree[]; value: number }",
    reference,
  );
  expect(steps[0].tests).toMatchObject([
    {
      channel: "type",
      expected: "{ value: number; children: Tree[] }",
      generated: "{ value: number; children?: Tree[] }",
    },
  ]);
});

const FIRST = "export function first<T>(items: readonly T[]): T | undefined { return items[0]; }";
const ON_FIRST = [
  { typeOf: "first(['a'])", is: "string | undefined" },
  { accepts: "const n: number | undefined = first([1])" },
  { rejects: "first(5)" },
  { signature: "first" },
];

test.each([
  [
    "an arrow that is not exported",
    "const first = <A,>(xs: ReadonlyArray<A>): undefined | A => xs[0]; type Extra = 1",
    [true, true, true, true],
  ],
  [
    "a default export",
    "export default function first<T>(xs: readonly T[]) { return xs.at(0); }",
    [true, true, true, true],
  ],
  ["any", "export function first(items: any): any { return items[0]; }", [false, true, false, false]],
  ["ts-nocheck", "// @ts-nocheck\nexport function first(items) { return items[0]; }", [false, true, false, false]],
  ["no such name", "export function head() {}", [false, false, false, false]],
  ["no parameter", "export function first(): undefined {}", [false, false, false, false]],
  [
    "a global of its own",
    `${FIRST}\ndeclare global { interface Number extends Array<any> {} }`,
    [true, true, true, true],
  ],
])("a function's types: %s", async (_, code, passes) => {
  expect((await typed(ON_FIRST, code, FIRST)).passes).toEqual(passes);
});

test("plain JavaScript has no types", async () => {
  const { passes } = await typed(ON_FIRST, { "code.js": "export function first(items) { return items[0]; }" }, FIRST);
  expect(passes).toEqual([false, true, false, false]);
});

test("a class's signature is its public side, and a submission may have more", async () => {
  const stack = (members: string) => `export class Stack<T> { ${members} get size(): number { return 0; } }`;
  const passes = async (members: string) =>
    (await typed([{ signature: "Stack" }], stack(members), stack("private items: T[] = []; push(item: T): void {}")))
      .passes[0];
  expect(await passes("#data = 1; push(value: T) {} clear() {}")).toBe(true);
  expect(await passes("push(value: any) {}")).toBe(false);
  expect(await passes("private push(value: T) {}")).toBe(false);
});

test.each([
  [
    "an abstract class",
    "export abstract class X { n = 1; }",
    "export class X { n = 1; }",
    "export default abstract class X { n = 2; }",
  ],
  [
    "a private constructor",
    "export class X { private constructor() {} }",
    "export class X {}",
    "class X { private constructor() {} }",
  ],
  ["an enum", "export enum X { A = 1, B }", "export enum X { A, B }", "export enum X { B = 2, A = 1 }"],
  [
    "a value and a type",
    "export const X = 1; export type X = 1;",
    "export const X = 1; export type X = number;",
    "type X = 1; const X = 1;",
  ],
  [
    "a type alone",
    "export interface X { n: 1 }",
    "export const X = { n: 1 } as const;",
    "type X = { n: 1 }; const X = 5;",
  ],
  [
    "a helper class",
    "class A { n = 1; } export const X = () => new A();",
    "class A { n = ''; } export const X = () => new A();",
    "class B { n = 1; #m = 2; } const X = () => new B(); export = { X };",
  ],
])("the signature of %s", async (_, reference, wrong, right) => {
  const passes = async (code: string) => (await typed([{ signature: "X" }], code, reference)).passes[0];
  expect([await passes(wrong), await passes(right)]).toEqual([false, true]);
});

test("code is not rejected for what the submission leaves unknown or leaves out", async () => {
  const cases = ["declare const a: A; a.n = 2", "make().n = 2", "const b: B = { name: 'b' }"].map((rejects) => ({
    rejects,
  }));
  const reference =
    "export type A = { readonly n: 1 | 2 }; export type B = { id: 1; name: string }; export declare function make(): A;";
  const { passes } = await typed(
    cases,
    "type A = unknown; type B = { id: 1 }; const make = (): undefined => undefined;",
    reference,
  );
  expect(passes).toEqual([false, false, false]);
});

test("JavaScript has its types from JSDoc", async () => {
  const code =
    "/** @typedef {{ n: number }} Pair */\n/** @param {string} text */\nexport const size = (text) => text.length;";
  const cases = [
    { type: "Pair", is: "{ n: number }" },
    { typeOf: "size", is: "(text: string) => number" },
  ];
  expect((await typed(cases, { "code.js": code })).passes).toEqual([true, true]);
});

test("a type that explodes fails its own case", async () => {
  const code =
    "type Grow<T extends unknown[]> = Grow<[...T, ...T, 1]>[0]; type Deep<T> = { next: Deep<[T]> }; type One = 1;";
  const { passes, said } = await typed(
    ["Grow<[]>", "Deep<1>", "One"].map((type) => ({ type, is: "1" })),
    code,
  );
  expect(passes).toEqual([false, false, true]);
  expect(said).toContain("The compiler gives up on this type");
});

test("types in another module count, and a standard name cannot be redefined", async () => {
  const files = {
    "index.ts": 'export type { Id } from "./id";',
    "id.ts": "type Array<T> = T;\nexport type Id = Array<1>;",
  };
  const { passes } = await typed(
    [
      { type: "Id", is: "1" },
      { type: "Id", is: "Array<1>" },
    ],
    files,
    "export type Id = 1;",
  );
  expect(passes).toEqual([true, false]);
});

test.each([
  ["{ type: Point }", /^4:9 "type" needs the key "is"/],
  ["{ accepts: f(), is: void }", /^4:25 "is" goes with/],
  ["{ type: Point, rejects: f() }", /^4:24 a type case cannot have both/],
  ["{ is: void }", /^4:9 a type case needs one of the keys/],
  ['{ type: "Array<", is: void }', /^4:17 "type" is not valid TypeScript/],
  ["{ signature: g }", /^4:22 the reference declares no g/],
])("a mistake in %s has its place", async (text, message) => {
  expect(await problemsIn(inTab(`typeCases:\n  - ${text}`))).toEqual([expect.stringMatching(message)]);
});

test("verify holds the reference to the type cases, and warns of a step that breaks its types", async () => {
  const spec = inTab('cases: ["> first(5)\\nundefined"]\ntypeCases:\n  - { rejects: "first([])" }');
  const { exercise } = setUp({ "spec.yaml": spec, "solution.ts": FIRST }, {});
  const [{ problems, warnings }] = JSON.parse((await assay(["verify", exercise, "--format", "json"])).stdout).exercises;
  expect(problems).toMatchObject([{ line: 5, message: "the reference fails this type case" }]);
  expect(warnings).toMatchObject([{ line: 3, message: expect.stringContaining("does not fit the reference's types") }]);
});
