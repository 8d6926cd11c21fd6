import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { once } from "node:events";
import { createServer } from "node:tls";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { loadCourse } from "../../judge/class/gradebook/exercises.ts";
import { Dispatcher } from "../../judge/class/grading/queue/dispatcher.ts";
import { DOUBLE, finishedResults, readGrades, RIGHT, under, WRONG } from "../class/support.ts";
import { assay, bin, environment, start, until, type RunOptions } from "../support/command.ts";
import { freePort, PASSWORD, startRedis } from "../support/redis.ts";
import { BANNER, EVERYTHING, LATE_BANNER, PACKAGES } from "../support/surroundings.ts";
import { root, workspace, writeFiles } from "../support/workspace.ts";

process.env.ASSAY_CACHE = environment.ASSAY_CACHE;

function background(args: string[], options: RunOptions & { program?: string } = {}) {
  const running = start(process.execPath, [options.program ?? bin, ...args], options);
  onTestFinished(() => void running.child.kill("SIGKILL"));
  return running;
}

/** In an empty folder and without a cache, so that it shares nothing with the batch. */
async function startWorker(url: string, program = bin) {
  const worker = background(["worker", "--queue", url, "--jobs", "1"], {
    program,
    cwd: workspace(),
    env: { ASSAY_CACHE: "off" },
  });
  await until(() => worker.output.stderr.includes("waiting for jobs"), "a worker");
  return worker;
}

/** Each takes a while, so that a worker with jobs to do is nearly always in the middle of one. */
function slowClass(size: number) {
  const pause = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 150);";
  const students = Array.from({ length: size }, (_, index) => [
    `s${index}.js`,
    `${pause}\n${index % 3 ? RIGHT : WRONG}`,
  ]);
  return workspace({ ...under("x", DOUBLE), ...under("in", Object.fromEntries(students)) });
}

const batchArgs = (url: string) => ["batch", "x", "in", "--out", "out", "--queue", url];
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

it("gives the grades of a local run when a worker is killed and Redis restarts", async () => {
  const cwd = slowClass(16);
  const redis = await startRedis();
  const [doomed, survivor] = await Promise.all([startWorker(redis.url), startWorker(redis.url)]);
  const batch = background(batchArgs(redis.url), { cwd });
  await until(() => doomed.output.stderr.includes("graded"), "a first result");
  await pause(150);
  doomed.child.kill("SIGKILL");
  await until(() => finishedResults(join(cwd, "out")).length >= 5, "more results");
  await redis.kill();
  await pause(1000);
  await redis.launch();
  await assay(["batch", "x", "in", "--out", "local"], { cwd });
  const { code, stdout, stderr } = await batch.done;
  expect(code).toBe(0);
  expect(stdout).toContain("16 submissions graded");
  expect(stderr).toContain("is back");
  for (const file of ["grades.csv", "reports/s0.json", "index.html"]) {
    expect(readFileSync(join(cwd, "out", file), "utf8")).toBe(readFileSync(join(cwd, "local", file), "utf8"));
  }
  expect(stdout + stderr + survivor.output.stderr).not.toContain("made-up");
});

it("takes packages, provided modules, a clock and a document to a worker that has none of the course", async () => {
  const cwd = workspace({ ...PACKAGES, ...under("x", EVERYTHING), "in/a.ts": BANNER, "in/b.ts": LATE_BANNER });
  const redis = await startRedis();
  await startWorker(redis.url);
  await background([...batchArgs(redis.url), "--isolation", "os"], { cwd }).done;
  expect(readGrades(join(cwd, "out")).map(({ status }) => status)).toEqual(["correct", "wrong"]);
});

it("waits for a worker of its own build, and sends again what Redis lost", async () => {
  const cwd = slowClass(2);
  const redis = await startRedis({ appendOnly: false });
  const batch = background(batchArgs(redis.url), { cwd });
  await until(() => batch.output.stderr.includes("has no workers"), "a warning");

  const other = workspace();
  for (const part of ["bin", "dist", "package.json"]) cpSync(join(root, part), join(other, part), { recursive: true });
  symlinkSync(join(root, "node_modules"), join(other, "node_modules"));
  writeFileSync(join(other, "dist/build-id"), "0123456789abcdef0123");
  const stranger = await startWorker(redis.url, join(other, "bin/assay.cjs"));
  await until(() => batch.output.stderr.includes("version of Node (0123456789abcdef0123-node-"), "a warning");

  await redis.kill();
  await redis.launch();
  await startWorker(redis.url);
  expect((await batch.done).code).toBe(0);
  expect(readGrades(join(cwd, "out")).map(({ score }) => score)).toEqual(["1", "3"]);
  expect(stranger.output.stderr).not.toContain("graded");
});

it("keeps a run with workers of one version of Node and one level of isolation", async () => {
  const cwd = slowClass(4);
  const { url } = await startRedis();
  const older = join(
    workspace({ "older.cjs": 'Object.defineProperty(process.versions, "node", { value: "20.19.0" })' }),
    "older.cjs",
  );
  const others = [
    background(["worker", "--queue", url], { env: { NODE_OPTIONS: `--require ${older}` } }),
    background(["worker", "--queue", url, "--isolation", "node"]),
  ];
  for (const { output } of others) await until(() => output.stderr.includes("waiting for jobs"), "a worker");
  await startWorker(url);
  expect((await assay(batchArgs(url), { cwd })).stdout).toContain("4 submissions graded");
  expect(others.map(({ output }) => output.stderr).join()).not.toContain("graded");
});

it("names the server when it connects over TLS", async () => {
  const names: string[] = [];
  const server = createServer({ SNICallback: (name, done) => (names.push(name), done(new Error("enough"))) });
  await once(server.listen(0, "localhost"), "listening");
  onTestFinished(() => void server.close());
  expect((await assay(["worker", "--queue", `rediss://localhost:${server.address().port}`])).code).toBe(2);
  expect(names).toEqual(["localhost"]);
});

it("gives up on a queue that stays without workers", async () => {
  const { url } = await startRedis();
  const [{ hash, plan }] = (await loadCourse(workspace(DOUBLE))).exercises;
  const dispatcher = await Dispatcher.open(url, "auto", () => undefined, 0);
  onTestFinished(() => dispatcher.close());
  const task = { exercise: hash, submission: { files: {} }, seed: 1, language: "en", isolation: "auto" } as const;
  await expect(dispatcher.grade(task, plan)).rejects.toThrow("has no workers");
});

it("hides the queue from a submission, and reports a broken exercise", async () => {
  const { url, port } = await startRedis();
  const worker = await startWorker(url);
  const curious = "function double() { return JSON.stringify([process.env, process.argv, process.title]); }";
  const cwd = workspace({ ...under("x", DOUBLE), "in/a.js": curious });
  expect((await assay(batchArgs(url), { cwd })).code).toBe(0);
  const report = readFileSync(join(cwd, "out/reports/a.json"), "utf8");
  expect(report).toContain("UTC");
  expect(report).not.toMatch(new RegExp(`made-up|:${port}`));
  expect(readFileSync(`/proc/${worker.child.pid}/cmdline`, "utf8")).not.toContain("redis");

  writeFiles(
    cwd,
    under("x", { "spec.yaml": 'tabs: [{ tab: t, cases: ["> double(2)\\n?"] }]', "solution.js": "function double( {" }),
  );
  expect(await assay(batchArgs(url), { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("solution.js"),
  });
});

it("names a queue that it cannot use, without the password", async () => {
  const { url } = await startRedis();
  const closed = `redis://:${encodeURIComponent(PASSWORD)}@127.0.0.1:${await freePort()}`;
  const cwd = slowClass(1);
  for (const [address, message] of [
    [closed, /cannot reach the queue at redis:\/\/127.0.0.1:\d+: .*ECONNREFUSED/],
    [url.replace("made-up", "made-up-too"), /WRONGPASS/],
    [url.replace("redis:", "http:"), /not a Redis URL/],
  ] as const) {
    for (const args of [batchArgs(address), ["worker", "--queue", address]]) {
      const { code, stderr } = await assay(args, { cwd });
      expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(message) });
      expect(stderr).not.toContain("made-up");
    }
  }
});

it("refuses to work without os isolation, unless it is told to", async () => {
  const { url } = await startRedis();
  const env = { PATH: workspace() };
  expect(await assay(["worker", "--queue", url], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("os isolation is not available"),
  });
  const worker = background(["worker", "--queue", url, "--isolation", "node"], { env });
  await until(() => worker.output.stderr.includes("node isolation"), "a worker");
  const cwd = slowClass(1);
  expect((await assay([...batchArgs(url), "--isolation", "os"], { cwd })).code).toBe(3);
  expect(readGrades(join(cwd, "out"))).toMatchObject([{ status: "judge error", score: "" }]);
  worker.child.kill("SIGTERM");
  expect((await worker.done).code).toBe(0);
});
