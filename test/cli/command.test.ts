import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { describe, expect, it, onTestFinished } from "vitest";
import { assay, bin, gradePath, setUp, start, stepsOf, until } from "../support/command.ts";
import { specOf } from "../support/specs.ts";
import { root, workspace } from "../support/workspace.ts";

const PROPERTY = "tabs:\n  - tab: main\n    properties:\n      - given: { n: 'int(0, 999)' }\n        call: f(n)\n";
const ASKS = "tabs:\n  - tab: main\n    cases:\n      - |\n        > f(1)\n        ?\n";
const IDENTITY = "export const f = (n: number) => n";

describe("bad input gets one message with its place, and exit code 2", () => {
  it.each([
    ["an empty spec", { "spec.yaml": "" }, /spec.yaml.*empty/],
    ["a spec without cases", { "spec.yaml": "tabs: []" }, /spec.yaml:1/],
    ["a broken spec", { "spec.yaml": "tabs:\n  - tab: a\n    cazes: []" }, /spec.yaml:3:5.*cazes/],
    ["no reference", { "spec.yaml": ASKS }, /spec.yaml:\d.*solution/],
    [
      "a syntax error in the reference",
      { "spec.yaml": ASKS, "solution.ts": "\nexport const f = ;" },
      /solution.ts:2:18/,
    ],
    [
      "a reference that throws while loading",
      { "spec.yaml": ASKS, "solution.ts": `${IDENTITY}\ntype A = 1\nthrow new Error("boom")` },
      /solution.ts:3:7.*boom/,
    ],
    [
      "a bug in the reference",
      { "spec.yaml": PROPERTY, "solution.ts": "export const f = (n: any) =>\n  n > 500 ? n.a.b : n" },
      /solution.ts:2:17.*TypeError[^]*f\(\d+\).*spec.yaml:4/,
    ],
    [
      "an unfinished reference",
      {
        "spec.yaml": `${PROPERTY}    cases: ["> f(1)\\n1"]`,
        "solution.ts": 'export function f() {\n  throw new Error("to do")\n}',
      },
      /solution.ts:2:9.*to do/,
    ],
    [
      "a reference that hangs",
      { "spec.yaml": ASKS, "solution.ts": "export function f() { for (;;); }" },
      /spec.yaml:5.*time limit/,
    ],
    ["a reference without the function", { "spec.yaml": ASKS, "solution.ts": "" }, /spec.yaml:5.*does not define f/],
    [
      "a result that is all private",
      {
        "spec.yaml": ASKS,
        "solution.ts":
          "class Box { #n = 1; plus(k: number) { return this.#n + k } }\nexport const f = () => [new Box()]",
      },
      /spec.yaml:5.*only private fields/,
    ],
    [
      "an unknown generator",
      { "spec.yaml": PROPERTY.replace("int(", "itn("), "solution.ts": IDENTITY },
      /spec.yaml:4.*itn is not defined[^]*int/,
    ],
    ["a law that throws", { "spec.yaml": `${PROPERTY}        expect: n.a.b` }, /spec.yaml:6.*the law failed/],
    [
      "a check that throws",
      {
        "spec.yaml": `${PROPERTY}        check: broken`,
        "solution.ts": IDENTITY,
        "support.ts": "export const broken = (n: any) =>\n  n.a.b",
      },
      /support.ts:2:7.*check failed/,
    ],
    [
      "a check that forgets to answer",
      { "spec.yaml": `${PROPERTY}        check: () => {}`, "solution.ts": IDENTITY },
      /spec.yaml:6.*must return/,
    ],
  ])("%s", async (_, exercise, message) => {
    const paths = setUp(exercise, { "code.js": "const f = (n) => n" });
    const { code, stdout, stderr } = await assay(["grade", paths.exercise, paths.submission]);
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  it.each([
    [["exercise", "absent.ts"], /absent.ts: no such file/],
    [["absent", "submission/a.js"], /absent: no such file/],
    [["exercise", "submission"], /any of a.js, b.js/],
    [["exercise"], /missing required argument/],
    [["exercise", "submission/a.js", "--seed", "x"], /whole number/],
    [["exercise", "submission/a.js", "--out", "report.pdf"], /extension/],
  ])("grade %j", async (args, message) => {
    const { folder } = setUp(
      { "spec.yaml": ASKS, "solution.ts": IDENTITY },
      { "a.js": "function f() {}", "b.js": "function f() {}" },
    );
    expect(await assay(["grade", ...args], { cwd: folder })).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });
});

describe("a report", () => {
  const NOISY = {
    "code.ts":
      "console.log(process.cwd(), __filename)\nconst n: string = 1\nexport const f = (n: number) => (n > 500 ? Math.random() : n)",
  };

  it("is the same twice, whether the cache is cold, warm, damaged, unwritable or off", async () => {
    const paths = setUp({ "spec.yaml": PROPERTY, "solution.ts": IDENTITY }, NOISY);
    const cache = workspace();
    const run = async (folder: string) =>
      (
        await assay(["grade", paths.exercise, paths.submission, "--format", "json", "--isolation", "node"], {
          env: { ASSAY_CACHE: folder },
        })
      ).stdout;
    const cold = await run(cache);
    expect(JSON.parse(cold).status).toBe("wrong");
    expect(readdirSync(cache).map((name) => name.split("-")[0])).toEqual(expect.arrayContaining(["answers", "plan"]));
    expect(await run(cache)).toBe(cold);
    for (const name of readdirSync(cache))
      writeFileSync(join(cache, name), readFileSync(join(cache, name)).fill("7", 100, 140));
    for (const folder of [cache, join(paths.submission, "not a folder"), "off"]) expect(await run(folder)).toBe(cold);
  });

  it("follows a change to the reference or the seed", async () => {
    const paths = setUp(
      { "spec.yaml": PROPERTY, "solution.ts": IDENTITY },
      { "code.js": "const f = (n) => (console.log(Math.random()), -1)" },
    );
    const step = async (...flags: string[]) => stepsOf(await gradePath(paths.exercise, paths.submission, flags))[0];
    expect((await step("--seed", "2")).messages).not.toEqual((await step()).messages);
    writeFileSync(join(paths.exercise, "solution.ts"), "export const f = () => -1");
    expect((await step()).status).toBe("correct");
  });

  it("goes to every --out, is valid against the schema, and has timings only on request", async () => {
    const paths = setUp({ "spec.yaml": PROPERTY, "solution.ts": IDENTITY }, NOISY);
    const { stdout } = await assay(
      ["grade", paths.exercise, paths.submission, "--timings", "--out", "new/r.json", "--out", "r.html"],
      { cwd: paths.folder },
    );
    expect(stdout).toMatch(/f\(501\)[^]*Score: 0\/1/);
    expect(stdout).not.toContain("\x1b");
    expect(readFileSync(join(paths.folder, "r.html"), "utf8")).toMatch(/^<!doctype html>/i);
    const report = JSON.parse(readFileSync(join(paths.folder, "new/r.json"), "utf8"));
    const validate = new Ajv().compile(JSON.parse(readFileSync(join(root, "schemas/report.schema.json"), "utf8")));
    expect(validate(report) || validate.errors).toBe(true);
    expect(report.timings).toBeDefined();
    expect((await gradePath(paths.exercise, paths.submission)).timings).toBeUndefined();
  });
});

it("--watch grades again when the submission is saved or replaced, and outlives a broken spec", async () => {
  const paths = setUp({ "spec.yaml": specOf({ main: ["> f()\n1"] }) }, { "code.ts": "export const f = () => 0" });
  const { child, output } = start(process.execPath, [bin, "grade", paths.exercise, paths.submission, "--watch"]);
  onTestFinished(() => void child.kill());
  const scores = () => output.stdout.match(/Score: \S+/g) ?? [];
  await until(() => scores().length === 1, "the first report");
  await until(() => /Score: 0\/1\s+code.ts:1: /.test(output.stdout), "the faulty line, after the verdict");
  mkdirSync(join(paths.folder, "swap"));
  writeFileSync(join(paths.folder, "swap/code.ts"), "export const f = () => 1");
  renameSync(join(paths.folder, "swap/code.ts"), paths.submission);
  await until(() => scores().at(-1) === "Score: 1/1", "the second report");
  writeFileSync(join(paths.exercise, "spec.yaml"), "tabz: []");
  await until(() => output.stderr.includes("tabz"), "the error");
  writeFileSync(join(paths.exercise, "spec.yaml"), specOf({ main: ["> f()\n2"] }));
  await until(() => scores().length === 3, "the third report");
  expect(scores()).toEqual(["Score: 0/1", "Score: 1/1", "Score: 0/1"]);
});
