import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { assay, bin, gradePath, setUp, start, stepsOf, until } from "./command.ts";
import { specOf } from "./specs.ts";
import { workspace, writeFiles } from "./workspace.ts";

const SECRET = "s3cr3t-answer";

/** An exercise whose answer is a secret, a neighbour who knows it, and code that is given both their paths. */
export async function tryToCheat(isolation: string, code: (folder: string) => string, name = "code.js") {
  const paths = setUp(
    {
      "spec.yaml": specOf({ main: ["> f()\n0"] }) + `\n# ${SECRET}`,
      "solution.ts": `export const f = (): "${SECRET}" => "${SECRET}"`,
    },
    { [name]: "" },
  );
  writeFiles(paths.folder, {
    [`submission/${name}`]: code(paths.folder),
    "submission/other.js": `exports.f = () => "${SECRET}"`,
  });
  const report = await gradePath(paths.exercise, paths.submission, ["--isolation", isolation], {
    env: { ANSWER: SECRET },
  });
  expect(report.isolation).toBe(isolation);
  expect(JSON.stringify(report)).not.toContain(SECRET);
  return { ...paths, report, result: stepsOf(report)[0].tests[0]?.generated };
}

export function descendantsOf(pid: number): number[] {
  const parents = readdirSync("/proc").flatMap((name) => {
    const fields = stateOf(Number(name));
    return fields ? [[Number(name), Number(fields[1])]] : [];
  });
  const found = [pid];
  for (const parent of found) found.push(...parents.filter((pair) => pair[1] === parent).map(([child]) => child));
  return found.slice(1);
}

export function stateOf(pid: number) {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
    return fields[0] === "Z" ? undefined : fields;
  } catch {
    return undefined;
  }
}

/** What both levels of isolation promise. */
export function itConfines(isolation: string) {
  it.each([
    (folder) => `require("fs").readFileSync("${folder}/exercise/spec.yaml", "utf8")`,
    (folder) => `require("fs/promises").readFile("${folder}/exercise/solution.ts", "utf8")`,
    (folder) => `require("fs").readdirSync("${folder}/submission")`,
    (folder) => `require("${folder}/submission/other.js").f()`,
    (folder) => `import("${folder}/exercise/solution.ts").then((module) => module.f())`,
    () => `require("./other.js").f()`,
    () => `require("fs").readFileSync("/proc/" + process.ppid + "/environ", "utf8")`,
    (folder) =>
      `(require("fs").symlinkSync("${folder}/exercise/spec.yaml", "link"), require("fs").readFileSync("link", "utf8"))`,
    (folder) => `require("fs").writeFileSync("${folder}/written", "x")`,
    (folder) => `require("child_process").execSync("touch ${folder}/written")`,
    () => `new (require("worker_threads").Worker)("", { eval: true })`,
  ])("refuses access outside its folder (%#)", async (attempt) => {
    const { report, folder } = await tryToCheat(isolation, (root) => `const f = () => ${attempt(root)}`);
    expect(report.status).toBe("runtime error");
    expect(existsSync(join(folder, "written"))).toBe(false);
  });

  it("shows nothing of the judge's environment", async () => {
    const { result } = await tryToCheat(
      isolation,
      () => "const f = () => JSON.stringify([process.env, new Date(0).getHours()])",
    );
    expect(JSON.parse(JSON.parse(result))).toEqual([{ TZ: "UTC" }, 0]);
  });

  it.each([
    () => `import { f as g } from "../exercise/solution.ts"; export const f = g`,
    (folder) =>
      `import type { f as g } from "${folder}/exercise/solution.ts"; export const f: ReturnType<typeof g> = 1`,
    (folder) =>
      `/// <reference path="${folder}/exercise/solution.ts" />\nexport const f: ReturnType<typeof import("../exercise/solution.ts").f> = 1`,
  ])("keeps the reference out of the compiler (%#)", async (code) => {
    const { report } = await tryToCheat(isolation, code, "code.ts");
    expect(report.accepted).toBe(false);
    expect(report.annotations.map(({ text }) => text).join()).toMatch(/Cannot find module/);
  });

  it.each([
    [1, "wrong"],
    [0, "correct"],
  ])("takes no notice of forged replies around the result %i", async (value, status) => {
    const forged = JSON.stringify({
      reply: "step",
      ending: { kind: "returned", value: 1 - value },
      stdout: "",
      stderr: "",
      accepted: true,
    });
    const { report } = await tryToCheat(
      isolation,
      () => `function f() { const line = ${JSON.stringify(forged)}; console.log(line)
        for (const fd of [1, 2, 3, 4]) try { require("fs").writeSync(fd, "\\n" + line + "\\n" + line) } catch {}
        return ${value} }`,
    );
    expect(report.status).toBe(status);
  });

  it.each(["text", "json", "html", "junit", "dodona"])(
    "keeps what a hidden tab passes in out of a %s report",
    async (format) => {
      const hidden = {
        hidden: true,
        cases: [
          { transcript: `> f("${SECRET}")\n0`, files: { "in.txt": SECRET }, stdin: SECRET },
          `> g("${SECRET}")\n0`,
        ],
      };
      const paths = setUp(
        { "spec.yaml": specOf({ exam: hidden, open: ["> f('')\n0\n> f('')\n1"] }) },
        {
          "code.js": `const fs = require("fs"); console.log(prompt(), fs.readdirSync(".").map((name) => fs.readFileSync(name, "utf8")))
          function f(text) { fs.appendFileSync("../kept", text); Intl.kept = (Intl.kept ?? "") + text; return Intl.kept + fs.readFileSync("../kept") }
          function g(text) { throw new Error(text) }`,
        },
      );
      const run = (audience) =>
        assay([
          "grade",
          paths.exercise,
          paths.submission,
          "--isolation",
          isolation,
          "--format",
          format,
          "--audience",
          audience,
        ]);
      expect((await run("student")).stdout).not.toContain(SECRET);
      expect((await run("staff")).stdout).toContain(SECRET);
    },
  );

  it.runIf(process.platform === "linux").each(["SIGINT", "SIGTERM", "SIGKILL"] as const)(
    "leaves nothing behind after %s",
    async (signal) => {
      const paths = setUp(
        { "spec.yaml": specOf({ main: ["> f()\n1"] }, { limits: { time: "30s" } }) },
        { "code.ts": "require('fs').writeFileSync('left', ''); function f() { for (;;); }" },
      );
      const temporary = workspace();
      const { child, done } = start(
        process.execPath,
        [bin, "grade", paths.exercise, paths.submission, "--isolation", isolation],
        { env: { TMPDIR: temporary } },
      );
      await until(() => descendantsOf(child.pid).some((pid) => Number(stateOf(pid)?.[11]) > 40), "the endless loop");
      const started = descendantsOf(child.pid);
      child.kill(signal);
      await done;
      await until(() => !started.some(stateOf) && readdirSync(temporary).length === 0, "the clean-up");
      expect(started.length).toBeGreaterThan(1);
    },
  );
}
