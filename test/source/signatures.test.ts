import { expect, test } from "vitest";
import { readSignatures } from "../../judge/source/types/signatures.ts";
import { optionsOf } from "../../judge/source/types/types.ts";

const read = (source, others = {}) => readSignatures({ entry: "a.ts", files: { "a.ts": source, ...others } });
const [NUMBER, STRING] = [{ kind: "number" }, { kind: "string" }];

test.each([
  "function f(x) {}",
  "export function f(x) {}",
  "export default function f(x) {}",
  "export const f = (x) => x",
  "const f = function (x) {}",
  "function g(x) {} export { g as f }",
  "export default { f(x) {} }",
  "function f(x) {} module.exports = { f }",
  "exports.f = (x) => x",
])("finds the function in: %s", (source) => {
  expect(read(source).functions.get("f").parameters).toMatchObject([{ name: "x" }]);
});

test("reads defaults, optional and rest parameters", () => {
  expect(read("function f(a: string, b = 2, c?: string, ...d: number[]) {}").functions.get("f").parameters).toEqual([
    { name: "a", type: STRING, typeText: "string", optional: false, rest: false },
    { name: "b", type: NUMBER, defaultText: "2", optional: true, rest: false },
    { name: "c", type: STRING, typeText: "string", optional: true, rest: false },
    { name: "d", type: { kind: "array", item: NUMBER }, typeText: "number[]", optional: false, rest: true },
  ]);
});

test("resolves generic aliases, and interfaces from other modules", () => {
  const { functions } = read("type Bag<T> = T[] | Set<T>; function f(a: Bag<string>): Named {}", {
    "b.ts": "interface Base { id: number } export interface Named extends Base { name: string }",
  });
  const { parameters, returns } = functions.get("f");
  expect(optionsOf(parameters[0].type)).toEqual([
    { kind: "array", item: STRING },
    { kind: "set", item: STRING },
  ]);
  expect(Object.fromEntries(returns.fields)).toEqual({ id: NUMBER, name: STRING });
});

test("a recursive type unfolds on demand", () => {
  const { returns } = read("interface Link { next: Link } function f(): Link {}").functions.get("f");
  expect(optionsOf(returns.fields.get("next"))).toEqual([returns]);
});

test("overloads pool their return types", () => {
  const source = "function f(a: 1): string; function f(a: 2, b: 2): number; function f(a, b?): unknown { return a; }";
  const { parameters, returns } = read(source).functions.get("f");
  expect(parameters.map(({ name }) => name)).toEqual(["a", "b"]);
  expect(optionsOf(returns)).toEqual([STRING, NUMBER]);
});

test.each([
  ["function f() { [1].map((x) => { return x; }); }", "undefined"],
  ["const f = () => console.log(1)", "undefined"],
  ["function f() { const seen = new Map(); return seen; }", "map"],
  ["function f(x) { return x.y; }", "unknown"],
  ["async function f() {}", "promise"],
])("infers what %s returns", (source, kind) => expect(read(source).functions.get("f").returns.kind).toBe(kind));

test("reads classes with what they inherit, and constants", () => {
  const { classes, constants } = read(`
    class Shape { constructor(readonly sides: number) { this.tags = new Set(); } get name(): string {} }
    export class Square extends Shape { grow(by = 1): this {} static unit(): Square {} }
    export const LIMIT = 3;`);
  const square = classes.get("Square");
  expect(square.parameters).toMatchObject([{ name: "sides" }]);
  expect(Object.fromEntries(square.fields)).toMatchObject({ sides: NUMBER, tags: { kind: "set" }, name: STRING });
  expect(square.methods.get("grow").returns).toEqual({ kind: "instance", name: "Square" });
  expect([...square.statics.methods.keys()]).toEqual(["unit"]);
  expect(constants).toEqual(new Map([["LIMIT", NUMBER]]));
});

test("a comment holds no words", () => {
  const { words } = read("// console\nthrow new TypeError()");
  expect([words.has("console"), words.has("TypeError")]).toEqual([false, true]);
});
