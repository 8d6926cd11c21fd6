import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, onTestFinished } from "vitest";
import { findBubblewrap } from "../../judge/run/sandbox/bubblewrap.ts";
import { DOUBLE, finishedResults, readGrades, RIGHT, under, WRONG } from "../class/support.ts";
import { assay, bin, setUp, start, until, type RunOptions } from "../support/command.ts";
import { specOf } from "../support/specs.ts";
import { workspace } from "../support/workspace.ts";

const BURN =
  "const burn = (ms) => { for (const start = process.cpuUsage(); process.cpuUsage(start).user + process.cpuUsage(start).system < ms * 1000; ); return 1; };";
const NAP = "const nap = (ms) => new Promise((resolve) => setTimeout(resolve, ms, 1));";

function background(args: string[], options?: RunOptions) {
  const running = start(process.execPath, [bin, ...args], options);
  onTestFinished(() => void running.child.kill("SIGKILL"));
  return running;
}

function read(path: string) {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

const below = (pid) =>
  read(`/proc/${pid}/task/${pid}/children`)
    .split(" ")
    .filter(Boolean)
    .flatMap((id) => [Number(id), ...below(id)]);

/** The child of this judge that has been running a submission for a while. */
async function busyChildOf(judge: number, except: number[] = []) {
  const isBusy = (pid) =>
    read(`/proc/${pid}/cmdline`).includes("boot.cjs") && Number.parseInt(read(`/proc/${pid}/schedstat`)) > 3e8;
  let found;
  await until(() => (found = below(judge).find((pid) => !except.includes(pid) && isBusy(pid))), "a busy child");
  return found;
}

it.each([
  ["burn(1600)", 3000, "longer than the limit of 1 s"],
  ["burn(400), nap(3500)", 5000, "still waiting after 3 s"],
  ["burn(600)", 4000, "Score: 1/1"],
])("holds %s to its limits, and to no more, while the judge stands still", async (call, pauseMs, said) => {
  const paths = setUp(
    { "spec.yaml": specOf({ main: [`> ${call}\n1`] }, { limits: { total: call === "burn(600)" ? "2s" : "30s" } }) },
    { "code.js": BURN + NAP },
  );
  const { child, done } = background(["grade", paths.exercise, paths.submission]);
  await busyChildOf(child.pid);
  child.kill("SIGSTOP");
  await sleep(pauseMs);
  child.kill("SIGCONT");
  expect((await done).stdout).toContain(said);
});

it.each(["burn(900)", "burn(400), nap(1500)"])("does not hold a pause of the whole run against %s", async (call) => {
  const paths = setUp(
    { "spec.yaml": specOf({ main: [`> ${call}\n1`] }, { limits: { total: "3s" } }) },
    { "code.js": BURN + NAP },
  );
  const { child, done } = background(["grade", paths.exercise, paths.submission]);
  const run = [await busyChildOf(child.pid), child.pid];
  for (const pid of run) process.kill(pid, "SIGSTOP");
  await sleep(3500);
  for (const pid of run) process.kill(pid, "SIGCONT");
  expect((await done).stdout).toContain("Score: 1/1");
});

it("counts a sleep towards the total while a classmate keeps the judge busy", async () => {
  const cases = Array.from({ length: 6 }, (_, n) => `> await f(${n})\n1`);
  const cwd = workspace({
    "x/spec.yaml": specOf({ main: cases }, { reveal: "call", limits: { total: "2s" } }),
    "in/large.js": 'const f = () => "x".repeat(15e6);',
    "in/sleepy.js": `${NAP} const f = () => nap(500);`,
  });
  await assay(["batch", "x", "in", "--out", "out", "--jobs", "2"], { cwd });
  expect(read(join(cwd, "out/reports/sleepy.json"))).toContain("total time of 2 s");
});

it("gives one verdict for memory that is claimed and never touched", async () => {
  const code = `${BURN} function f() { burn(80); const room = new Float64Array(25e6); burn(80); return room[5] + 1; }`;
  const cwd = workspace({
    "x/spec.yaml": specOf({ main: ["> f()\n1"] }, { limits: { memory: "64MB" } }),
    ...Object.fromEntries([1, 2, 3, 4].map((n) => [`in/s${n}.js`, `${code} // ${n}`])),
  });
  expect((await assay(["batch", "x", "in", "--out", "out"], { cwd })).stdout).toContain("4 students: 4 correct");
});

it("counts what a submission's replies cost the judge towards its total", async () => {
  const cases = Array.from({ length: 300 }, (_, n) => `> f(${n})\n[]`);
  const code =
    'function f() { let deep = "x".repeat(15e6); for (let n = 0; n < 490; n++) deep = [deep]; return deep; }';
  const paths = setUp({ "spec.yaml": specOf({ main: cases }, { limits: { total: "1s" } }) }, { "code.js": code });
  expect((await assay(["grade", paths.exercise, paths.submission])).stdout).toContain("total time of 1 s");
});

describe.each(["os", "node"])("under %s isolation", (level) => {
  const course = () => workspace({ "x/spec.yaml": specOf({ main: ["> burn(800)\n1"] }), "in/a.js": BURN });
  const args = ["batch", "x", "in", "--out", "out", "--isolation", level];

  it("tries again after a kill from outside", async () => {
    const { child, done } = background(args, { cwd: course() });
    process.kill(await busyChildOf(child.pid), "SIGKILL");
    expect((await done).stdout).toContain("1 student: 1 correct");
  });

  it("calls a second kill a fault of the judge, and does not keep it", async () => {
    const cwd = course();
    const { child, done } = background(args, { cwd });
    const first = await busyChildOf(child.pid);
    process.kill(first, "SIGKILL");
    process.kill(await busyChildOf(child.pid, [first]), "SIGKILL");
    expect(await done).toMatchObject({ code: 3, stdout: expect.stringContaining("ended from outside, by SIGKILL") });
    expect(finishedResults(join(cwd, "out"))).toEqual([]);
    expect((await assay(args, { cwd })).stdout).toContain("1 student: 1 correct");
  });

  it.each(['process.kill(process.pid, "SIGKILL")', "process.reallyExit(137)"])(
    "still blames %s on the submission",
    async (code) => {
      const cwd = workspace({ ...under("x", DOUBLE), "in/a.js": `function double() { ${code} }` });
      expect((await assay(args, { cwd })).code).toBe(0);
      expect(readGrades(join(cwd, "out"))[0].score).toBe("0");
    },
  );
});

/** Runs a shell command in which the folder `small` is a disk of 64 KB. */
function withSmallDisk(cwd: string, script: string) {
  const disk = ["--dev-bind", "/", "/", "--size", "65536", "--tmpfs", join(cwd, "small")];
  return start("bwrap", [...disk, "sh", "-c", script], { cwd, env: { NODE: process.execPath, ASSAY: bin } }).done;
}

it("never grades on a full temporary folder", async () => {
  const cwd = workspace({
    "x/spec.yaml": specOf({ main: [{ stdin: "a".repeat(200_000), stdout: "200000" }] }),
    "in/a.js": 'try { console.log(require("fs").readFileSync(0).length); } catch {}',
  });
  const { code, stdout } = await withSmallDisk(
    cwd,
    'TMPDIR=$PWD/small "$NODE" "$ASSAY" batch x in --out out --isolation node',
  );
  expect([code, finishedResults(join(cwd, "out"))]).toEqual([3, []]);
  expect(stdout).toMatch(/temporary folder .*small cannot be used: the disk is full/);
});

it("keeps no answer that the reference gave on a full temporary folder", async () => {
  const cwd = workspace({
    "x/spec.yaml": specOf({ main: ["> save()\n?"] }),
    "x/solution.js":
      'function save() { try { require("fs").writeFileSync("a", "a".repeat(1e6)); return true; } catch { return false; } }',
  });
  const args = "grade x x/solution.js --isolation node";
  const full = await withSmallDisk(cwd, `ASSAY_CACHE=$PWD/cache TMPDIR=$PWD/small "$NODE" "$ASSAY" ${args}`);
  expect(full).toMatchObject({ code: 3, stderr: expect.stringContaining("the disk is full") });
  expect((await assay(args.split(" "), { cwd, env: { ASSAY_CACHE: join(cwd, "cache") } })).code).toBe(0);
});

it.each(["small/report.json", "/dev/full"])("says so when a report does not fit in %s", async (target) => {
  const cwd = workspace({ "x/spec.yaml": specOf({ main: Array(400).fill("> double(2)\n4") }), "a.js": RIGHT });
  const { code, stderr } = await withSmallDisk(cwd, `"$NODE" "$ASSAY" grade x a.js --format json > ${target}`);
  expect([code, stderr]).toEqual([2, "error: standard output: the disk is full\n"]);
});

it("names too few descriptors as the cause, and does not weaken the isolation for them", async () => {
  const cwd = workspace({ ...under("x", DOUBLE), "a.ts": RIGHT });
  const outcomes = new Set();
  for (let limit = 22; limit <= 50; limit += 2) {
    const script = `ulimit -n ${limit}; exec "$0" "$1" grade x a.ts`;
    const { code, stdout, stderr } = await start("sh", ["-c", script, process.execPath, bin], { cwd }).done;
    expect(code === 0 ? stdout : stderr).toMatch(code === 0 ? /isolation os/ : /too many files are open/);
    outcomes.add(code === 0);
  }
  expect(outcomes.size).toBe(2);
});

describe("with a bubblewrap that fails", () => {
  /** `when` is a shell test on `$n`, the number of the start. */
  function classWith(when: string) {
    const students = Array.from({ length: 8 }, (_, n) => [`in/s${n}.js`, `${RIGHT} // ${n}`]);
    const cwd = workspace({ ...under("x", DOUBLE), ...Object.fromEntries(students), "bin/bwrap": "" });
    const script = `#!/bin/sh\nn=1; until /bin/mkdir "${cwd}/start$n" 2>/dev/null; do n=$((n + 1)); done
      if ${when}; then echo "bwrap: setting up uid map: Permission denied" >&2; exit 1; fi\nexec ${findBubblewrap()} "$@"`;
    writeFileSync(join(cwd, "bin/bwrap"), script);
    chmodSync(join(cwd, "bin/bwrap"), 0o755);
    return { cwd, env: { PATH: `${join(cwd, "bin")}:${process.env.PATH}` } };
  }
  const args = ["batch", "x", "in", "--out", "out", "--jobs", "2"];
  const levelsIn = (cwd) => {
    const folder = join(cwd, "out/reports");
    return readdirSync(folder)
      .filter((name) => name.endsWith(".json"))
      .map((name) => JSON.parse(read(join(folder, name))).isolation);
  };

  it("now and then, the whole class keeps the strong level", async () => {
    const options = classWith("[ $n = 1 ] || [ $n = 5 ]");
    expect(await assay(args, options)).toMatchObject({ code: 0, stderr: "" });
    expect(levelsIn(options.cwd)).toEqual(Array(8).fill("os"));
  });

  it("always, the terminal and the class page give the remedy, and a later run grades again", async () => {
    const options = classWith("true");
    const { stderr } = await assay(args, options);
    for (const text of [stderr, read(join(options.cwd, "out/index.html"))])
      expect(text).toMatch(/weaker .*Permission denied[^]*AppArmor.*apparmor_restrict_unprivileged_userns/);
    expect(levelsIn(options.cwd)).toEqual(Array(8).fill("node"));
    expect((await assay(args, { cwd: options.cwd })).stdout).toContain("8 submissions graded");
  });
});

it("grades again under another version of Node", async () => {
  const cwd = workspace({
    ...under("x", DOUBLE),
    "in/a.js": WRONG,
    "older.cjs": 'Object.defineProperty(process.versions, "node", { value: "20.19.0" })',
  });
  const graded = async (NODE_OPTIONS = "") =>
    (await assay(["batch", "x", "in", "--out", "out"], { cwd, env: { NODE_OPTIONS } })).stdout.match(
      /(\d) submissions? graded/,
    )[1];
  expect([await graded(), await graded(), await graded("--require ./older.cjs")]).toEqual(["1", "0", "1"]);
});

it("refuses a second batch on one folder, and leaves no lock after a crash", async () => {
  const cwd = workspace({ ...under("x", DOUBLE), "in/a.js": "function double() { for (;;); }", "other/b.js": RIGHT });
  const first = background(["batch", "x", "in", "--out", "out"], { cwd });
  await until(() => existsSync(join(cwd, "out/.assay")), "the first batch");
  first.child.kill("SIGSTOP");
  const second = ["batch", "x", "other", "--out", "./in/../out/"];
  expect(await assay(second, { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("another batch is writing"),
  });
  first.child.kill("SIGKILL");
  await first.done;
  expect((await assay(second, { cwd })).code).toBe(0);
});

it("lets a check that hangs for one student hold up no other", async () => {
  const cwd = workspace({
    "x/spec.yaml": specOf({ main: [{ transcript: "> f()\n1", check: "(n) => { while (n === 2); return n === 1; }" }] }),
    "in/a.js": "const f = () => 2;",
    ...Object.fromEntries(["b", "c", "d"].map((name) => [`in/${name}.js`, `const f = () => 1; // ${name}`])),
  });
  const { child, done } = background(["batch", "x", "in", "--out", "out", "--jobs", "2"], { cwd });
  await until(() => finishedResults(join(cwd, "out")).length === 3, "the others");
  expect(child.exitCode).toBe(null);
  child.kill("SIGINT");
  expect((await done).code).toBe(130);
});
