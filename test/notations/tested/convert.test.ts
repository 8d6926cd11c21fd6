import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assay, gradePath, stepsOf } from "../../support/command.ts";
import { workspace, writeFiles } from "../../support/workspace.ts";
import { dodona, tab } from "./suites.ts";

async function convert(files) {
  const folder = workspace(files);
  const target = join(workspace(), "converted");
  const { code, stderr } = await assay(["new", target, "--from", folder]);
  expect(code, stderr).toBe(0);
  return { folder, target, notes: stderr, read: (name: string) => readFileSync(join(target, name), "utf8") };
}

const SUITE = `- tab: Tally
  contexts:
    - before: { javascript: 'const words = fs.readFileSync("words.txt", "utf8").split(" ")' }
      testcases:
        - statement: tally = Tally(words)
        - { expression: tally.counts(), return: { a: 2, b: 1 }, description: Any order }
        - { statement: tally.show(), stdout: "a\\nb" }
    - testcases:
        - expression: Tally([])
          exception: { message: no words, types: { javascript: RangeError } }
    - testcases:
        - expression: lucky()
          return: !oracle { oracle: specific_check, functions: { javascript: { file: odd.js } } }
- tab: Program
  testcases:
    - arguments: [save]
      stdout: { data: SAVED, config: { caseInsensitive: true } }
      output_files: [{ path: out.txt, content: !path out.txt }]
`;

const SOLUTION = `class Tally {
  constructor(words) { if (words.length === 0) throw new RangeError("no words"); this.words = words; }
  counts() { return new Map(this.words.map((word) => [word, this.words.filter((w) => w === word).length])); }
  show() { for (const word of new Set(this.words)) console.log(word); }
}
const lucky = () => 7;
if (process.argv[2]) { require("fs").writeFileSync("out.txt", "done\\n"); console.log("Saved"); }
`;

test("a Dodona folder becomes an exercise that gives the same verdicts", async () => {
  const { folder, target, read } = await convert(
    dodona(SUITE, {
      "evaluation/odd.js": "exports.evaluate = (actual) => ({ result: actual % 2 === 1 });",
      "evaluation/out.txt": "done\n",
      "workdir/words.txt": "a b a",
      "solution/oplossing.js": SOLUTION,
      "description/description.nl.md": "# Turven",
      "description/media/a.svg": "<svg/>",
    }),
  );
  expect(["solution.js", "files/words.txt", "description.nl.md", "media/a.svg"].map(read)).toEqual([
    SOLUTION,
    "a b a",
    "# Turven",
    "<svg/>",
  ]);
  expect(read("spec.yaml")).toMatch(
    /> tally\.counts\(\) \/\/ Any order\n +\{ a: 2, b: 1 \}\n +> tally\.show\(\)\n +\| a\n/,
  );
  expect(await assay(["verify", target])).toMatchObject({ code: 0 });

  const slips = [
    ["=== word", "!== word"],
    ["new Set(this.words)", "this.words"],
    ["RangeError", "Error"],
    ["7", "8"],
    ["Saved", "Safe"],
    ["done", "gone"],
  ];
  for (const [piece, slip] of [["", ""], ...slips]) {
    writeFiles(folder, { "answer.js": SOLUTION.replace(piece, slip) });
    const reports = await Promise.all(
      [folder, target].map((exercise) => gradePath(exercise, join(folder, "answer.js"))),
    );
    expect(
      reports.map(({ accepted }) => accepted),
      piece,
    ).toEqual([piece === "", piece === ""]);
  }
});

test("what a spec cannot say is a note with its line, and the rest still grades", async () => {
  const { folder, target, notes } = await convert({
    ...dodona(
      tab(
        "statement: warn(), stderr: careful",
        "statement: stop(), exit_code: 3",
        "expression: big(), return: 100000000000000000001",
        "statement: warn(), stderr: careful",
      ),
    ),
    "answer.js": 'const warn = () => console.error("careful"); const big = () => 10n ** 20n + 1n;',
  });
  expect(notes).toMatch(/tests\.yaml:3: what a call prints on stderr.*\n.*line 6/);
  expect(notes).toMatch(/tests\.yaml:4: this context is left out/);
  const report = await gradePath(target, join(folder, "answer.js"));
  expect(stepsOf(report).map(({ status }) => status)).toEqual(Array(3).fill("correct"));
});

test.each(["spec.yaml", "."])("%s is refused, as it holds no suite", async (source) => {
  const cwd = workspace({ "spec.yaml": "format: 1\ntabs: []" });
  const { code, stderr } = await assay(["new", "x", "--from", source], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining("this is not a TESTed suite")]);
});
