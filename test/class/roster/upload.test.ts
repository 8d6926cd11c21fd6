import { describe, expect, it } from "vitest";
import type { Course } from "../../../judge/class/gradebook/exercises.ts";
import { uploadCsv } from "../../../judge/class/roster/upload.ts";
import { BRIGHTSPACE, CANVAS, gradebook, MOODLE, oneExercise, twoExercises, WORKSHEET } from "./support.ts";

async function upload(text: string, paths = ["Jane Doe.js"], given?: Course) {
  const course = given ?? (await oneExercise());
  const { roster, rows } = await gradebook(text, paths, course);
  const written = uploadCsv(roster, rows, course);
  return { lines: written.text.trim().split("\r\n"), remarks: written.remarks.join("\n"), text: written.text };
}

const canvasWith = (...titles: string[]) =>
  [
    `Student,ID,SIS Login ID,Section,${titles.map((title, index) => `${title} (${index + 1})`)}`,
    `Points Possible,,,,${titles.map(() => 12)}`,
    "Jane Doe,101,jdoe,A",
  ].join("\n");

describe("each platform gets its own format, without the other assignments", () => {
  it("Canvas", async () => {
    const { lines, remarks } = await upload(CANVAS);
    expect(lines).toEqual([
      "Student,ID,SIS User ID,SIS Login ID,Section,Twice as much (901)",
      "    Points Possible,,,,,10",
      '"Doe, Jane",101,s001,jdoe,Group A,3.33',
      '"Müller, Zoë",102,s002,zmuller,Group A,0',
      '"Berg, Jan van der",103,s003,jberg,Group B,0',
    ]);
    expect(remarks).toBe('upload.csv fills the column "Twice as much (901)", scaled from 3 to 10 points.');
  });

  it("a worksheet", async () => {
    expect((await upload(WORKSHEET)).lines).toEqual([
      "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade)",
      expect.stringMatching(/^Participant 11,Jane Doe,.*PM",6.67,20.00,Yes,"Monday, 15 February 2027, 9:05 PM",-$/),
      "Participant 12,Zoë Müller,zoe@example.org,No submission,0,20.00,Yes,-,-",
    ]);
  });

  it("Moodle's gradebook, less a key that some lack", async () => {
    const { lines, remarks } = await upload(MOODLE);
    expect(lines).toEqual([
      "First name,Last name,Email address,Assignment: Twice as much (Real),Last downloaded from this course",
      "Jane,Doe,jane@example.org,1,1802700000",
      "Zoë,Müller,zoe@example.org,0,1802700000",
    ]);
    expect(remarks).toMatch(/no maximum for it: see that it is 3.*\n.*identify users by "Email address"/);
  });

  it("Brightspace", async () => {
    expect((await upload(BRIGHTSPACE)).lines).toEqual([
      "OrgDefinedId,Username,Twice as much Points Grade <Numeric MaxPoints:6 Weight:5>,End-of-Line Indicator",
      "#0001,#jdoe,2,#",
      "#0002,#zmuller,0,#",
    ]);
  });

  it("a plain list, in which a name is no formula", async () => {
    expect((await upload("id,name\n007,Jane Doe\n8,=1+1")).lines).toEqual([
      "id,name,Twice as much",
      "007,Jane Doe,1",
      "8,'=1+1,0",
    ]);
  });
});

it("gives no 0 to somebody who is in doubt or excused, and tells of a grade that it replaces", async () => {
  const roster = CANVAS.replace("shy,,", "shy,9,").replace(",,,EX", ",,EX,EX");
  const { lines, remarks } = await upload(roster, ["Jane Doe/double.js", "Jan Berg/double.js"]);
  expect(lines.slice(2)).toEqual(['"Doe, Jane",101,s001,jdoe,Group A,3.33']);
  expect(remarks.split("\n").slice(1)).toEqual([
    'It replaces the platform\'s grade of 1 student: "Doe, Jane".',
    'It leaves 1 student excused or unassigned: "Müller, Zoë".',
    'It lacks a grade for 1 student: "Berg, Jan van der".',
    'It leaves out work that matches nobody: "Jan Berg". Check who got a 0.',
  ]);
});

it("starts without a byte order mark where Canvas would stumble over one", async () => {
  const { text } = await upload("LastName,FirstName,ID,SIS Login ID,Section\nPoints Possible\nDoe,Jane,101,jdoe,A");
  expect(text).toMatch(/^LastName,FirstName,ID/);
});

describe("the column", () => {
  const columns = ({ lines }: { lines: string[] }) => lines.map((line) => line.split(",").slice(4).join());

  it.each([
    [canvasWith("Essay", "Dubbel zoveel"), ["Dubbel zoveel (2)", "12", "4"]],
    [canvasWith("Lab 1"), ["Lab 1 (1)", "12", "4"]],
    [`${canvasWith("Lab 1")},7`, ["Twice as much", "3", "1"]],
    [canvasWith("Lab 1", "Lab 2"), ["Twice as much", "3", "1"]],
  ])("of one exercise, in %j", async (roster, expected) => expect(columns(await upload(roster))).toEqual(expected));

  it.each([
    [
      ["Twice as much", "Halving", "Basics"],
      ["Twice as much (1),Halving (2)", "12,12", "4,12"],
    ],
    [
      ["Halving", "Essay"],
      ["Twice as much,Halving (1)", "3,12", "1,12"],
    ],
    [
      ["Basics", "Essay"],
      ["Basics (1)", "12", "6"],
    ],
    [
      ["Week 1", "Essay"],
      ["Week 1 (1)", "12", "6"],
    ],
    [["Essay"], ["Basics", "4", "2"]],
  ])("of a course, among %j", async (titles, expected) => {
    const course = await twoExercises("title: Basics\nseries: [{ name: Week 1, exercises: [double, half] }]");
    const paths = ["Jane Doe/double.js", "Jane Doe/half.js", "Stranger/double.js"];
    expect(columns(await upload(canvasWith(...titles), paths, course))).toEqual(expected);
  });
});
