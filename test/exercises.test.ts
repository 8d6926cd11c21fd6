import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { plans } from "../exercises/counterfeit-coin/support.ts";
import { fc } from "../reference/index.ts";
import { loadPlan } from "../judge/grade/load.ts";
import { gradePath, messagesOf, stepsOf } from "./support/command.ts";
import { root, shippedExercises as exercises, workspace } from "./support/workspace.ts";

const path = (exercise: string, ...parts: string[]) => join(root, "exercises", exercise, ...parts);
const reference = (exercise: string) => readFileSync(path(exercise, "solution.ts"), "utf8");
const samples = (verdict: string) =>
  exercises.flatMap((exercise) => readdirSync(path(exercise, "samples", verdict)).map((file) => [exercise, file]));

const gradeText = (exercise: string, source: string) =>
  gradePath(path(exercise), join(workspace({ "answer.ts": source }), "answer.ts"));
const failedTabs = (report) => report.groups.filter((tab) => tab.badgeCount > 0).map((tab) => tab.description);

/** What each call in the fixed cases returned, as the report prints it. */
async function resultsOf(exercise: string) {
  const report = await gradePath(path(exercise), path(exercise, "solution.ts"));
  expect(report.accepted).toBe(true);
  const squeeze = (text = "") => text.replace(/\s|,(?=\s*\])|new Set|"/g, "");
  return stepsOf(report).map((step) => `${squeeze(step.description.description)} ${squeeze(step.tests[0]?.generated)}`);
}

describe("the examples of the statements pass", () => {
  test("counterfeit-coin", async () => {
    const pans = ["([A,B,C,D]),([E,F,G,H])", "([A,J,K,L]),([B,C,D,E])", "([C,F,I,L]),([A,D,G,J])"];
    const examples = [
      "omgekeerd(102) 201",
      "omgekeerd(200) 100",
      ...pans.map((both, index) => `weegschaal(${both},F) ${"102"[index]}`),
      ...pans.map((both, index) => `weegschaal(${both},F,true) ${"201"[index]}`),
      "plan.get(121) C",
      "plan.get(202) G",
      "plan.get(011) L",
      ...pans.map((both, index) => `weging[${index}] [${both}]`),
      "weegpatroon(plan,F) 102",
      "weegpatroon(plan,F,true) 201",
      "weegpatroon(plan,H,false) 100",
      "weegpatroon(plan,H,true) 200",
      "vervalsing(plan,102) [F,false]",
      "vervalsing(plan,200) [H,true]",
    ];
    const results = await resultsOf("counterfeit-coin");
    expect(examples.filter((example) => results.includes(example))).toHaveLength(20);
  });

  test("no-three-in-line", async () => {
    expect(await resultsOf("no-three-in-line")).toEqual(
      expect.arrayContaining([
        "zijn_collineair([1,2],[3,3],[7,5]) true",
        "zijn_collineair([1,2],[3,3],[9,4]) false",
        "collineaire_punten(10,[1,2],[3,3]) ([[1,2],[3,3],[5,4],[7,5],[9,6]])",
        "collineaire_punten(10,[2,2],[8,8]) ([[0,0],[1,1],[2,2],[3,3],[4,4],[5,5],[6,6],[7,7],[8,8],[9,9]])",
        "geen_drie_op_een_rij(punten) true",
        "niet_collineaire_punten(10,punten) ()",
        "niet_collineaire_punten(10,punten) ([[0,3],[0,5],[2,1],[3,0],[3,3],[4,0],[4,1],[5,9],[6,1],[6,5],[6,6],[9,4]])",
      ]),
    );
  });

  test("klaverjas-shuffles", async () => {
    expect(await resultsOf("klaverjas-shuffles")).toContain("countWinning(11,[3,2,3]) 86222");
  });
});

// That one is a solution for tests to run on, and holds none itself.
test.each(samples("correct").filter(([, file]) => file !== "another-solution.js"))(
  "%s: %s gets full marks",
  async (exercise, file) => {
    const report = await gradePath(path(exercise), path(exercise, "samples/correct", file));
    expect(failedTabs(report)).toEqual([]);
    expect(report.score.earned).toBe(report.score.possible);
  },
);

test.each([
  ["bank-account", "float-interest", ["addInterest"]],
  ["bank-account", "throws-strings", ["deposit", "withdraw"]],
  ["bank-account", "shared-balance", ["deposit", "withdraw"]],
  ["bank-account", "changes-before-validating", ["deposit", "withdraw"]],
  ["counterfeit-coin", "../runtime-error/async-labels", ["labels"]],
  ["counterfeit-coin", "cached-by-name", ["labels"]],
])("%s: %s fails %j", async (exercise, name, tabs) => {
  expect(failedTabs(await gradePath(path(exercise), path(exercise, `samples/wrong/${name}.ts`)))).toEqual(tabs);
});

test.each(samples("wrong").filter(([, file]) => file.startsWith("a-bug-in-each")))(
  "%s: %s passes every case, and fails a property or a sequence in every tab",
  async (exercise, file) => {
    const report = await gradePath(path(exercise), path(exercise, "samples/wrong", file));
    expect(report.status).toBe("wrong");
    const plan = await loadPlan(path(exercise));
    for (const [index, tab] of report.groups.entries()) {
      const items = (kind: string) => tab.groups.filter((_, at) => plan.tabs[index].items[at].kind === kind);
      expect(new Set(items("case").map((item) => item.accepted)), tab.description).toEqual(new Set([true]));
      const failed = [...items("property"), ...items("sequence")].find((item) => !item.accepted);
      expect(failed, tab.description).toBeDefined();
      const files = (failed.messages ?? []).filter((message) => message.format === "code");
      const counterexample = [...files, failed.groups[0].description].map((part) => part.description).join("");
      expect(counterexample.length, counterexample).toBeLessThan(90);
      expect(failed.groups.length).toBeLessThan(7);
    }
  },
);

describe("counterfeit-coin", () => {
  test.each([
    ["labels", "for (;;);"],
    ...["omgekeerd", "weegschaal", "weegplan", "weegpatroon", "vervalsing"].map((name) => [name, "throw 0;"]),
  ])("a broken %s costs only its own tab", async (name, body) => {
    const others = reference("counterfeit-coin").replace(`export function ${name}`, `function ${name}`);
    const report = await gradeText(
      "counterfeit-coin",
      `${others}function broken() {${body}} export {broken as ${name}}`,
    );
    expect(failedTabs(report)).toEqual([name]);
  });

  test.each([1, 2, 3])("the plans of seed %d are valid, and include the full ones", (seed) => {
    const generated = fc.sample(plans(), { seed, numRuns: 100 });
    for (const plan of generated) {
      const patterns = [...plan.keys()];
      const reverses = patterns.map((pattern) => Array.from(pattern, (digit) => "021"[digit]).join(""));
      expect(new Set([...patterns, ...reverses]).size).toBe(2 * new Set(plan.values()).size);
      for (const weighing of [...patterns[0]].keys()) {
        const [left, right] = ["1", "2"].map((pan) => patterns.filter((pattern) => pattern[weighing] === pan).length);
        expect(left).toBe(Math.max(1, right));
      }
    }
    expect(generated.map((plan) => plan.size)).toEqual(expect.arrayContaining([3, 4, 12, 39, 120]));
  });
});

describe("klaverjas-shuffles", () => {
  test("shuffling whole decks afresh runs out of time", async () => {
    const sample = path("klaverjas-shuffles", "samples/time-limit-exceeded/whole-decks.js");
    const report = await gradePath(path("klaverjas-shuffles"), sample);
    const steps = stepsOf(report.groups.find((tab) => tab.description === "countWinning"));
    expect(steps.find((step) => !step.accepted)).toMatchObject({
      description: { description: "countWinning(11, [3, 2, 3])" },
      status: "time limit exceeded",
    });
  });

  test("drawing every length equally often is no estimate", async () => {
    const evenly = "1 + Math.floor(Math.random() * max)";
    const source = reference("klaverjas-shuffles").replace("randomLength(max))", `${evenly})`);
    const report = await gradeText("klaverjas-shuffles", source);
    expect(failedTabs(report)).toEqual(["estimateFraction"]);
    expect(messagesOf(report)).toContain("The exact value is 0.01542");
  });
});
