import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, it } from "vitest";
import { HALF, RIGHT, under, WRONG } from "../class/support.ts";
import { dodona, schedule, term } from "../class/term-support.ts";
import { assay } from "../support/command.ts";
import { root } from "../support/workspace.ts";

const adjusting = (...rows: string[]) => ({
  "out/adjustments.csv": ["student,exercise,score,comment", ...rows].join("\n"),
});
const brightspace = (student: number, time: string, code: string) => ({
  [`in/${student}-9 - Student ${student} - ${time}/x.js`]: code,
});
const ROSTER = { "roster.csv": "id,name\na,Ann\nb,Bob\n" };
const OUTDATED = "the submission has changed since line 2";

it("counts the upload that is worth most after its penalty", async () => {
  const [onTime, late, later] = ["Mar 8, 2027 1000 PM", "Mar 9, 2027 900 AM", "Mar 16, 2027 900 AM"];
  const { cwd, run, grades, text } = term({
    "course/course.yaml": schedule(),
    ...brightspace(1, onTime, WRONG),
    ...brightspace(1, late, RIGHT),
    ...brightspace(2, onTime, RIGHT),
    ...brightspace(2, late, WRONG),
    ...brightspace(3, onTime, WRONG),
    ...brightspace(3, later, RIGHT),
    ...brightspace(4, "9 juillet 2027 10:00", RIGHT),
    ...brightspace(5, onTime, WRONG),
    [`in/5-9 - Student 5 - ${late}/x.rar`]: "",
  });
  expect((await run()).stdout).toContain("Student 4: correct: lateness unknown: cannot read the time 9 juillet");
  const best = "best of 2 submissions after the late penalty: that of";
  expect(grades("score", "raw score", "days late", "note")).toEqual([
    `2.7|3|1|${best} ${late}. 1 day late. 10% off`,
    `3|3||${best} ${onTime}`,
    `1|1||${best} ${onTime}`,
    expect.stringMatching(/^3\|3\|\|lateness unknown/),
    expect.stringMatching(/^\|\|1\|.*only zips are opened/),
  ]);
  const onItsOwn = await assay(["grade", "course/double", `in/2-9 - Student 2 - ${onTime}/x.js`, "--format", "html"], {
    cwd,
  });
  expect(text("reports/student-2.html")).toBe(onItsOwn.stdout);
  expect((await run()).stdout).toContain("0 submissions graded");
});

it("gives late work its report and no points without `late`", async () => {
  const work = dodona([{ time: "2027-03-10 10:00:00 +0100", code: RIGHT }]);
  const { run, grades, text } = term({ "course/course.yaml": schedule(""), ...under("in", work) });
  await run("--lang", "nl");
  expect(grades("status", "score", "raw score", "double", "days late")).toEqual(["correct|0|3|1|2"]);
  expect(text("reports/student-a.html")).toContain("2 dagen te laat ingediend. Daardoor levert het geen punten op.");
  const report = JSON.parse(text("reports/student-a.json"));
  expect(report).toMatchObject({
    score: { earned: 3 },
    standing: { student: "Student A", earned: 0, late: { days: 2, percent: 100 } },
  });
  expect(new Ajv().validate(JSON.parse(readFileSync(join(root, "schemas/report.schema.json"), "utf8")), report)).toBe(
    true,
  );
});

it("has no doubt about Canvas' lateness where the days cannot matter", async () => {
  const { run, grades, text } = term({ "course/course.yaml": schedule("20%"), "in/ann_LATE_101_901_x.js": RIGHT });
  expect((await run()).stdout).not.toContain("To look at");
  expect(grades("score")).toEqual(["2.4"]);
  expect(JSON.parse(text("reports/ann.json")).standing.late).toEqual({ percent: 20 });
});

it("says once that a download tells no times", async () => {
  const { run, grades, text } = term({
    "course/course.yaml": schedule("", "2020-01-01 10:00"),
    "in/a.js": RIGHT,
    "in/b.js": WRONG,
  });
  const { stdout } = await run();
  for (const said of [stdout, text("index.html")]) expect(said.match(/nothing was taken off/g)).toHaveLength(1);
  expect(grades("score")).toEqual(["3", "1"]);
});

it("adjusts any cell of a course, and takes the adjustment back", async () => {
  const { run, write, grades, text, has } = term(
    {
      ...under("course/half", HALF),
      "in/a/double.js": WRONG,
      "in/b/double/1a.js": RIGHT,
      "in/b/double/2a.js": RIGHT,
      ...adjusting("a,half,1.5,=By hand", "b,double,2,"),
    },
    { graded: "course" },
  );
  const { stdout } = await run();
  expect(stdout).toMatch(/a, half: missing: .*line 2 of adjustments.csv gives more than the maximum of 1/);
  expect(stdout).not.toContain("b, double");
  expect(text("grades.csv").split("\r\n")[0]).toMatch(
    /half: report,raw score,double: raw score,double: days late,double: comment,half: raw score,half: days late,half: comment$/,
  );
  expect(grades("score", "raw score", "half: half", "half: comment", "half: report")).toEqual([
    "2.5|1|0|'=By hand|reports/a/half.html",
    "2||0||",
  ]);
  expect(text("reports/a/half.html")).toMatch(/1\.5\/1.*=By hand/s);
  write(adjusting());
  await run();
  expect([grades("score"), has("reports/a/half.html")]).toEqual([["1", ""], false]);
});

it("refuses a bad adjustment before it grades or writes anything", async () => {
  const { run, has } = term({ "in/a.js": RIGHT, ...adjusting("nobody,,1,") });
  expect(await run()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('adjustments.csv:2: "nobody" matches nobody'),
  });
  expect([has("grades.csv"), has(".assay/results")]).toEqual([false, false]);
});

it("flags an adjustment whose submission has changed, until its row is edited", async () => {
  const { run, write, grades } = term({ "in/a.js": WRONG });
  await run();
  write({ "in/a.js": `${WRONG} // again`, ...adjusting("a,,2,") });
  for (const flags of [[], ["--seed", "5"]]) expect((await run(...flags)).stdout).toContain(OUTDATED);
  expect(grades("score")).toEqual(["2"]);
  write(adjusting("a,,2,Seen again"));
  expect((await run()).stdout).not.toContain(OUTDATED);
  write(ROSTER);
  expect((await run("--roster", "roster.csv", "--lang", "nl")).stdout).not.toContain(OUTDATED);
});

it("flags the adjustment of an absent student whose work turns up", async () => {
  const { run, write } = term({ "in/a.js": WRONG, ...ROSTER });
  await run("--roster", "roster.csv");
  write({ "in/b.js": RIGHT, ...adjusting("Bob,,1,") });
  expect((await run("--roster", "roster.csv")).stdout).toContain(OUTDATED);
});

it("keeps every edited grades.csv", async () => {
  const { run, write, text, has } = term({ "in/a.js": WRONG });
  await run();
  const written = text("grades.csv");
  for (const count of [1, 2]) {
    write({ "out/grades.csv": `${written}edit ${count}` });
    expect((await run()).stdout).toMatch(new RegExp(`kept as grades.edited-${count}.csv.*adjustments.csv`));
  }
  expect((await run()).stdout).not.toContain("edited");
  expect(["grades.edited-1.csv", "grades.edited-2.csv", "grades.csv"].map(text)).toEqual([
    `${written}edit 1`,
    `${written}edit 2`,
    written,
  ]);
  expect(has("adjustments.csv")).toBe(false);
});

it.each([
  ["1", false],
  ["2", true],
])("opens a folder without digests whose score is %s", async (score, isKept) => {
  const { run, has } = term({
    "in/a.js": WRONG,
    "out/.assay/batch.json": '{"formatVersion":1,"reports":["reports/a"],"scores":[["name a","",1]]}',
    "out/grades.csv": `\uFEFFstudent,id,status,score,possible,double,exam,note,submission,report\r\na,a,wrong,${score},3,1,0,,a.js,reports/a.html\r\n`,
  });
  expect((await run()).code).toBe(0);
  expect(has("grades.edited-1.csv")).toBe(isKept);
});

it("removes its own upload without a roster, and never somebody else's", async () => {
  const { run, write, has, text } = term({ "in/a.js": RIGHT, ...ROSTER });
  await run("--roster", "roster.csv");
  expect([has("upload.csv"), has("feedback.zip")]).toEqual([true, true]);
  expect(await run("--roster", "out/upload.csv")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("in the place of this roster"),
  });
  await run();
  expect([has("upload.csv"), has("feedback.zip")]).toEqual([false, false]);
  write({ "out/upload.csv": "mine" });
  expect((await run()).code).toBe(0);
  expect(await run("--roster", "roster.csv")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no batch wrote it"),
  });
  expect(text("upload.csv")).toBe("mine");
});

it("takes neither its own files nor the roster for a submission", async () => {
  const { cwd, run, write, grades } = term(
    {
      "in/a.js": RIGHT,
      "in/list.txt": ROSTER["roster.csv"],
      "in/adjustments.csv": "student,score\nb,1",
      "in/.~lock.adjustments.csv#": "",
    },
    { out: "in" },
  );
  await run("--roster", "in/list.txt");
  write({ "in/feedback.zip": "edited" });
  for (let again = 0; again < 2; again++) await run("--roster", "in/list.txt");
  expect(grades("student", "score")).toEqual(["Ann|3", "Bob|1"]);
  rmSync(join(cwd, "in/adjustments.csv"));
  write({ "in/adjustments.csv.txt": "" });
  expect((await run("--roster", "in/list.txt")).stdout).toContain("adjustments.csv.txt is not read");
});
