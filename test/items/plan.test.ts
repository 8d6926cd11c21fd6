import { join } from "node:path";
import { expect, test } from "vitest";
import { planExercise } from "../../judge/items/plan.ts";
import { readExercise } from "../../judge/spec/exercise.ts";
import { asCase, asProperty, asTranscript, inTab, messagesOf, planOf } from "../spec/plan-of.ts";
import { root, shippedExercises } from "../support/workspace.ts";

const caseOf = async (text: string) => (await planOf(asCase(text))).tabs[0]!.items[0]!;
const propertyOf = async (text: string) => (await planOf(asProperty(text))).tabs[0]!.items[0]!;

test("a bare spec gets the defaults, and its plan is plain JSON", async () => {
  const plan = await planOf(inTab('cases: ["> f()"]\nproperties: [{ call: f(1) }]'));
  const limits = { timeMs: 1000, memoryBytes: 256 * 2 ** 20, outputBytes: 65536 };
  const options = { limits, tolerance: 1e-9, anyOrder: false, pure: false };
  expect(plan).toMatchObject({ title: "demo", types: "warn", totalMs: 30_000 });
  expect(plan.tabs).toMatchObject([
    {
      name: "t",
      line: 2,
      points: 1,
      scoring: "all",
      hidden: false,
      items: [
        { kind: "case", options },
        { kind: "property", runs: 100 },
      ],
    },
  ]);
  expect(JSON.parse(JSON.stringify(plan))).toStrictEqual(plan);
});

test("the nearest option wins, limits merge by key, and equal options are one object", async () => {
  const own = "{ exit: 0, pure: false, tolerance: 0, limits: { time: 250ms } }";
  const tab = inTab(`limits: { output: 1.5KB }\nhint: { nl: Tel }\ncases: [${own}, ${own}, { exit: 0 }]`);
  const plan = await planOf(`pure: true\nlimits: { time: 2s, memory: 1GB, total: 2min }\n${tab}`);
  const [first, second, third] = plan.tabs[0]!.items.map(({ options }) => options);
  const limits = { timeMs: 2000, memoryBytes: 2 ** 30, outputBytes: 1536 };
  expect(plan.totalMs).toBe(120_000);
  expect(third).toEqual({ limits, hint: { nl: "Tel" }, pure: true, anyOrder: false, tolerance: 1e-9 });
  expect(first).toEqual({ ...third, pure: false, tolerance: 0, limits: { ...limits, timeMs: 250 } });
  expect(second).toBe(first);
});

test("text keeps what was typed", async () => {
  const planned = await caseOf(
    "stdin: 007\nargs: [1e3, true, ~]\nstdout: 4.50\nstderr:\nfiles: { __proto__: null, ./1.0: 0x1 }",
  );
  expect(planned).toMatchObject({ stdin: "007", args: ["1e3", "true", "~"] });
  expect(Object.entries(planned.files)).toEqual([
    ["__proto__", "null"],
    ["1.0", "0x1"],
  ]);
  expect(planned.steps).toEqual([{ line: 4, shown: "", expected: { stdout: "4.50", stderr: "" } }]);
});

test("a program asks the reference for each `?`", async () => {
  const { steps } = await caseOf('{ stdout: "?", stderr: "?", exit: "?", writes: { a: "?", b: text } }');
  expect(steps[0]!.ask).toEqual({ stdout: true, stderr: true, exit: true, files: ["a"] });
  expect(steps[0]!.expected).toEqual({ files: { b: "text" } });
});

test("only output from a block is loose about line ends", async () => {
  expect((await caseOf("stdout: |\n  ? ")).steps[0]!.expected).toEqual({ stdout: "?\n", looseLineEnds: true });
  expect((await caseOf('stdout: "a \\n"')).steps[0]!.expected).toEqual({ stdout: "a \n" });
});

test("written files are expected after the last step", async () => {
  const { steps } = await caseOf('transcript: "> f()\\n> f()"\nwrites: { a: b }');
  expect(steps.map(({ expected }) => expected)).toEqual([{}, { files: { a: "b" } }]);
});

test.each([
  ['transcript: "> f()\\n> f()"', [undefined, { result: true }]],
  ['transcript: "> f()\\n0\\n> f()"', [undefined, undefined]],
  ['transcript: "> f()\\nUncaught Error"', [undefined]],
  ["stdin: 3", [{ stdout: true }]],
])("a check has something to judge with %s", async (text, asks) => {
  const { steps, options } = await caseOf(`${text}\ncheck: "(a: number) => near(a); "`);
  expect(options.check).toEqual({ javascript: "(a) => near(a)", line: 5, uses: ["near"] });
  expect(steps.map(({ ask }) => ask)).toEqual(asks);
});

test("a property destructures tuples, and takes YAML's brackets as TypeScript", async () => {
  const property = await propertyOf(
    "given:\n  a, b: pair\n  [c, d]: pairAbove(a)\ncall: f(a, d)\nexpect: {a: [b, 'c']}",
  );
  expect(property).toMatchObject({
    given: [{ names: ["a", "b"] }, { names: ["c", "d"], arbitrary: { line: 6, uses: ["pairAbove", "a"] } }],
    call: { shown: "f(a, d)", code: { needs: ["f"], reads: ["a", "d"] } },
    law: { javascript: "{a: [b, 'c']}", uses: ["b"] },
  });
});

test("a property without a call runs a program", async () => {
  const property = await propertyOf(
    "stdin: text // any\nargs: ['-n', n]\nfiles: { in.txt: lines(3) }\nwrites: [./out.txt]",
  );
  expect(property.call).toBeUndefined();
  expect(property).toMatchObject({
    stdin: { javascript: "text" },
    args: { javascript: "['-n', n]" },
    files: { "in.txt": { javascript: "lines(3)" } },
    writes: ["out.txt"],
  });
});

test("trailing spaces, other indentation and anchors leave the plan as it is", async () => {
  const cases =
    "cases:\n  - |\n    > f([1,\n    2])\n    | a\n    |\n\n  - stdin: |\n      3\n\n    stdout: |\n      4";
  const clean = inTab(`${cases}\n  - { exit: 0, hint: a }\n  - { exit: 1, hint: a }`);
  const variants = [
    clean.replaceAll("\n", `${" ".repeat(14)}\t\n`),
    clean.replace(/^( *)(- )?/gm, (_, margin, dash) => margin + margin + (dash ? "-   " : "")),
    clean.replace("{ exit: 0", "&first { exit: 0").replace("exit: 1, hint: a", "<<: *first, exit: 1"),
  ];
  for (const variant of variants) expect(await planOf(variant)).toEqual(await planOf(clean));
});

test("a large spec keeps its line numbers", async () => {
  const plan = await planOf(inTab(`cases:\n${"  - |\n    > f(1)\n    2\n".repeat(5000)}`));
  expect(plan.tabs[0]!.items.at(-1)!.steps[0]!.line).toBe(3 + 3 * 5000 - 1);
});

test("a Python doctest becomes the same kind of steps", async () => {
  const doctest = ">>> points = {(0, 1)}\n>>> f(points,\n      True)\n{'a': (1, None)}\n>>> f(1)\n?";
  const { steps } = (await planOf(`notation: python\n${asTranscript(doctest)}`)).tabs[0]!.items[0]!;
  expect(steps).toMatchObject([
    { line: 6, code: { declares: ["points"] } },
    { line: 7, shown: "f(points, true)", expected: { value: { t: "dict", keys: ["a"] } } },
    { line: 10, ask: { result: true } },
  ]);
});

test("a mistake in a Python doctest is reported on its line", async () => {
  const spec = `notation: python\n${asTranscript(">>> f(1)\n2\n>>> f(1 2)")}`;
  expect(await messagesOf(spec)).toEqual([expect.stringMatching(/^8:9 /)]);
});

test.each(shippedExercises)("the shipped exercise %s has a plan", async (name) => {
  const plan = await planExercise(readExercise(join(root, "exercises", name)));
  expect(plan.tabs.flatMap(({ items }) => items)).not.toEqual([]);
});

test("the default total time grows with a very large number of steps", async () => {
  expect((await planOf(asTranscript(Array(16_000).fill("> f()").join("\n")))).totalMs).toBe(32_000);
});
