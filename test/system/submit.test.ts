import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { DOUBLE, RIGHT, under, WRONG } from "../class/support.ts";
import { assay, bin, start, until } from "../support/command.ts";
import { mockSite } from "../support/mock-site.ts";
import { serve } from "../support/site.ts";
import { root, workspace, writeFiles } from "../support/workspace.ts";
import { SUM, templateOf, treeOf } from "../template/course.ts";

const COURSE = under("course/double", DOUBLE);

it("prints and writes what grade does, with its exit codes", async () => {
  const cwd = workspace({ ...COURSE, "own/right.js": RIGHT, "wrong.js": `${WRONG} // é\t\u202e` });
  const site = await serve("course", [], { cwd });
  const env = { ASSAY_LINK: site.trialLink, CLASSROOM: "one" };
  for (const [path, format, code] of [
    ["own", "text", 0],
    ["wrong.js", "json", 1],
    ["wrong.js", "github", 1],
    ["wrong.js", "classroom50", 1],
  ] as const) {
    const run = async (command: string, exercise: string) => {
      const flags = ["--format", format, "--lang", "nl", "--out", `${command}.html`];
      const { code, stdout } = await assay([command, exercise, path, ...flags], { cwd, env });
      return { code, stdout, page: readFileSync(join(cwd, `${command}.html`), "utf8") };
    };
    expect(await run("submit", "double")).toEqual({ ...(await run("grade", "course/double")), code });
  }
});

it("says why it was refused", async () => {
  const cwd = workspace({
    ...COURSE,
    ...under("course/later", DOUBLE),
    "course/course.yaml": `timezone: UTC
series:
  - { name: Now, exercises: [double], attempts: 1 }
  - { name: Later, exercises: [later], opens: 2999-01-01 09:00 }`,
    "a.js": RIGHT,
    "large.js": "/".repeat(2 ** 20 + 1),
  });
  const { trialLink } = await serve("course", [], { cwd });
  const submit = (name: string, file = "a.js", link = trialLink) =>
    assay(["submit", name, file, "--to", link], { cwd });
  const refusal = (said: string) => ({ code: 2, stdout: "", stderr: expect.stringContaining(said) });
  expect(await submit("double", "large.js")).toEqual(refusal("too large"));
  expect(await submit("double", "a.js", trialLink.slice(0, -1))).toEqual(refusal("This link does not work"));
  expect(await submit("later")).toEqual(refusal("not open yet"));
  expect(await submit("double")).toMatchObject({ code: 0, stderr: expect.stringContaining("3/3 · No attempts left") });
  expect(await submit("double")).toEqual(refusal("no attempts left"));
});

it("waits through a crash of the site", async () => {
  const cwd = workspace({ ...COURSE, "loop.js": "function double() { for (;;); }" });
  const first = await serve("course", ["--data", "data"], { cwd });
  const { output, done } = start(process.execPath, [bin, "submit", "double", "loop.js", "--to", first.trialLink], {
    cwd,
  });
  await until(() => output.stderr.includes("Received"), "the receipt");
  await first.stop("SIGKILL");
  await until(() => output.stderr.includes("Trying again"), "the outage");
  await serve("course", ["--data", "data", "--port", new URL(first.origin).port], { cwd });
  expect(await done).toMatchObject({ code: 1, stdout: expect.stringContaining("Time limit exceeded") });
});

it("repeats a hand-in that got no answer, under the same key", async () => {
  const graded = {
    id: 1,
    state: "graded",
    status: "correct",
    progress: { earned: 1, possible: 1, attemptsLeft: null },
  };
  const { link, requests } = await mockSite("hang up", [502, "Bad Gateway"], [202, graded], [200, "Correct\n"]);
  const ran = await assay(["submit", "double", "a.js", "--to", link], { cwd: workspace({ "a.js": RIGHT }) });
  expect(ran).toMatchObject({ code: 0, stdout: "Correct\n" });
  const bodies = requests.slice(0, 3).map(({ body }) => JSON.parse(body));
  expect(bodies).toEqual(Array(3).fill({ ...bodies[0], key: expect.stringMatching(bodies[0].key) }));
});

it("hands in from a starter repository, and writes the link nowhere", async () => {
  const { folder: cwd, out: starter } = await templateOf(SUM);
  writeFiles(starter, { "exercises/sum/submission.js": "const sum = (a, b) => b + a;" });
  mkdirSync(join(starter, "node_modules"));
  symlinkSync(root, join(starter, "node_modules/assay-judge"), "junction");
  const site = await serve("course", [], { cwd });
  const before = treeOf(starter);
  const args = ["run", "--silent", "submit", "--", "exercises/sum/", "--to", site.trialLink];
  expect(await start("npm", args, { cwd: starter }).done).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Correct"),
  });
  expect((await site.trial.json("/api/submissions/1")).status).toBe("correct");
  expect(treeOf(starter)).toEqual(before);
});
