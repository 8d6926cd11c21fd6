// Classes in which a grade could silently go wrong.
import { join } from "node:path";
import { expect, it } from "vitest";
import { listZip } from "../../judge/class/intake/zip.ts";
import { DOUBLE, HALF, RIGHT, under, WRONG } from "../class/support.ts";
import { schedule, term } from "../class/term-support.ts";

const ROSTER = ["--roster", "roster.csv"];
const brightspace = (id: number, name: string, time = "100") => `in/${id}-7 - ${name} - Mar 1, 2027 ${time} PM`;
const worksheet = (...people: [string, string][]) =>
  [
    "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)",
    ...people.map(([name, status], index) => `Participant 1${index},${name},"${status}",,3.00,-,-`),
  ].join("\n");

async function zipped(cwd: string) {
  const { entries, close } = await listZip(join(cwd, "out/feedback.zip"), 100);
  close();
  return entries.map(({ path }) => path[0]);
}

it("refuses a misnamed course.yaml above the one exercise that it grades", async () => {
  const { run, write } = term({ "course/course.yml": "made for: another tool", "in/ann.js": RIGHT });
  expect((await run()).code).toBe(0);
  write({ "course/course.yml": schedule() });
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining("Rename it to course.yaml") });
});

it("uploads no zeros for an exercise that nobody has work for", async () => {
  const { run, text } = term(
    {
      ...under("course/half", HALF),
      "roster.csv":
        'Student,ID,Section,Twice as much (501),Halving (502)\nPoints Possible,,,3,1\n"Doe, Jane",101,A,,1\n"Ray, Bo",102,A,,1\n',
      "in/doejane_101_9001_double.js": RIGHT,
      "in/poeal_103_9003_homework.rar": "Rar!",
    },
    { graded: "course" },
  );
  const { stdout } = await run(...ROSTER);
  expect(stdout).toMatch(/no work was found for half[^]*No work was found for "half", which is left out/);
  expect(text("upload.csv")).toMatch(/Section,Twice as much \(501\)\r\n[^]*101,A,3\r\n.*102,A,0\r\n$/);
});

it("lists work without code, and gives no grade while an extension runs", async () => {
  const until = (year: number) => `No submission - Extension granted until: 30 April ${year}, 10:00 PM`;
  const { run, grades } = term({
    "roster.csv": worksheet(["Al Word", "Submitted"], ["Bo Later", until(2999)], ["Cy Over", until(2020)]),
    "in/Al Word_10_assignsubmission_file/answer.docx": "PK",
  });
  const { stdout } = await run(...ROSTER);
  expect(grades("student", "score")).toEqual(["Al Word|0", "Bo Later|", "Cy Over|0"]);
  expect(stdout).toMatch(/Al Word: missing: no code .* answer.docx\n.*Bo Later: .*extension until 30 April 2999/);
});

it("refuses one assignment's worksheet for a download of several", async () => {
  const { run } = term(
    {
      ...under("course/half", HALF),
      "roster.csv": worksheet(["Al Word", "Submitted"]),
      "in/double/Al Word_10_assignsubmission_file/a.js": RIGHT,
      "in/half/Al Word_20_assignsubmission_file/a.js": "const half = (n) => n / 2;",
    },
    { graded: "course" },
  );
  expect(await run(...ROSTER)).toMatchObject({ code: 2, stderr: expect.stringContaining("of one assignment") });
});

it("lets no later upload without the answer take its place", async () => {
  const { run, grades } = term({
    [`${brightspace(1, "Al Demo")}/double.js`]: RIGHT,
    [`${brightspace(1, "Al Demo", "200")}/demo.js`]: 'import { double } from "./double.js"; double(1);',
    [`${brightspace(2, "Bo Worse")}/double.js`]: RIGHT,
    [`${brightspace(2, "Bo Worse", "200")}/double.js`]: WRONG,
    [`${brightspace(4, "Di Nameless")}/double.js`]: WRONG,
    [`${brightspace(4, "Di Nameless", "200")}/double.js`]: "export default (n) => 2 * n;",
    [`${brightspace(3, "Cy Other")}/double.js`]: RIGHT,
    [`${brightspace(3, "Cy Other", "200")}/try.js`]: WRONG,
  });
  const { stdout } = await run();
  expect(grades("student", "score")).toEqual(["Al Demo|3", "Bo Worse|1", "Cy Other|1", "Di Nameless|3"]);
  expect(stdout.match(/^ {2}\w+ \w+(?=:)/gm)).toEqual(["  Cy Other"]);
});

it("matches names that lost letters, and doubts mirrored names and ids with a prefix", async () => {
  const { run, grades, text } = term({
    "roster.csv": "id,name\n0011,?ukasz Wa??sa\n0012,Simon Thomas\n0013,Thomas Simon\n0019,Di Prefix\n0020,Ed Absent\n",
    ...under("in", { "Łukasz Wałęsa.js": RIGHT, "Simon Thomas.js": RIGHT, "s0019.js": RIGHT }),
  });
  expect((await run(...ROSTER)).stdout).toMatch(/^5 students/);
  const uploaded = text("upload.csv").trim().split("\r\n").slice(1);
  expect(uploaded.map((line) => line.split(",").at(-1))).toEqual(["3", "", "", "", "0"]);
  expect(grades("student")).toHaveLength(7);
});

it("matches Dodona's students by their address", async () => {
  const { run, grades } = term({
    "roster.csv": "id,name,email\n1,Boudewijn Janssens,bj@example.org\n",
    "in/info.csv": "filename,id,full_name,email,name_en\n0.js,77,Bo Janssens,bj@example.org,Twice as much",
    "in/0.js": RIGHT,
  });
  await run(...ROSTER);
  expect(grades("student", "score")).toEqual(["Boudewijn Janssens|3"]);
});

it("hands back no report that an adjustment may have overruled", async () => {
  const { cwd, run, write } = term({
    "roster.csv": "id,name\ns1,Jan Peeters\ns2,Jan Peeters\ns3,Jane Doe\n",
    [`${brightspace(501, "Jan Peeters")}/a.js`]: WRONG,
    [`${brightspace(503, "Jane Doe")}/a.js`]: RIGHT,
  });
  expect((await run(...ROSTER)).stdout).toContain("Jan Peeters (s1): ambiguous");
  expect(await zipped(cwd)).toHaveLength(2);
  write({ "out/adjustments.csv": "student,score\ns1,2\n" });
  expect((await run(...ROSTER)).stdout).toContain("an adjustment may overrule its report");
  expect(await zipped(cwd)).toEqual([expect.stringContaining("Jane Doe")]);
});

it("takes no plain file for Canvas', and no student for an exercise", async () => {
  const plain = term(under("in", { "ann.js": RIGHT, "bo.js": RIGHT, "cy_2027_1_lab.js": RIGHT }));
  await plain.run();
  expect(plain.grades("id")).toEqual(["ann", "bo", "cy_2027_1_lab"]);
  const named = term(
    { ...under("course/max", DOUBLE), "in/ann/a.js": RIGHT, "in/bo/a.js": RIGHT, "in/max/a.js": WRONG },
    { graded: "course/max" },
  );
  await named.run();
  expect(named.grades("student", "score")).toEqual(["ann|3", "bo|3", "max|1"]);
});

it.each([
  ["a folder of late work", { "double/ann.js": RIGHT, "late/bo.js": RIGHT }, ["ann|3"]],
  [
    "files of staff",
    { "doejane_1001_5001_a.js": RIGHT, "rubric.pdf": "", "solution.js": RIGHT },
    ["1001|3", "rubric|0", "solution|3"],
  ],
  ["an old solution", { "ann/double/double.js": RIGHT, "ann/solution.js": WRONG, "bo.js": RIGHT }, ["ann|3", "bo|3"]],
])("is not misled by %s", async (_, files, rows) => {
  const { run, grades } = term(under("in", files));
  await run();
  expect(grades("id", "score")).toEqual(rows);
});

it("takes no year for a student's number", async () => {
  const { run, grades } = term({
    "roster.csv": "id,name\n2026-001,Al One\n2026-002,Bo Two\n",
    ...under("in", { "2026-001.js": RIGHT, "visitor_2026.js": RIGHT }),
  });
  await run(...ROSTER);
  expect(grades("student", "score")).toContain("Bo Two|0");
});
