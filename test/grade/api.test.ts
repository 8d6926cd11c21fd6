import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { DOUBLE, RIGHT, under, WRONG } from "../class/support.ts";
import { start } from "../support/command.ts";
import { root, workspace } from "../support/workspace.ts";

/** Runs a program that uses the API, and has to end by itself. */
async function printedBy(program: string) {
  const api = `import { grade, InputError, loadExercise } from "${pathToFileURL(join(root, "dist/index.js"))}";`;
  const cwd = workspace({
    ...under("x", DOUBLE),
    "right.ts": RIGHT,
    "wrong.js": WRONG,
    "main.mjs": `${api}\n${program}`,
  });
  const { code, stdout, stderr } = await start(process.execPath, ["main.mjs"], { cwd }).done;
  expect([code, stderr]).toEqual([0, ""]);
  return JSON.parse(stdout);
}

test("options that are not valid are refused by name", async () => {
  const messages = await printedBy(`
    const all = [{ audience: "Student" }, { seed: NaN }, { seed: "1" }, { lang: "fr" }, { isolation: "none" }, "staff"];
    const refusals = all.map((options) => grade("x", "right.ts", options).catch((error) => error instanceof InputError && error.message));
    console.log(JSON.stringify(await Promise.all(refusals)));`);
  expect(messages).toEqual([
    `the option audience must be "student" or "staff", not 'Student'`,
    "the option seed must be a whole number, not NaN",
    "the option seed must be a whole number, not '1'",
    `the option lang must be "en" or "nl", not 'fr'`,
    `the option isolation must be "auto" or "os" or "node", not 'none'`,
    "the options must be an object, not 'staff'",
  ]);
});

test("calls side by side and one after another share a pool, which hides by default", async () => {
  const reports = await printedBy(`
    const exercise = await loadExercise("x");
    const together = await Promise.all([..."rwrwrw"].map((kind) => grade(exercise, kind === "r" ? "right.ts" : "wrong.js")));
    await new Promise((resolve) => setTimeout(resolve, 50));
    console.log(JSON.stringify([...together, await grade("x", "right.ts", { audience: undefined })]));`);
  expect(reports.map(({ score }) => score.earned)).toEqual([3, 1, 3, 1, 3, 1, 3]);
  expect(JSON.stringify(reports)).not.toContain("-731");
});
