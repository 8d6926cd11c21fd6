import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { RIGHT } from "../../class/support.ts";
import { bin, start } from "../../support/command.ts";
import { startRedis } from "../../support/redis.ts";
import { courseFolder, PARTLY, serveClass } from "../support.ts";

const SLOW = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);";
const ENDLESS = "function double(n) { for (;;); }";

it.each(["SIGKILL", "SIGTERM"] as const)("grades all that it acknowledged, once, after %s", async (signal) => {
  const cwd = courseFolder(["exercises: [double], attempts: 10"]);
  const first = await serveClass(cwd);
  const sources = [0, 1, 2, 3, 4, 5].map((n) => `${SLOW}\n${n % 2 ? RIGHT : PARTLY} // ${n}`);
  const receipts = [];
  for (const source of sources) receipts.push(await (await first.ann.send("double", source)).json());
  await first.ann.outcome(1);
  expect((await first.ann.json("/api/submissions/6")).state).toBe("waiting");
  await first.stop(signal);
  const { ann } = await serveClass(cwd);
  const states = await Promise.all(receipts.map(({ id }) => ann.outcome(id)));
  expect(states).toMatchObject(
    receipts.map(({ receivedAt }, n) => ({ receivedAt, status: n % 2 ? "correct" : "wrong" })),
  );
  expect((await ann.json("/api/exercises")).exercises).toMatchObject([
    { submissions: [1, 2, 3, 4, 5, 6], progress: { attemptsLeft: 4 } },
  ]);
});

it("grades another student while one has endless loops waiting, and takes no more of those", async () => {
  const { ann, bo } = await serveClass(courseFolder());
  const answers = await Promise.all(Array.from({ length: 12 }, (_, n) => ann.send("double", `${ENDLESS} // ${n}`)));
  const refused = answers.filter(({ status }) => status !== 202);
  expect(refused.map(({ status, headers }) => [status, headers.get("retry-after")])).toEqual([
    [429, "10"],
    [429, "10"],
  ]);
  expect(await bo.submit("double", RIGHT)).toMatchObject({ status: "correct" });
  expect((await ann.json("/api/submissions/10")).state).toBe("waiting");
});

it("waits for the workers of a queue, and refuses past 1,000 waiting", async () => {
  const roster = `id,name\ns1,Ann Example\ns2,Bo Sample\n${Array.from({ length: 100 }, (_, n) => `x${n},Sample ${n}`).join("\n")}`;
  const { url } = await startRedis();
  const site = await serveClass(courseFolder([], { "roster.csv": roster }), ["--queue", url]);
  for (let n = 0; n < 100; n++) {
    const student = site.as(site.links[`Sample ${n}`]);
    await Promise.all(
      Array.from({ length: 10 }, async () => (await student.send("double", n % 2 ? RIGHT : PARTLY)).json()),
    );
  }
  const refused = await site.ann.send("double", RIGHT);
  expect([refused.status, refused.headers.get("retry-after"), (await refused.json()).error]).toEqual([
    503,
    "30",
    "busy",
  ]);
  expect((await site.grades())["Sample 0"]).toMatchObject({ status: "waiting", score: "" });
  const worker = start(process.execPath, [bin, "worker", "--queue", url]);
  onTestFinished(() => void worker.child.kill());
  expect(await site.as(site.links["Sample 99"]).outcome(1000)).toMatchObject({ status: "correct" });
  expect(await site.ann.submit("double", `${PARTLY} `)).toMatchObject({ status: "wrong" });
  expect(worker.output.stderr.match(/^graded/gm).length).toBeGreaterThanOrEqual(2);
});

it("starts from a backup, made while it runs or after it has stopped", async () => {
  const cwd = courseFolder();
  const site = await serveClass(cwd);
  await site.ann.submit("double", RIGHT);
  for (const folder of ["live", "stopped"]) mkdirSync(join(cwd, folder));
  execFileSync(
    "python3",
    ["-c", "import sqlite3; sqlite3.connect('data/assay.db').backup(sqlite3.connect('live/assay.db'))"],
    { cwd },
  );
  await site.stop();
  cpSync(join(cwd, "data/assay.db"), join(cwd, "stopped/assay.db"));
  for (const folder of ["live", "stopped"]) {
    const restored = await serveClass(cwd, ["--data", folder]);
    expect(await restored.as(site.links["Ann Example"]).json("/api/submissions/1")).toMatchObject({
      status: "correct",
    });
  }
});
