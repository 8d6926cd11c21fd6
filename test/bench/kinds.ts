import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const range = (count: number) => Array.from({ length: count }, (_, index) => index);

export const TYPES = `export type Tail<T extends unknown[]> = T extends [unknown, ...infer Rest] ? Rest : [];
export function first<T>(items: readonly T[]): T | undefined { return items[0]; }
`;

export const TESTS = `import { expect, test } from "vitest";
import { digit } from "./solution.ts";
${range(10)
  .map((n) => `test("${n}", () => expect(digit(${n})).toBe("${n}"));`)
  .join("\n")}
`;

export const RING = `export class Ring {
  private items: number[] = [];
  constructor(private size: number) {}
  put(item: number): void { if (this.items.length === this.size) throw new RangeError("full"); this.items.push(item); }
  take(): number | undefined { return this.items.shift(); }
  has(item: number): boolean { return this.items.includes(item); }
}
`;
const SEQUENCE = {
  given: { size: "int(1, 9)", n: "int(0, 9)" },
  start: "const ring = new Ring(size)",
  steps: ["ring.put(n)", "ring.take()", "ring.has(n)"],
};

/** An exercise with 100 sequences of 20 calls, one with 20 type cases, five of each of four forms, and one with 10 bugs, each of which one test catches. */
export function writeKinds(folder: string) {
  const typeCases = range(5).flatMap((n) => [
    { type: `Tail<[0, ${n}, { a: ${n} }]>`, is: `[${n}, { a: ${n} }]` },
    { typeOf: `first([{ k${n}: "a" }])`, is: "?" },
    { accepts: `const x${n}: number | undefined = first([${n}])` },
    { rejects: `first(${n})` },
  ]);
  const digit = (wrongAt: number) =>
    `export const digit = (n: number): string => (n === ${wrongAt} ? "" : String(n));\n`;
  const files = {
    "types/spec.yaml": JSON.stringify({ tabs: [{ tab: "types", typeCases }] }),
    "ring/spec.yaml": JSON.stringify({ tabs: [{ tab: "ring", sequences: [SEQUENCE] }] }),
    "ring/solution.ts": RING,
    "types/solution.ts": TYPES,
    "tests/spec.yaml": JSON.stringify({ tabs: [{ tab: "tests", studentTests: { bugs: "bugs" } }] }),
    "tests/solution.ts": digit(-1),
    ...Object.fromEntries(range(10).map((n) => [`tests/bugs/${n}.ts`, digit(n)])),
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return { ring: join(folder, "ring"), types: join(folder, "types"), tests: join(folder, "tests") };
}
