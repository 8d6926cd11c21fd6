import { expect, it } from "vitest";
import { grade, stepsOf } from "../support/command.ts";
import { specOf } from "../support/specs.ts";

const PIPE = "const pipe = (steps, n) => steps.reduce((sum, step) => step(sum), n)";

it("labels an item by its name, and otherwise by its call", async () => {
  const tab = {
    cases: [
      "> const none = [];\n> pipe(none, 1)\n1",
      { name: { en: "no steps", nl: "geen stappen" }, transcript: "> pipe([], 2)\n2" },
      { stdin: "3\n", args: ["a b"], exit: 0 },
    ],
    properties: [
      { given: { n: "int(0, 9)" }, call: "pipe([], n)" },
      { name: "any start", given: { n: "int(0, 9)" }, call: "pipe([], -n)" },
    ],
  };
  const report = await grade({ "spec.yaml": specOf({ t: tab }), "solution.js": PIPE }, { "a.js": PIPE }, [
    "--lang",
    "nl",
  ]);
  expect(report.groups[0].groups.map((item) => item.description.description)).toEqual([
    "const none = []; pipe(none, 1)",
    "geen stappen",
    `node submission 'a b' < "3\\n"`,
    "pipe([], n)",
    "any start",
  ]);
});

it.each(['list(code("(n) => n + 1"), 1, 2)', 'fc.tuple(fc.constant(code("(n) => n + 1")))'])(
  "generates code inside a value: %s",
  async (steps) => {
    const exercise = {
      "spec.yaml": specOf({ t: { properties: [{ given: { steps }, call: "pipe(steps, 0)" }] } }),
      "solution.js": PIPE,
    };
    expect((await grade(exercise, { "a.js": PIPE })).status).toBe("correct");
    const [step] = stepsOf(await grade(exercise, { "a.js": "const pipe = (steps, n) => n" }));
    expect(step).toMatchObject({ status: "wrong", description: { description: "pipe([(n) => n + 1], 0)" } });
  },
);
