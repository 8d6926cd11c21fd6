import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { start, until } from "../support/command.ts";
import { codeBlocks } from "../support/docs.ts";
import { serve } from "../support/site.ts";
import { root, shippedExercises as exercises, writeFiles } from "../support/workspace.ts";
import { treeOf } from "../template/course.ts";

const home = mkdtempSync(join(tmpdir(), "assay-package-"));
const [clone, template] = [join(home, "clone"), join(home, "template")];
const env = { NO_COLOR: "1", npm_config_prefer_offline: "true", npm_config_audit: "false" };
let packed: string;

const run = (cwd: string, program: string, ...args: string[]) => start(program, args, { cwd, env }).done;

async function succeed(cwd: string, program: string, ...args: string[]) {
  const { code, stdout, stderr } = await run(cwd, program, ...args);
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

const megabytesIn = async (cwd: string) => parseInt(await succeed(cwd, "du", "-sm", "--apparent-size", "node_modules"));

async function install(name: string, specifier: string) {
  writeFiles(join(home, name), { "package.json": '{ "type": "module" }' });
  await succeed(join(home, name), "npm", "install", specifier);
}

// Packing builds, so it happens in a fresh clone of the working tree and leaves this checkout's dist/ alone.
beforeAll(async () => {
  const listing = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: root });
  for (const path of listing.toString().split("\0"))
    if (path && existsSync(join(root, path))) cpSync(join(root, path), join(clone, path));
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "Test"]])
    await succeed(clone, "git", ...args);
  const fromPack = async () => {
    await succeed(clone, "npm", "ci");
    await succeed(clone, "node", "bin/assay.cjs", "--version");
    await succeed(clone, "npm", "pack");
    packed = join(
      clone,
      readdirSync(clone).find((name) => name.endsWith(".tgz")),
    );
    await install("packed", packed);
  };
  await Promise.all([fromPack(), install("git", `git+file://${clone}`)]);
}, 600_000);
afterAll(() => rmSync(home, { recursive: true, force: true }));

describe.each(["packed", "git"])("the package, installed from %s", (way) => {
  const cwd = join(home, way);
  const assay = (...args: string[]) => run(cwd, "npx", "--no-install", "assay", ...args);

  test("starts an exercise and grades it", async () => {
    expect((await assay("new", "first")).code).toBe(0);
    expect((await assay("grade", "first", "first/solution.ts")).code).toBe(0);
    writeFiles(cwd, { "empty.ts": "" });
    expect((await assay("grade", "first", "empty.ts")).code).toBe(1);
  });

  test("serves a course, with all that its pages load", async () => {
    const site = await serve(join(root, "exercises"), [], { cwd, command: join(cwd, "node_modules/.bin/assay") });
    const assets = (await site.trial.text("/exercises/median")).match(/(?<=(src|href)=")\/assets\/[^"]+/g);
    expect(assets.length).toBeGreaterThan(1);
    for (const path of assets) expect([path, (await site.trial.call(path)).status]).toEqual([path, 200]);
    const solution = join(root, "exercises/median/solution.ts");
    expect((await assay("submit", "median", solution, "--to", site.trialLink)).code).toBe(0);
  });

  test("the example of docs/api.md and the library run, and check in a strict project", async () => {
    const [{ code }] = codeBlocks("docs/api.md").filter(({ language }) => language === "ts");
    const compilerOptions = {
      strict: true,
      module: "nodenext",
      target: "es2022",
      types: ["node"],
      skipLibCheck: false,
    };
    writeFiles(cwd, {
      "tsconfig.json": JSON.stringify({ compilerOptions, files: ["main.ts", "library.ts"] }),
      "main.ts": code,
      "library.ts": `import { grade } from "assay-judge";
        import { fc, int } from "assay-judge/reference";
        const drawn: number[] = fc.sample(int(7, 7), 2);
        console.log(drawn.join());
        // @ts-expect-error
        export const wrongBound = () => int("1", 2);
        // @ts-expect-error
        export const wrongField = async () => (await grade("a", "b")).points;`,
    });
    await succeed(cwd, "npx", "--no-install", "tsc");
    expect(await succeed(cwd, "node", "library.js")).toBe("7,7\n");
    expect(await succeed(cwd, "node", "main.js")).toMatch(/^correct: (\d+) of \1\n/);
  });

  test("takes under 120 MB", async () => {
    expect(await megabytesIn(cwd)).toBeLessThan(120);
  });

  test("holds the licences of what it bundles, and no shipped reference", () => {
    const files = treeOf(join(cwd, "node_modules/assay-judge"));
    expect(files["dist/THIRD-PARTY-NOTICES.txt"]).toMatch(/^commander \d[^]*Permission is hereby granted/m);
    expect(
      Object.keys(files).filter((path) => !/^(bin|dist|schemas)\/|^(LICENSE|README.md|package.json)$/.test(path)),
    ).toEqual([]);
    expect(Object.values(files).join()).not.toMatch(/function (weegplan|acePositions|niet_collineaire_punten)\b/);
  });
});

describe("the student template", () => {
  async function testsOf(cwd: string) {
    const { code } = await run(cwd, "npm", "test", "--", "--reporter=json", "--outputFile=reports/tests.json");
    const report = JSON.parse(readFileSync(join(cwd, "reports/tests.json"), "utf8"));
    const testResults = report.testResults.filter(({ name }) => !name.endsWith("submission.test.ts"));
    const tests = testResults.flatMap(({ name, assertionResults }) =>
      assertionResults.map((each) => ({ ...each, name })),
    );
    return {
      code,
      files: testResults.length,
      tests: tests.filter(({ title }) => !title.startsWith("Only the full judge")),
      all: tests,
    };
  }

  const solve = (name: string) =>
    cpSync(join(root, "exercises", name, "solution.ts"), join(template, "exercises", name, "submission.ts"));

  beforeAll(async () => {
    cpSync(join(clone, "student-template"), template, { recursive: true });
    await succeed(template, "npm", "install", "--save-dev", packed);
  });

  test("its workflow passes actionlint, and its stubs type-check", async () => {
    await succeed(template, "actionlint", ".github/workflows/tests.yml");
    await succeed(template, "npx", "--no-install", "tsc");
  });

  test("every stub fails, with feedback", async () => {
    const { code, files, tests } = await testsOf(template);
    expect({ code, files }).toEqual({ code: 1, files: exercises.length });
    // A stub keeps a rule that forbids something, and has its signatures.
    const hasStatic = ({ name }) => /merge-sort|typed-lookup/.test(name);
    expect(
      new Set(tests.filter((each) => hasStatic(each) && each.status === "failed").map(({ name }) => name)).size,
    ).toBe(2);
    for (const { status, failureMessages } of tests.filter((each) => !hasStatic(each)))
      expect([status, ...failureMessages]).toEqual(["failed", expect.stringMatching(/not implemented|Expected: /)]);
    const ci = await run(template, "npm", "run", "grade", "--", "median", "--format", "github", "--junit", "reports");
    expect(ci.code).toBe(1);
    expect(ci.stdout).toContain("::error file=exercises/median/submission.ts,line=2");
    expect(readFileSync(join(template, "reports/median.xml"), "utf8")).toContain("not implemented");
  });

  test("npm test ends on one failure, of the exercise that was begun", async () => {
    const file = join(template, "exercises/no-three-in-line/submission.js");
    writeFileSync(file, "function zijn_collineair(a, b, c) {\n  if (a) {\n    return true;\n}\n");
    const { code, stdout, stderr } = await run(template, "npm", "test");
    rmSync(file);
    expect(code).toBe(1);
    expect((stdout + stderr).split("\n").length).toBeLessThan(40);
    expect(stdout).toMatch(
      /no-three-in-line +0 of \d+ passed, \d+ skipped[^]*submission.js:2:10: error: This `\{` is never closed/,
    );
  });

  test("in watch mode, a save reruns its exercise", async () => {
    const { child, output, done } = start("node", ["node_modules/vitest/vitest.mjs", "watch", "median"], {
      cwd: template,
      env,
    });
    try {
      await until(() => output.stdout.includes("One failure follows"), "the first run");
      solve("median");
      await until(() => output.stdout.includes("✓ median"), "the second run");
    } finally {
      child.kill();
      await done;
    }
  });

  test("solutions pass, and what needs a check stays skipped", async () => {
    exercises.forEach(solve);
    const { code, tests, all } = await testsOf(template);
    expect(code).toBe(0);
    expect(new Set(tests.map(({ status }) => status))).toEqual(new Set(["passed"]));
    expect(new Set(all.filter((each) => !tests.includes(each)).map(({ status }) => status))).toEqual(
      new Set(["skipped"]),
    );
    await succeed(template, "npm", "run", "grade", "--", "bank-account");
  });

  test("by default it carries its judge, and works with a plain install after a move", async () => {
    const args = ["template", join(root, "exercises"), "written"];
    await succeed(join(home, "packed"), "npx", "--no-install", "assay", ...args);
    const moved = join(home, "moved");
    cpSync(join(home, "packed/written"), moved, { recursive: true });
    await succeed(moved, "npm", "install");
    cpSync(join(root, "exercises/bank-account/solution.ts"), join(moved, "exercises/bank-account/submission.ts"));
    expect(await succeed(moved, "npm", "test", "--", "bank-account")).toMatch(/✓ bank-account +(\d+) of \1 passed/);
    expect(await megabytesIn(moved)).toBeLessThan(120);
    const { code, stderr } = await run(moved, "npx", "--no-install", "assay", "serve", ".");
    expect([code, stderr]).toEqual([2, expect.stringContaining("has no course site")]);
    expect(readFileSync(join(moved, "package-lock.json"), "utf8")).not.toMatch(/"resolved": "http/);
  });
});
