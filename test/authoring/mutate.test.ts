import { expect, test } from "vitest";
import { listed, tabWith, verify } from "./verify-support.ts";

const LEAP = `export function isLeap(year: number): boolean {
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
}`;
const TWO_YEARS = "- |\n  > isLeap(2023)\n  false\n  > isLeap(2024)\n  true";

const mutate = (solution: string, items: string, top = "", ...flags: string[]) =>
  verify({ "solution.ts": solution, "spec.yaml": tabWith(items, top) }, "--mutate", ...flags);
const casesOf = ({ survivors }): string[] => [...new Set<string>(survivors.map((survivor) => survivor.case))];

/** Pastes the suggested cases into the spec: the reference must pass them, and no survivor may be left. */
async function expectSuggestionsWork(solution: string, items: string, top = "") {
  const { mutation } = await mutate(solution, items, top);
  expect(mutation.survivors.length).toBeGreaterThan(0);
  expect(casesOf(mutation)).not.toContain(undefined);
  const again = await mutate(solution, [...casesOf(mutation), items].join("\n"), top);
  expect([again.ok, again.mutation.survivors]).toEqual([true, []]);
  return mutation;
}

test("two leap-year cases get a century year, and fail the gate", async () => {
  const { problems, mutation } = await mutate(LEAP, TWO_YEARS, "", "--seed", "random", "--min-strength", "0.9");
  expect(casesOf(mutation)).toContain("- |\n  > isLeap(100)\n  false");
  expect(mutation).toMatchObject({ caughtByProperties: 0, possiblyEquivalent: [] });
  expect(mutation.survivors[0]).toMatchObject({ file: "solution.ts", line: 2, mutated: "return year % 4 === 0;" });
  expect(listed(problems)).toEqual([expect.stringMatching(/strength is \d+%, and --min-strength asks for 90%/)]);
});

test("a property gets credit for what it adds, and its generator finds the rest", async () => {
  const property = '\nproperties:\n- { given: { n: "int(1, 3000)" }, call: fee(n), runs: 8 }';
  const mutation = await expectSuggestionsWork(
    "export const fee = (n: number): number => (n % 50 === 7 ? 0 : n * 2);",
    `- "> fee(7)\\n0"${property}`,
  );
  expect(mutation.caughtByProperties).toBeGreaterThan(0);
});

test("an equivalent mutant is not counted as caught, and one that hangs is", async () => {
  const solution = `export function larger(a: number, b: number): number { return a > b ? a : b; }
    export function steps(n: number): number { let count = 0; while (n !== 0) { n--; count++; } return count; }`;
  const cases = '- "> larger(1, 2)\\n2\\n> larger(2, 1)\\n2\\n> steps(3)\\n3"';
  const { ok, mutation } = await mutate(solution, cases, "", "--min-strength", "80");
  expect(mutation.possiblyEquivalent).toEqual([
    expect.objectContaining({ mutated: expect.stringContaining("a >= b") }),
  ]);
  expect([ok, mutation.caughtByCases]).toEqual([true, mutation.mutants - 1]);
});

test("Python notation gets Python cases", async () => {
  const solution =
    "export const hasLong = (words: string[], least = 3): boolean => words.some((word) => word.length >= least);";
  const mutation = await expectSuggestionsWork(solution, "- |\n  >>> has_long(['abcdef'])\n  True", "notation: python");
  expect(casesOf(mutation).join()).toMatch(/>>> has_?[lL]ong\(\[/);
});

test("a class gets a sequence of steps, also for a method that no case calls", async () => {
  const solution = `export class Tank {
    level = 0;
    fill(litres: number): void { this.level = Math.min(this.level + litres, 50); }
    isFull(): boolean { return this.level === 50; }
  }`;
  const mutation = await expectSuggestionsWork(
    solution,
    "- |\n  > const tank = new Tank()\n  > tank.fill(5)\n  > tank.level\n  5",
  );
  expect(casesOf(mutation).join()).toContain("tank.isFull()");
});

test("a program gets other input", async () => {
  const solution = 'const age = Number(prompt());\nconsole.log(age >= 18 ? "adult" : "minor");';
  const mutation = await expectSuggestionsWork(solution, '- { stdin: "40\\n", stdout: adult }');
  expect(casesOf(mutation)).toContain('- stdin: "18\\n"\n  stdout: "adult\\n"');
});

test("a gate is not passed by an exercise that cannot be measured", async () => {
  const { problems } = await verify({ "spec.yaml": tabWith(TWO_YEARS) }, "--min-strength", "50");
  expect(listed(problems)).toEqual(["spec.yaml its strength could not be measured"]);
});

test("an input that the generators cannot make is marked, and a sorted list stays sorted", async () => {
  const solution = `export const capped = (n: number): number => (n > 500 ? 500 : n);
    export const span = (sorted: number[]): number => (sorted.length < 2 ? 0 : sorted.at(-1)! - sorted[0]!);`;
  const items =
    '- "> capped(1)\\n1\\n> span([0, 4, 9])\\n9"\nproperties:\n- { given: { n: "int(0, 400)" }, call: capped(n) }';
  const { survivors } = (await mutate(solution, items)).mutation;
  const marks = (line: number) =>
    new Set(survivors.filter((each) => each.line === line).map((each) => each.beyondGenerators));
  expect([marks(1), marks(2)]).toEqual([new Set([true]), new Set([undefined])]);
  const lists = survivors.filter(({ line }) => line === 2).map(({ input }) => JSON.parse(input.slice(5, -1)));
  expect(lists).toEqual(lists.map((list) => [...new Set<number>(list)].sort((a, b) => a - b)));
});

test("a mutant that is slower, but within the limits, is not counted as caught", async () => {
  const solution = `const READY = true;
    export async function one() { if (!READY) await new Promise((resolve) => setTimeout(resolve, 600)); return 1; }`;
  const { mutation } = await mutate(solution, '- "> one()\\n1"', "limits: { time: 20s }");
  const uncaught = [...mutation.survivors, ...mutation.possiblyEquivalent];
  expect(uncaught.map(({ mutated }) => mutated)).toContain("const READY = false;");
});
