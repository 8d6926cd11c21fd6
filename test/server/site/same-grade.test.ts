import { join } from "node:path";
import { expect, it } from "vitest";
import { DOUBLE, readGrades, RIGHT, under, WRONG } from "../../class/support.ts";
import { assay } from "../../support/command.ts";
import { serve } from "../../support/site.ts";
import { workspace } from "../../support/workspace.ts";

const PRINTS = {
  "spec.yaml": 'tabs: [{ tab: a, cases: [{ stdin: "1", stdout: "3" }] }]',
  "solution.js": "console.log(3);",
};
const HELPER = "export const three = () => 3;";
const using = (path: string) => `import { three } from "./${path}"; console.log(three());`;

const LAYOUTS = {
  total: {
    helper: { "main.js": using("total.js"), "total.js": HELPER },
    reused: { "total.js": `${HELPER} console.log(three());`, "check.js": using("total.js") },
    inFolder: { "total/index.js": `${HELPER} console.log(three());`, "scratch.js": using("total/index.js") },
    library: { "index.js": using("lib/total.js"), "lib/total.js": HELPER },
    folder: { "main.js": using("total/parts.js"), "total/parts.js": HELPER },
  },
  double: {
    old: { "solution.js": RIGHT, "double/old.js": WRONG },
    parts: {
      "main.js": 'import { three } from "./double/parts.js"; export const double = (n) => (three() - 1) * n;',
      "double/parts.js": HELPER,
    },
  },
};

it.each(Object.entries(LAYOUTS))(
  "finds the answer to %s where a helper has the exercise's name",
  async (name, layouts) => {
    const work = Object.entries(layouts).map(([student, files]) => under(`in/${student}`, files));
    const cwd = workspace(Object.assign({}, under("course/total", PRINTS), under("course/double", DOUBLE), ...work));
    const { trialLink } = await serve("course", [], { cwd });
    for (const student of Object.keys(layouts)) {
      const graded = await assay(["grade", `course/${name}`, `in/${student}`], { cwd });
      const submitted = await assay(["submit", name, `in/${student}`, "--to", trialLink], { cwd });
      expect([student, submitted.code, submitted.stdout]).toEqual([student, 0, graded.stdout]);
    }
    await assay(["batch", `course/${name}`, "in", "--out", "out"], { cwd });
    expect(readGrades(join(cwd, "out")).map(({ student, status }) => [student, status])).toEqual(
      Object.keys(layouts)
        .sort()
        .map((student) => [student, "correct"]),
    );
  },
);

it("refuses what assay grade cannot choose from, and runs the code again in a regrading", async () => {
  const { trial, staff } = await serve(workspace(under("double", DOUBLE)));
  expect(await trial.submit("double", { "1.js": RIGHT, "2.js": WRONG })).toMatchObject({
    error: "no-code",
    message: expect.stringContaining("any of 1.js, 2.js"),
  });
  const { id } = await trial.submit("double", "const double = () => String(process.hrtime.bigint());");
  const report = () => trial.text(`/api/submissions/${id}/report`);
  const first = await report();
  await staff.post("/staff/regrade");
  await expect.poll(report, { timeout: 60_000 }).not.toBe(first);
});
