import { expect, test } from "vitest";
import { thirdPerson } from "../../judge/authoring/verify/third-person.ts";
import { feedback as english } from "../../judge/messages/en/feedback.ts";
import { assay } from "../support/command.ts";
import { workspace } from "../support/workspace.ts";
import { listed, tabWith, verify } from "./verify-support.ts";

const DOUBLE = "export const double = (n: number): number => 2 * n;\n";
const SOUND = { "spec.yaml": tabWith("- |\n  > double(2)\n  4"), "solution.ts": DOUBLE };

test("a course gets every problem of every exercise, with a place, a frame and a remedy", async () => {
  const cwd = workspace({
    "course/a/spec.yaml": `${SOUND["spec.yaml"]}titel: x\ntyps: off\n`,
    "course/week/b/spec.yaml": tabWith("- |\n  > double(2)\n  5\n  > double(3)\n  7"),
    "course/week/b/solution.ts": DOUBLE,
    "course/week/c/spec.yml": SOUND["spec.yaml"],
    "course/week/c/solution.ts": DOUBLE,
    "course/node_modules/d/spec.yaml": "broken",
  });
  const { code, stdout } = await assay(["verify", "course"], { cwd });
  expect(code).toBe(1);
  expect(stdout.match(/^\S+: error/gm)).toEqual(
    ["a/spec.yaml:7:1", "a/spec.yaml:8:1", "week/b/spec.yaml:5:5", "week/b/spec.yaml:7:5"].map(
      (place) => `course/${place}: error`,
    ),
  );
  expect(stdout).toContain("  7 |     > double(3)\n    |     ^\n  call      double(3)\n  expected  7\n  got       6\n");
  expect(stdout).toMatch(/Did you mean .?title/);
  expect(stdout).toContain("✓ course/week/c");
  expect(stdout).toContain("4 problems in 2 of 3 exercises.");
});

test.each([
  [["nowhere"], "no such file or folder"],
  [["."], "there is no exercise"],
  [[".", "--min-strength", "150"], "from 0 to 100"],
])("a wrong call is exit code 2: %s", async (args, message) => {
  const { code, stderr } = await assay(["verify", ...args], { cwd: workspace() });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("type errors, broken generators, crashes and broken laws do not hide each other", async () => {
  const { problems } = await verify({
    "solution.ts": `${DOUBLE}export const first = (list: string[]): number => list[0]!.trim();\n`,
    "spec.yaml": tabWith(`- "> first([])\\n?"
- "> double(1)\\n3"
properties:
- { given: { n: "itn(0, 99)" }, call: double(n) }
- { given: { n: "int(0, 999)" }, call: double(n), expect: n + 2 }`),
  });
  expect(listed(problems)).toEqual([
    expect.stringMatching(/^solution.ts:2 type error/),
    expect.stringMatching(/^solution.ts:2 the reference throws TypeError/),
    "spec.yaml:7 itn is not defined",
    "spec.yaml:5 the reference fails this case",
    "spec.yaml:8 the reference fails this law",
  ]);
});

test("a reference that differs between two runs is a problem, on every run", async () => {
  const files = { "solution.js": "const id = () => crypto.randomUUID();", "spec.yaml": tabWith("- |\n  > id()\n  ?") };
  for (const { problems } of [await verify(files), await verify(files)])
    expect(listed(problems)).toEqual(["spec.yaml:5 the reference does not give the same result twice"]);
});

test("results that hang on the date or on the random numbers are warned of", async () => {
  const { ok, warnings } = await verify({
    "solution.js": "const year = () => new Date().getFullYear();\nconst draw = () => Math.random();",
    "spec.yaml": tabWith("- |\n  > year()\n  ?\n  > draw()\n  ?"),
  });
  expect(ok).toBe(true);
  expect(listed(warnings)).toEqual([
    "spec.yaml:5 the reference gives another result on another day",
    "spec.yaml:7 the reference gives another result with other random numbers",
  ]);
});

test("the reference may use a third of each limit", async () => {
  const { problems } = await verify({
    "solution.js": `function burn(ms) {
      const { user, system } = process.cpuUsage();
      for (let now = process.cpuUsage(); now.user + now.system - user - system < ms * 1000; ) now = process.cpuUsage();
    }
    const say = (length) => console.log("x".repeat(length));
    const hold = (megabytes) => { const all = Buffer.alloc(megabytes << 20, 1); burn(150); return all.length; };`,
    "spec.yaml": tabWith(`- { transcript: "> burn(400)", limits: { time: 600ms } }
- "> say(30000)"
- { transcript: "> hold(200)", limits: { time: 10s } }
- "> burn(10)\\n> say(20000)"`),
  });
  expect(listed(problems)).toEqual(
    ["time", "output", "memory"].map((limit, index) =>
      expect.stringContaining(`spec.yaml:${4 + index} the reference needs more than a third of the ${limit} limit`),
    ),
  );
});

test("samples are held to the verdict in their folder's name", async () => {
  const { problems, counts } = await verify({
    ...SOUND,
    "samples/correct/plain.js": "const double = (n) => n + n;",
    "samples/correct/modules/main.js": "export { double } from './lib.js';",
    "samples/correct/modules/lib.js": "export const double = (n) => n + n;",
    "samples/correct/README.md": "No sample.",
    "samples/runtime_error/throws.js": "const double = () => null.x;",
    "samples/Compilation Error/open.js": "const double = (",
    "samples/wrong/square.js": "const double = (n) => n * n;",
    "samples/worng/one.js": "const double = () => 1;",
    "samples/loose.js": "",
  });
  expect(counts.samples).toBe(5);
  expect(listed(problems)).toEqual([
    "samples/loose.js this sample has no verdict",
    'samples/worng "worng" is not a verdict',
    'samples/wrong/square.js:1 this sample should get "wrong", but gets "correct"',
  ]);
  expect(problems[1].remedy).toBe("Rename the folder to wrong.");
});

test("an empty submission must earn nothing, and a missing reference is only noted", async () => {
  const { problems, notes } = await verify({ "spec.yaml": tabWith("- { stdin: x, exit: 0 }") });
  expect(listed(problems)).toEqual([expect.stringMatching(/^spec.yaml:4 an empty submission .* earns 1 of 1/)]);
  expect(listed(notes)).toEqual([expect.stringContaining("there is no reference")]);
});

test("weak generators and results without visible fields are warnings", async () => {
  const { ok, warnings } = await verify({
    "solution.js": `${DOUBLE.replace(/: number/g, "")}
      export function root(n) { if (n < 0) throw new RangeError("negative: " + n); return Math.sqrt(n); }
      const contents = new WeakMap();
      export class Box { constructor(n) { contents.set(this, n); } }`,
    "spec.yaml": tabWith(`- "> new Box(1)\\n?"
properties:
- { given: { n: "int(1000, 100000)" }, call: root(-n) }
- { given: { n: "int(1, 3)" }, call: double(n) }
- { given: { n: "int(1, 100000)" }, call: double(n) > 0 }
- { given: { n: "int(1, 100000)" }, call: double(n) > 0, expect: "true" }`),
  });
  expect(ok).toBe(true);
  expect(listed(warnings)).toEqual([
    expect.stringContaining("spec.yaml:4 the result holds a Box without visible fields"),
    expect.stringContaining('spec.yaml:6 an exception must say "negative: '),
    "spec.yaml:6 the reference throws RangeError for 100% of the inputs (100 of 100)",
    "spec.yaml:7 most inputs repeat: 100 runs have only 3 different inputs",
    "spec.yaml:8 the reference gives true for 100% of the inputs (100 of 100)",
  ]);
});

test("no feedback is passed on in the words for a student", () => {
  const texts = Object.values(english).map((words) =>
    String(typeof words === "function" ? words("a", "b", "c") : words),
  );
  expect(texts.map(thirdPerson).filter((text) => /\byou(rs?)?\b/i.test(text))).toEqual([]);
  expect(thirdPerson(english.missing("your"))).toBe("It does not define `your`.");
  expect(thirdPerson(english.hint("Check your loop."))).toBe("Hint: Check your loop.");
});

test.each([
  [{ "solution.ts": "export const twice = 2;" }, "It does not define `double`.", /Mend solution.ts/],
  [{ "solution.ts": "export const double = (n => n;" }, "solution.ts", /Mend the syntax/],
  [{ "solution.ts": `import "lodash";\n${DOUBLE}` }, "lodash", /Import only Node's own modules and/],
  [
    { "spec.yaml": tabWith('- "> double(2)\\n4"\nproperties:\n- { given: { n: "int(0, 9).x.y" }, call: double(n) }') },
    "this generator failed",
    /expression on line 6/,
  ],
])("a fault of the exercise's own code has a remedy: %#", async (files, text, remedy) => {
  const [problem] = (await verify({ ...SOUND, ...files })).problems;
  expect(JSON.stringify(problem)).toContain(text);
  expect(problem.remedy).toMatch(remedy);
});
