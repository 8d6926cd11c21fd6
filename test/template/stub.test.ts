import { join } from "node:path";
import { expect, test } from "vitest";
import { gradePath } from "../support/command.ts";
import { templateOf } from "./course.ts";

const specOf = (...calls: string[]) =>
  `tabs:\n  - tab: all\n    cases:\n${calls.map((call) => `      - ${JSON.stringify(`> ${call}\n?`)}\n`).join("")}`;

test("a stub keeps the public signatures and their types, type-checks, and holds nothing else", async () => {
  const { files, folder, out } = await templateOf({
    "types.ts": `export interface Point { x: number; /* SECRET */ y: number }
      export interface SECRET_Unused { z: number }
      export function moved({ x = 777, y }: Point, by: Point = { x: 777, y: 0 }): Point { return { x: x + by.x, y }; }`,
    "solution.ts": `import type { Readable } from "node:stream";
      import type { Point as Place } from "./types.ts";
      export { moved } from "./types.ts";
      const SUITS = ["hearts", "spades"] as const;
      const SECRET_SCORES = { low: 777, high: 778 };
      type Suit = (typeof SUITS)[number];
      enum Mode { Fast, Slow = "slow" }
      export const ANSWER = 777;
      export const SECRET_UNTESTED = 777;
      export function score(suit: Suit, level: keyof typeof SECRET_SCORES, mode = Mode.Fast, from?: Readable) {
        return SECRET_SCORES[level] > 0 ? "SECRET".length : 0;
      }
      export function pick(a: string): string;
      export function pick(a: number): number;
      export function pick(a: unknown, n = 777, ...rest: Place[]): unknown { return a; }
      export const later = async <T,>(step = 777, value: T): Promise<T> => value;
      export function* count(to: number): Generator<number> { yield to; }
      abstract class Shape<T> {
        constructor(protected readonly size: T, readonly label: string) {}
        abstract area(): number;
      }
      export class Square extends Shape<number> implements Place {
        x = 777;
        y = 777;
        static made = 0;
        #SECRET = 777;
        private SECRET_cache = new Map<number, number>();
        _SECRET() {}
        static { Square.made = 777; }
        constructor(side: number) { super(side, "SECRET"); }
        override area(): number { return this.SECRET_step(); }
        private SECRET_step() { return 1; }
        get side(): number { return 1; }
        set side(to: number) {}
        onMove = (to: Place): void => {};
        *[Symbol.iterator](): Iterator<number> { yield 777; }
      }`,
    "spec.yaml": specOf(
      "ANSWER",
      'score("hearts", "low")',
      "pick(1)",
      "later(1, 2)",
      "[...count(2)]",
      "new Square(2).area()",
      "moved({ x: 1, y: 2 })",
    ),
  });
  const stub = files["exercises/sum/submission.ts"];
  expect(stub).not.toMatch(/SECRET|77[78]/);
  for (const part of [
    'type Suit = ("hearts" | "spades");',
    'level: ("low" | "high"), mode?: Mode, from?: Readable',
    "export const ANSWER: number",
    "export function pick(a: string): string;",
    "export async function later<T,>(step: number | undefined, value: T): Promise<T> {",
    "export function moved(argument1: Point, by?: Point): Point {",
    "export class Square extends Shape<number> implements Place {",
    "  set side(to: number) {",
  ])
    expect(stub).toContain(part);
  const report = await gradePath(join(folder, "course/sum"), join(out, "exercises/sum/submission.ts"));
  expect(report.annotations.filter(({ type }) => type === "warning")).toEqual([]);
  expect(report.groups[0]).toMatchObject({ passed: 0, total: 7 });
});

test("a JavaScript reference gives a JavaScript stub, with the types of its JSDoc", async () => {
  const { files } = await templateOf({
    "solution.js": `/**
       * SECRET
       * @param {number[]} numbers SECRET
       * @param {number} [start=777]
       * @returns {number} SECRET
       */
      function total(numbers, start = 777) { return numbers.reduce(SECRET, start); }
      function SECRET(a, b) { return a + b; }
      module.exports = { sum: total };`,
    "spec.yaml": specOf("sum([1], 1)"),
  });
  expect(files["exercises/sum/submission.js"]).toBe(`/**
 * @param {number[]} numbers
 * @param {number} [start]
 * @returns {number}
 */
export function sum(numbers, start) {
  throw new Error("not implemented");
}
`);
});
