import { spawn } from "node:child_process";
import { availableParallelism } from "node:os";
import { expect, it, onTestFinished } from "vitest";
import { assay, setUp } from "../support/command.ts";
import { specOf } from "../support/specs.ts";

function keepBusy(perCore: number) {
  // Each ends by itself too, should the test be killed.
  const loop = "for (const end = Date.now() + 170_000; Date.now() < end; );";
  const workers = Array.from({ length: perCore * availableParallelism() }, () =>
    spawn(process.execPath, ["-e", loop], { detached: true }),
  );
  onTestFinished(() => workers.forEach((worker) => worker.kill("SIGKILL")));
}

it("gives identical reports while every core is busy", async () => {
  keepBusy(1);
  const args = ["grade", "exercises/counterfeit-coin", "exercises/counterfeit-coin/solution.ts", "--format", "json"];
  const reports = new Set<string>();
  for (let run = 0; run < Number(process.env.BUSY_RUNS ?? 10); run++) reports.add((await assay(args)).stdout);
  expect([...reports].map((report) => JSON.parse(report).status)).toEqual(["correct"]);
});

it("charges a step for its own processor time only", async () => {
  keepBusy(8);
  const burn =
    "function f() { const start = process.cpuUsage(); while (process.cpuUsage(start).user + process.cpuUsage(start).system < 600_000); return 1 }";
  const paths = setUp({ "spec.yaml": specOf({ main: ["> f()\n1"] }) }, { "code.js": burn });
  expect((await assay(["grade", paths.exercise, paths.submission])).stdout).toContain("Score: 1/1");
});

it("charges nothing for waiting in the compiler or in Node's other threads", async () => {
  keepBusy(8);
  const types = Array.from(
    { length: 3000 },
    (_, n) => `const v${n} = [{ a: ${n} }].map((x) => ({ ...x, b: [x.a] })).flatMap((x) => x.b);`,
  );
  const hashes = `import { pbkdf2 } from "node:crypto";
    export async function f() {
      const start = process.cpuUsage();
      while (process.cpuUsage(start).user < 600_000) await new Promise((done) => pbkdf2("a", "b", 200_000, 32, "sha256", done));
      return 1;
    }`;
  const paths = setUp(
    { "spec.yaml": specOf({ main: ["> f()\n1"] }, { types: "error" }) },
    { "code.ts": [hashes, ...types].join("\n") },
  );
  expect((await assay(["grade", paths.exercise, paths.submission])).stdout).toContain("Score: 1/1");
});
