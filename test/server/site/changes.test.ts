import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { DOUBLE, RIGHT } from "../../class/support.ts";
import { until } from "../../support/command.ts";
import { serve } from "../../support/site.ts";
import { writeFiles } from "../../support/workspace.ts";
import { courseFolder, HALVES, hoursFromNow, PARTLY, serveClass, ZONE } from "../support.ts";

const SPEC = "course/double/spec.yaml";
const LENIENT = 'title: Twice\ntabs: [{ tab: new, points: 5, cases: ["> double(2)\\n4"] }]';

/** Changes files, and waits until the log says this of them. */
async function change({ output }, cwd: string, files: Record<string, string>, said: string) {
  const from = output.stderr.length;
  writeFiles(cwd, files);
  await until(() => output.stderr.includes(said, from), said);
}

it("takes up a changed exercise, and shows whose score a regrading changes", async () => {
  const cwd = courseFolder();
  const site = await serveClass(cwd);
  const { ann, bo, staff, grades } = site;
  await ann.submit("double", PARTLY);
  await bo.submit("double", "function double(n) { return 0; }");
  await bo.submit("half", HALVES);
  await change(site, cwd, { [SPEC]: LENIENT }, "double has changed");
  expect(await staff.text("/staff")).toContain("double: 2 submissions graded with an earlier version");
  expect((await staff.call("/staff/exercises/double")).status).toBe(200);
  expect((await grades())["Ann Example"].score).toBe("1");
  await staff.post("/staff/regrade");
  await expect.poll(() => staff.text("/staff/regrade"), { timeout: 60_000 }).toContain("last regrading");
  const rows = [...(await staff.text("/staff/regrade")).matchAll(/<tr><th scope="row">.*/g)].map(([row]) =>
    row.replace(/(<[^>]+>)+/g, " ").trim(),
  );
  expect(rows).toEqual(["Ann Example (s1) double 1 5"]);
  expect(await ann.json("/api/submissions/1")).toMatchObject({ status: "correct", progress: { earned: 5 } });
  expect(await staff.text("/staff")).not.toContain("earlier version");
});

it("calls no wrong answer solved, when an exercise loses points or has none", async () => {
  const cwd = courseFolder([], { "course/half/spec.yaml": 'tabs: [{ tab: a, points: 0, cases: ["> half(2)\\n1"] }]' });
  const site = await serveClass(cwd);
  const { ann, staff } = site;
  await ann.submit("double", PARTLY);
  await ann.submit("half", "function half(n) { return n; }");
  await change(site, cwd, { [SPEC]: LENIENT.replace("points: 5", "points: 0.5") }, "double has changed");
  expect(await ann.text("/")).toMatch(/0 of 2 solved[^]*>1\/3</);
  expect(await staff.text(await site.pageOf("Ann"))).toContain("Score, out of 0.5");
});

it.each([
  ["a spec that is no YAML", { [SPEC]: "tabs: [" }],
  ["a reference that does not compile", { "course/double/solution.js": "function double(n) { return 2 * ; }" }],
  ["a case that the reference fails", { [SPEC]: DOUBLE["spec.yaml"].replace("-1462", "-1463") }],
])("keeps the last good version after %s, over a restart too", async (_, files) => {
  const cwd = courseFolder();
  const site = await serveClass(cwd);
  await change(site, cwd, files, "The last good version stays in use");
  expect(await site.ann.submit("double", RIGHT)).toMatchObject({ status: "correct" });
  await site.bo.submit("double", PARTLY);
  expect((await site.staff.call("/staff/exercises/double")).status).toBe(200);
  await site.stop();
  const again = await serveClass(cwd);
  expect(await again.bo.submit("double", `${RIGHT} `)).toMatchObject({ status: "correct" });
  expect(await again.staff.text("/staff")).toMatch(/last good version is in use:<pre>course.double/);
  await change(again, cwd, { [SPEC]: LENIENT, "course/double/solution.js": RIGHT }, "double has changed");
  expect(await again.staff.text("/staff")).not.toContain("Broken");
});

it("opens nothing by a slip in course.yaml, and follows it once it is right", async () => {
  const cwd = courseFolder([`exercises: [double], opens: "${hoursFromNow(5)}"`]);
  const site = await serveClass(cwd);
  const open = async () => (await site.ann.json("/api/exercises")).exercises.map(({ name }) => name);
  await change(site, cwd, { "course/course.yaml": "series: [{ name: A, exercises: [double], opens: soon }]" }, "opens");
  await change(site, cwd, { "course/course.yaml": "" }, "all series are gone");
  await change(site, cwd, { "course/exam/spec.yaml": LENIENT }, "exam has changed");
  expect(await open()).toEqual([]);
  rmSync(join(cwd, "course/half"), { recursive: true });
  writeFiles(cwd, { "course/course.yaml": `timezone: ${ZONE}\nseries: [{ name: A, exercises: [exam, double] }]` });
  await expect.poll(open, { timeout: 60_000 }).toEqual(["exam", "double"]);
  expect((await site.staff.call("/exercises/half")).status).toBe(404);
});

it("goes by a course.yaml that lies deeper than the folder it serves", async () => {
  const cwd = courseFolder([`exercises: [double], opens: "${hoursFromNow(5)}"`, "exercises: [half]"]);
  const site = await serve(".", [], { cwd });
  expect((await site.trial.json("/api/exercises")).exercises.map(({ name }) => name)).toEqual(["course/half"]);
});

it("charges no attempt for a fault, and grades that submission once the exercise is mended", async () => {
  const faulty = 'tabs: [{ tab: a, hidden: true, cases: ["> double(-731)\\n?"] }]';
  const cwd = courseFolder(["exercises: [double], attempts: 1"], {
    [SPEC]: faulty,
    "course/double/solution.js": "function double(n) { for (;;); }",
  });
  const site = await serveClass(cwd);
  const { ann } = site;
  const state = await ann.submit("double", RIGHT);
  expect(state).toMatchObject({ state: "fault", progress: { attemptsLeft: 1, earned: null } });
  expect(await ann.json("/api/submissions/1/report")).toEqual({
    error: "not-graded",
    message: expect.stringContaining("not your fault"),
  });
  expect((await site.grades())["Ann Example"]).toMatchObject({
    score: "",
    "double: note": expect.stringContaining("could not be graded"),
  });
  expect(await site.staff.text("/staff/exercises/double")).toContain(
    "<li>Ann Example: judge error: a submission could not be graded",
  );
  await change(site, cwd, { "course/double/solution.js": RIGHT }, "double has changed");
  expect(await ann.outcome(1)).toMatchObject({
    status: "correct",
    receivedAt: state.receivedAt,
    progress: { attemptsLeft: 1 },
  });
});

it("lets an extension for a series cover exercises that join it, and no other series", async () => {
  const [due, later, own] = [hoursFromNow(-30), hoursFromNow(-20), hoursFromNow(5)];
  const cwd = courseFolder([`exercises: [double, half], deadline: "${due}"`], {
    "course/extra/spec.yaml": LENIENT,
    "course/next/spec.yaml": LENIENT,
  });
  const site = await serveClass(cwd);
  const { ann, staff } = site;
  const page = await site.pageOf("Ann");
  const extend = (exercise: string, deadline: string, series = "") =>
    staff.post(`${page}/extension`, { exercise, deadline: deadline.slice(0, 16), series });
  const listed = async (who = ann) => (await who.json("/api/exercises")).exercises;
  const extended = async (who = ann) =>
    (await listed(who)).filter(({ deadline }) => Date.parse(deadline) > Date.now()).map(({ name }) => name);
  await extend("double", own, "on");
  const series = `[{ name: Renamed, exercises: [double, extra], deadline: "${due}" },
    { name: Week 2, exercises: [half, next], deadline: "${later}" }]`;
  writeFiles(cwd, { "course/course.yaml": `timezone: ${ZONE}\nseries: ${series}` });
  await expect.poll(listed, { timeout: 60_000 }).toHaveLength(4);
  expect([await extended(), await extended(site.bo)]).toEqual([["double", "extra", "half"], []]);
  await ann.submit("extra", RIGHT);
  expect((await site.grades())["Ann Example"].score).toBe("5");
  expect((await staff.text(page)).match(/name="series" checked/g)).toHaveLength(2);
  await extend("extra", "");
  expect(await extended()).toEqual(["double", "half"]);
  await extend("extra", "", "on");
  expect(await extended()).toEqual(["half"]);
});
