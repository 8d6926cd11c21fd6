import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { under } from "../class/support.ts";
import { inTab, messagesOf as problemsIn } from "../spec/plan-of.ts";
import { assay, grade, setUp, stepsOf } from "../support/command.ts";
import { specOf } from "../support/specs.ts";
import { writeFiles } from "../support/workspace.ts";
import { outcomes, templateOf } from "../template/course.ts";

const RING = `export class Ring {
  private items: number[] = [];
  constructor(private size: number) {}
  put(item: number): void {
    if (this.items.length >= this.size) throw new RangeError("full");
    this.items.push(item);
  }
  take(): number | undefined { return this.items.shift(); }
  has(item: number): boolean { return this.items.includes(item); }
}`;
const SEQUENCE = {
  given: { size: "int(1, 4)", n: "int(0, 9)" },
  start: "const ring = new Ring(size)",
  steps: ["ring.put(n)", "ring.take()", "ring.has(n)"],
};
const exerciseOf = (sequence: object = SEQUENCE, solution = RING) => ({
  "spec.yaml": specOf({ ring: { sequences: [sequence] } }, { limits: { time: "300ms" } }),
  "solution.ts": solution,
});
const callsOf = (report) => stepsOf(report).map((step) => step.description.description);
const LIFO = RING.replace("shift", "pop");

test("another right solution passes", async () => {
  const other = `class Ring { #all = []; #next = 0; constructor(size) { this.room = size; }
    put(n) { console.log("debug"); if (this.#all.length - this.#next === this.room) throw new RangeError("full"); this.#all.push(n); }
    take() { return this.#next < this.#all.length ? this.#all[this.#next++] : undefined; }
    has(n) { return this.#all.indexOf(n, this.#next) >= 0; } }`;
  expect((await grade(exerciseOf(), { "ring.js": other })).status).toBe("correct");
});

test.each([
  [
    "the wrong end",
    LIFO,
    [
      "const ring = new Ring(2)",
      expect.stringMatching(/^ring\.put\([01]\)$/),
      expect.stringMatching(/^ring\.put\([01]\)$/),
      "ring.take()",
    ],
  ],
  ["a missing exception", RING.replace(">=", ">"), ["const ring = new Ring(1)", "ring.put(0)", "ring.put(0)"]],
  [
    "a value that has to come twice",
    RING.replace("includes(item)", "indexOf(item) > 0"),
    ["const ring = new Ring(1)", "ring.put(0)", "ring.has(0)"],
  ],
  [
    "a loop without end",
    RING.replace("take(): number | undefined {", "take() { for (;;);"),
    expect.arrayContaining(["ring.take()"]),
  ],
])("%s is shown as a short transcript", async (_, code, calls) => {
  const report = await grade(exerciseOf(), { "ring.ts": code });
  expect(callsOf(report)).toEqual(calls);
  expect(stepsOf(report).findIndex(({ accepted }) => !accepted)).toBe(stepsOf(report).length - 1);
});

test("what a failed call leaves behind is checked, and the faulty line is found", async () => {
  const code = RING.replace('throw new RangeError("full");', '{ this.items.pop(); throw new RangeError("full"); }');
  const report = await grade(exerciseOf(), { "ring.ts": code });
  expect(stepsOf(report).map(({ tests }) => tests[0]?.expected)).toContain("Uncaught RangeError: full");
  expect([callsOf(report).length, report.annotations[0].row]).toEqual([4, 4]);
});

test("a function keeps the values of its own step, and values are written in wherever they stand", async () => {
  const solution = "export const later = (all: (() => unknown)[]) => all.map((each) => each());";
  const sequence = {
    given: { n: "int(-9, -1)" },
    start: "const all = []",
    steps: ["void all.push(() => ({ n, less: 1 - n }))", "later(all)"],
  };
  const report = await grade(exerciseOf(sequence, solution), {
    "a.js": "const later = (all) => all.map(() => all.at(-1)());",
  });
  expect(callsOf(report)).toHaveLength(4);
  expect(callsOf(report)[1]).toMatch(/^void all\.push\(\(\) => \(\{ n: (-\d), less: 1 - \(\1\) \}\)\)$/);
});

test("a class that is missing is said to be", async () => {
  expect(JSON.stringify(await grade(exerciseOf(), { "a.js": "" }))).toContain("does not define `Ring`");
});

test("a reference that stumbles is a fault of the exercise, with the calls that lead there", async () => {
  const { exercise, submission } = setUp(exerciseOf(SEQUENCE, RING.replace("shift()", "shift()!.valueOf()")), {
    "a.ts": RING,
  });
  const { code, stderr } = await assay(["grade", exercise, submission]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/solution\.ts:8:[^]*ring\.take\(\)/)]);
});

test.each([
  ["start: const p = new Point()\nsteps: [f(p, 1)]", /^5:17 this step is not valid TypeScript.*comma/],
  ["start: const p = new Point()\nsteps: [const q = p]", /^5:17 .*cannot declare q/],
  ["given: { n: int(1) }\nstart: const n = 1\nsteps: [f(n)]", /^5:16 n is drawn for each step/],
  ["start: f()\nsteps: []", /^5:16 this sequence has no steps/],
  ["steps: [f()]", /^4:9 .*"start"/],
])("a mistake in %j has its place", async (text, message) => {
  expect((await problemsIn(inTab(`sequences:\n  - ${text.replaceAll("\n", "\n    ")}`)))[0]).toMatch(message);
});

test("--mutate counts what a sequence catches, and suggests a case from a longer one", async () => {
  const solution = "export class Tally { private n = 0; add(): boolean { this.n += 1; return this.n > 2; } }";
  const { exercise } = setUp(
    exerciseOf({ start: "const t = new Tally()", steps: ["t.add()"], length: 2, runs: 2 }, solution),
    {},
  );
  const [{ mutation }] = JSON.parse(
    (await assay(["verify", exercise, "--mutate", "--format", "json"])).stdout,
  ).exercises;
  expect(mutation.caughtByProperties).toBeGreaterThan(0);
  expect(mutation.survivors.map((each) => each.case)).toContain(
    "- |\n  > const t = new Tally()\n  > t.add()\n  > t.add()\n  > t.add()\n  true",
  );
});

test("a class's shared mistake comes with a case to keep", async () => {
  const { folder, exercise } = setUp(exerciseOf(), {});
  writeFiles(folder, under("class", { "a.ts": LIFO, "b.ts": LIFO.replaceAll("items", "all"), "c.ts": RING }));
  await assay(["batch", exercise, join(folder, "class"), "--out", join(folder, "out")]);
  expect(readFileSync(join(folder, "out/index.html"), "utf8")).toMatch(
    /- \|\n {2}&gt; const ring = new Ring\(2\)[^]{0,200}&gt; ring\.take\(\)\n {2}[01]/,
  );
});

test("the starter repository has transcripts that catch a bug", async () => {
  const { out } = await templateOf(exerciseOf());
  const passes = async (code: string) => {
    writeFiles(out, { "exercises/sum/submission.ts": code });
    return new Set(Object.values(await outcomes(out)).map((outcome) => outcome === "passed"));
  };
  expect([await passes(RING), (await passes(LIFO)).has(false)]).toEqual([new Set([true]), true]);
});
