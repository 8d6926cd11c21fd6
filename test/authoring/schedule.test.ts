import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Ajv } from "ajv";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { findSchedule, readSchedule } from "../../judge/authoring/schedule.ts";
import { loadCourse } from "../../judge/class/gradebook/exercises.ts";
import { DOUBLE, HALF, under } from "../class/support.ts";
import { assay } from "../support/command.ts";
import { root, workspace } from "../support/workspace.ts";

const COURSE = `title: Programming 1
timezone: Europe/Brussels
series:
  - name: Week 1
    exercises: [double, half]
    opens: 2027-02-08 09:00
    deadline: 2027-02-15 22:00
    late: 10%/day
    attempts: 5/day
`;
const courseWith = (text: string | Buffer) =>
  workspace({ "course.yaml": text, ...under("double", DOUBLE), ...under("a/b/c/half", HALF) });
const read = (text: string | Buffer) => readSchedule(join(courseWith(text), "course.yaml"));

it.each([COURSE, Buffer.from(`\uFEFF${COURSE.replaceAll("\n", "\r\n")}`, "utf16le")])("reads a course: %#", (text) => {
  const { title, timezone, series } = read(text);
  expect({ title, timezone }).toEqual({ title: "Programming 1", timezone: "Europe/Brussels" });
  expect(series.map(({ folders, ...rest }) => ({ ...rest, names: folders.map((each) => basename(each)) }))).toEqual([
    {
      name: "Week 1",
      names: ["double", "half"],
      opens: Date.UTC(2027, 1, 8, 8),
      deadline: Date.UTC(2027, 1, 15, 21, 0, 59, 999),
      late: { percent: 10, isDaily: true },
      attempts: { count: 5, isDaily: true },
    },
  ]);
});

it.each([
  ["2027-07-15 22:00", "2027-07-15T20:00:59.999Z"],
  ["2027-02-15T9:05:30", "2027-02-15T08:05:30.999Z"],
  ["2027-02-15 22:00 -05:00", "2027-02-16T03:00:59.999Z"],
  ["2027-10-31 02:30+01:00", "2027-10-31T01:30:59.999Z"],
  ["2027-02-15 24:00", "2027-02-15T23:00:59.999Z"],
])("takes the deadline %s to end at %s", (written, moment) => {
  const [{ deadline }] = read(COURSE.replace("2027-02-15 22:00", written)).series;
  expect(new Date(deadline).toISOString()).toBe(moment);
});

it.each([
  ["2027-02-15 22:00", "03/04/2027 22:00", /:7:15: .*a date and a time/],
  ["2027-02-15 22:00", "2027-02-15", /:7:15: .*a date and a time/],
  ["2027-02-15 22:00", "2027-02-30 22:00", /:7:15: there is no such date/],
  ["2027-02-15 22:00", "2027-03-28 02:30", /:7:15: the clocks change/],
  ["2027-02-15 22:00", "2027-10-31 02:30", /:7:15: the clocks change/],
  ["2027-02-15 22:00", "2027-02-01 22:00", /:7:15: .*before the series opens/],
  ["    deadline: 2027-02-15 22:00\n", "", /:7:5: nothing is late without/],
  ["deadline", "dedline", /:7:5: unknown key.*\n.*deadline/],
  ["10%/day", "110%", /:8:11: .*0% to 100%/],
  ["10%/day", "0.1", /:8:11: .*0% to 100%/],
  ["timezone: Europe/Brussels\n", "", /needs the course's time zone/],
  ["Europe/Brussels", "Brussels", /:2:11: .*\n.*Europe\/Brussels/],
  ["Europe/Brussels", "EST", /:2:11: this is no time zone/],
  ["half]", "hafl]", /:5:25: .*\n.*"half"/],
  ["half]", "./double/]", /:5:25: .*listed twice/],
])("refuses %j changed into %j", (from, to, message) => {
  expect(() => read(COURSE.replace(from, to))).toThrow(message);
});

it("holds for one exercise at any depth, and for a folder around the course", async () => {
  const deep = await loadCourse(join(courseWith(COURSE), "a/b/c/half"));
  expect(deep.exercises[0].series?.name).toBe("Week 1");
  const files = { "course.yaml": COURSE, ...under("double", DOUBLE), ...under("half", HALF) };
  expect((await loadCourse(workspace(under("term", files)))).exercises[1].series?.name).toBe("Week 1");
  await expect(loadCourse(workspace({ ...under("a", files), ...under("b", files) }))).rejects.toThrow("one course");
});

it("passes over another course's file far above, but not over a misnamed one", () => {
  expect(findSchedule(join(courseWith("chapters: 3"), "a/b/c/half"))).toBeUndefined();
  for (const name of ["course.yml", "Course.YML.txt"])
    expect(() => findSchedule(workspace({ [name]: COURSE }))).toThrow("Rename it to course.yaml");
});

it("is checked by `verify`, beside the exercises", async () => {
  const cwd = workspace({ "course.yaml": COURSE, "double/spec.yaml": "tabs: 3" });
  const [text, json] = await Promise.all(
    [[], ["--format", "json"]].map((flags) => assay(["verify", ".", ...flags], { cwd })),
  );
  expect(text.stdout).toContain("course.yaml:5:25: error: the course has no exercise of this name");
  expect(text.stdout).toContain("1 problem in course.yaml, and 1 problem in 1 exercise.");
  expect([text.code, json.code]).toEqual([1, 1]);
  expect(JSON.parse(json.stdout)).toMatchObject({
    courses: [{ ok: false, problems: [{ file: "course.yaml", line: 5, column: 25 }] }],
    exercises: [{ ok: false }],
  });
});

it("fails `verify` on its own", async () => {
  const cwd = workspace({ "course.yaml": COURSE, ...under("half", HALF) });
  const { code, stdout } = await assay(["verify", "half", "--format", "json"], { cwd });
  expect({ code, ...JSON.parse(stdout) }).toMatchObject({ code: 1, ok: false, exercises: [{ ok: true }] });
});

it("has a published schema that is up to date", () => {
  const published = readFileSync(join(root, "schemas/course.schema.json"), "utf8");
  expect(published).toBe(
    String(execFileSync(process.execPath, [join(root, "scripts/schemas.mjs"), "--print", "course"])),
  );
  const validate = new Ajv().compile(JSON.parse(published));
  expect([COURSE, COURSE.replace("10%", "10")].map((text) => validate(parse(text)))).toEqual([true, false]);
});
