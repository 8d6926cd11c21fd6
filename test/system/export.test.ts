import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { under } from "../class/support.ts";
import { dodonaCommands, EXERCISE, SUBMISSIONS } from "../platforms/exercise.ts";
import { assay, start, type RunOptions } from "../support/command.ts";
import { BANNER, EVERYTHING, LATE_BANNER, PACKAGES } from "../support/surroundings.ts";
import { root, writeFiles } from "../support/workspace.ts";

const home = mkdtempSync(join(tmpdir(), "assay-export-"));
const course = join(home, "course");
const isRoot = process.getuid() === 0;
const find = (program: string) => execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();
const readJson = (...path: string[]) => JSON.parse(readFileSync(join(home, ...path), "utf8"));
let count = 0;

beforeAll(() => {
  chmodSync(home, 0o755);
  writeFiles(course, EXERCISE);
  // A PATH without bubblewrap, and with a Node that any user can run.
  mkdirSync(join(home, "bin"));
  cpSync(process.execPath, join(home, "bin/node"));
  for (const program of ["bash", "cat", "chmod", "dirname", "mkdir"])
    symlinkSync(find(program), join(home, "bin", program));
});
afterAll(() => rmSync(home, { recursive: true, force: true }));

async function exported(platform: string, exercise = "sum") {
  const { code, stdout, stderr } = await assay(["export", platform, join(course, exercise), join(home, platform)]);
  expect(code, stderr).toBe(0);
  return stdout;
}

/** Runs with no network, and with empty folders in place of the checkout and the course. */
function elsewhere(command: string[], { env, ...options }: RunOptions, emptied: string[] = []) {
  const masks = [root, course, ...emptied].flatMap((folder) => ["--tmpfs", folder]);
  const variables = Object.entries({ PATH: join(home, "bin"), HOME: "/nonexistent", ...env });
  const clean = [find("env"), "-i", ...variables.map((pair) => pair.join("="))];
  return start("bwrap", ["--dev-bind", "/", "/", "--unshare-net", ...masks, ...clean, ...command], options).done;
}

describe("dodona", () => {
  beforeAll(() => exported("dodona"));

  async function judged(source: string, settings = {}, evaluation = {}) {
    const mount = join(home, `mount-${++count}`);
    const [resources, workdir] = [join(mount, "resources"), join(mount, "workdir")];
    cpSync(join(home, "dodona/exercises/sum/evaluation"), resources, { recursive: true });
    cpSync(join(home, "dodona/exercises/sum/workdir"), workdir, { recursive: true });
    writeFiles(resources, evaluation);
    writeFiles(mount, { "submission/source": source });
    const input = JSON.stringify({
      ...readJson("dodona/judge/config.json"),
      ...readJson("dodona/exercises/sum/config.json").evaluation,
      programming_language: "typescript",
      natural_language: "en",
      source: join(mount, "submission/source"),
      judge: join(home, "dodona/judge"),
      resources,
      workdir,
      ...settings,
    });
    const user = isRoot ? [find("setpriv"), "--reuid=65534", "--regid=65534", "--clear-groups"] : [];
    const { code, stdout, stderr } = await elsewhere([...user, join(home, "dodona/judge/run")], {
      cwd: workdir,
      input,
    });
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    const commands = dodonaCommands(stdout);
    return { commands, stdout, status: commands.at(-1).status.enum };
  }

  test.each([
    ["correct", "correct"],
    ["wrong", "wrong"],
    ["endless", "time limit exceeded"],
  ])("a submission that is %s", async (kind, status) => {
    const { commands } = await judged(SUBMISSIONS[kind]);
    expect(commands.at(-1)).toMatchObject({ accepted: kind === "correct", status: { enum: status } });
    const rows = commands.filter(({ command }) => command === "annotate-code").map(({ row }) => row);
    expect(rows).toEqual({ correct: [], wrong: [2], endless: [0] }[kind]);
    const staffTab = commands.findIndex(({ permission }) => permission === "staff");
    expect(JSON.stringify(commands.slice(0, staffTab))).not.toContain("31337");
    expect(JSON.stringify(commands.slice(staffTab))).toContain("31337");
  });

  test("an exercise brings its packages, modules, clock and document, and students' tests their bugs", async () => {
    writeFiles(course, { ...PACKAGES, ...under("banner", EVERYTHING) });
    cpSync(join(root, "exercises/postage"), join(course, "postage"), { recursive: true });
    const statusOf = async (name: string, source: string) =>
      (await judged(source, { resources: join(home, "dodona/exercises", name, "evaluation") })).status;
    for (const name of ["banner", "postage"]) await exported("dodona", name);
    expect([await statusOf("banner", BANNER), await statusOf("banner", LATE_BANNER)]).toEqual(["correct", "wrong"]);
    expect(await statusOf("postage", readFileSync(join(course, "postage/solution.test.ts"), "utf8"))).toBe("correct");
  });

  test("honours both languages", async () => {
    const { status, stdout } = await judged(SUBMISSIONS.correct, {
      programming_language: "javascript",
      natural_language: "nl",
    });
    expect(status).toBe("compilation error");
    expect(stdout).toContain("Compilatiefout");
    expect((await judged("const sum = (a, b) => a + b;", { programming_language: null })).status).toBe("correct");
  });

  test("stops a submission at the container's limits, where those of the exercise are higher", async () => {
    const plan = readFileSync(join(home, "dodona/exercises/sum/evaluation/plan.json"), "utf8");
    const patient = { "plan.json": plan.replaceAll('"timeMs":300', '"timeMs":3600000') };
    expect((await judged(SUBMISSIONS.endless, { time_limit: 6 }, patient)).status).toBe("time limit exceeded");
    const hungry = "const sum = (a: number, b: number) => (a === 1 && b === 2 ? Buffer.alloc(150e6, a)[0]! : a) + b;";
    expect((await judged(hungry, { memory_limit: 450e6 }, patient)).status).toBe("memory limit exceeded");
    expect((await judged(hungry, {}, patient)).status).toBe("correct");
  });

  test.each([
    ["a broken reference", { "solution.ts": "export const sum = (" }, {}],
    ["support code that never ends", { "support.ts": "for (;;);" }, { time_limit: 2 }],
    ["a damaged plan", { "plan.json": "{" }, {}],
  ])("%s is an internal error, with details for staff only", async (_, evaluation, settings) => {
    const { commands, status } = await judged(SUBMISSIONS.correct, settings, evaluation);
    expect(status).toBe("internal error");
    expect(commands.at(-2).message.permission).toBe("staff");
  });

  test("a second exercise joins the first, and a new export keeps what Dodona added to config.json", async () => {
    const config = { ...readJson("dodona/exercises/sum/config.json"), internals: { token: "kept" } };
    const edited = { ...config, evaluation: { ...config.evaluation, time_limit: "n/a" } };
    writeFiles(home, { "dodona/exercises/sum/config.json": JSON.stringify(edited) });
    cpSync(join(course, "sum"), join(course, "other"), { recursive: true });
    await exported("dodona", "other");
    await exported("dodona");
    expect(readJson("dodona/exercises/sum/config.json")).toEqual(config);
    expect(readJson("dodona/exercises/other/config.json").description.names).toEqual({ en: "Sum", nl: "Som" });
  });
});

describe("gradescope", () => {
  const autograder = join(home, "autograder");
  beforeAll(async () => {
    expect(await exported("gradescope")).toContain("points to 3");
    // Python's zipfile drops the modes, so this shows that the scripts restore them.
    execFileSync("python3", [
      "-m",
      "zipfile",
      "-e",
      join(home, "gradescope/autograder.zip"),
      join(autograder, "source"),
    ]);
    cpSync(join(autograder, "source/run_autograder"), join(autograder, "run_autograder"));
    chmodSync(join(autograder, "run_autograder"), 0o755);
    expect((await elsewhere(["bash", "source/setup.sh"], { cwd: autograder })).code).toBe(0);
  });

  async function results(files: Record<string, string>, env = {}) {
    for (const folder of ["submission", "results"]) rmSync(join(autograder, folder), { recursive: true, force: true });
    writeFiles(join(autograder, "submission"), files);
    const { stderr } = await elsewhere(["./run_autograder"], { cwd: autograder, env });
    return { ...readJson("autograder/results/results.json"), stderr };
  }

  test.each([
    ["correct", 3, "3 of 3 passed"],
    ["wrong", 0, "Expected: 3"],
    ["endless", 0, "Time limit exceeded"],
  ])("a submission that is %s", async (kind, score, feedback) => {
    expect(await results({ "my work/Final (2).ts": SUBMISSIONS[kind], "README.md": "" })).toMatchObject({
      score,
      stderr: "",
      tests: [
        { name: "open", max_score: 2, visibility: "visible", output: expect.stringContaining(feedback) },
        { name: "exam", max_score: 1, visibility: "hidden" },
      ],
    });
  });

  test("setup.sh installs the archive that the checksums name when Node is too old", async () => {
    const mocks = join(home, "mocks");
    const scripts = {
      node: '[ "$1" = --version ] && echo v12.22.9',
      "apt-get": "true",
      curl: `for url; do :; done; file=${mocks}/\${url##*/}; case $url in *.txt) cat $file ;; *) cp $file . ;; esac`,
      "node-v22/bin/node": "echo v22.0.0",
    };
    for (const [name, script] of Object.entries(scripts)) {
      writeFiles(mocks, { [name]: `#!/bin/sh\n${script}\n` });
      chmodSync(join(mocks, name), 0o755);
    }
    const pack = "tar -czf node-v22-linux-x64.tar.gz node-v22 && sha256sum *.gz >SHASUMS256.txt";
    execFileSync("sh", ["-c", pack], { cwd: mocks });
    const env = { PATH: `/usr/local/bin:${mocks}:/usr/bin:/bin`, TMPDIR: mocks };
    const setUp = () => elsewhere(["bash", "source/setup.sh"], { cwd: autograder, env }, ["/usr/local"]);
    expect(await setUp()).toMatchObject({ code: 0, stdout: expect.stringContaining("v22.0.0") });
    writeFiles(mocks, { "node-v22-linux-x64.tar.gz": "damaged" });
    expect(await setUp()).toMatchObject({ code: 1, stdout: expect.stringContaining("FAILED") });
  });

  test("student code does not run as root", async () => {
    const source = "const sum = (a, b) => (process.getuid() === 0 ? NaN : a + b);";
    expect((await results({ "sum.js": source })).score).toBe(3);
  });

  test("two files that could be meant are for the student to sort out", async () => {
    const { score, output } = await results({ "a.ts": SUBMISSIONS.correct, "b.ts": SUBMISSIONS.wrong });
    expect(score).toBe(0);
    expect(output).toContain("a.ts, b.ts");
  });

  test("a fault still gives results", async () => {
    writeFiles(autograder, { "source/evaluation/plan.json": "{" });
    expect((await results({ "a.ts": SUBMISSIONS.correct })).output).toContain("not with your code");
    writeFiles(autograder, { "source/judge/dist/platform.cjs": "process.exit(1);" });
    expect((await results({ "a.ts": SUBMISSIONS.correct })).output).toContain("not with your code");
  });
});

describe("classroom50", () => {
  const bundle = join(home, "classroom50");
  const python = execFileSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).trim();

  beforeAll(async () => {
    expect(await exported("classroom50")).toContain("holds only what the student template has");
  });

  test("the bundle holds nothing secret, and fits in what the runner fetches", () => {
    expect(readFileSync(join(bundle, "plan.json"), "utf8")).not.toMatch(/SECRET|31337|exam"/);
    const packed = execFileSync("tar", ["-czC", dirname(bundle), "classroom50"], { maxBuffer: Infinity });
    expect(packed.length).toBeLessThan(10 * 1024 * 1024);
  });

  test.each([
    ["correct", 2, "5/5"],
    ["wrong", 0, "Expected: 3"],
    ["endless", 0, "Time limit exceeded"],
  ])("a submission that is %s", async (kind, score, feedback) => {
    const cwd = join(home, kind);
    writeFiles(cwd, { "exercises/sum/submission.ts": SUBMISSIONS[kind], "exercises/other/submission.ts": "" });
    const env = { CLASSROOM: "cs1", ASSIGNMENT: "sum", SUBMISSION_TAG: "submit/1", GITHUB_ACTIONS: "true" };
    const { code, stdout, stderr } = await elsewhere([python, join(bundle, "autograder.py")], { cwd, env });
    expect(code, stderr).toBe(0);
    expect(stdout).not.toMatch(/^\s*::error::injected|##\[/m);
    expect(readJson(kind, "result.json")).toMatchObject({
      classroom: "cs1",
      submission: "submit/1",
      score,
      "max-score": 2,
    });
    expect(readFileSync(join(cwd, "release-body.md"), "utf8")).toContain(feedback);
  });
});
