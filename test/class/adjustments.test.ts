import { expect, it } from "vitest";
import { readAdjustments } from "../../judge/class/gradebook/adjustments.ts";
import { oneExercise, twoExercises } from "./roster/support.ts";
import { RIGHT, under, WRONG } from "./support.ts";
import { term } from "./term-support.ts";

const STUDENTS = [
  { key: "1", id: "007", name: "Zoë Sample", aliases: ["zoe@example.org"] },
  { key: "2", id: "12", name: "Sam Twin" },
  { key: "3", id: "13", name: "Sam Twin" },
];
const HEADINGS = "student,exercise,score,comment\n";

async function read(text: string | Buffer, load = twoExercises) {
  const course = await load();
  return readAdjustments(Buffer.from(text), "adjustments.csv", STUDENTS, course)(STUDENTS[0], course.exercises[0]);
}

it.each([
  `${HEADINGS}007,double,"2,5",Très bien\n12,half,,\n`,
  "Week 1\n\nComment;Score;Exercise;Student;Who decided\r\nTrès bien;2,50;Twice as much;7;me\r\n;;;;\r\n",
  Buffer.from(`${HEADINGS}"Sample, Zoë", Double ,2.5,Très bien,,\n`, "latin1"),
  Buffer.from("\uFEFFstudent\texercise\tscore\tcomment\nZOE@example.org\tdouble\t2.5\tTrès bien", "utf16le"),
])("reads a row however it is saved: %#", async (text) => {
  expect(await read(text)).toMatchObject({ score: 2.5, comment: "Très bien" });
});

it("needs no exercise where there is one, and no score for a comment", async () => {
  expect(await read("student,score\n007,0", oneExercise)).toMatchObject({ score: 0, comment: "" });
  expect(await read(`${HEADINGS}007,,,"a\nb"`, oneExercise)).toMatchObject({ score: undefined, comment: "a\nb" });
  expect(await read("")).toBeUndefined();
});

it.each([
  ["Zoe Sampel,double,1,", ':2: "Zoe Sampel" matches nobody\n  Did you mean "Zoë Sample"?'],
  ["Sam Twin,double,1,", ':2: "Sam Twin" matches several students: "Sam Twin (12)", "Sam Twin (13)"'],
  [",double,1,", ":2: this row names no student"],
  ["007,dubble,1,", ':2: "dubble" is no exercise of this batch\n  Did you mean "double"?'],
  ["007,,1,", ":2: this row names no exercise"],
  ["007,double,1,\n\nZoë Sample,Dubbel zoveel,,Hi", ":4: line 2 is for the same student and exercise"],
  ["007,double,+2,", ':2: "+2" is no score'],
  ["007,double,50%,", ':2: "50%" is no score'],
  ["007,double,2,5", ":2: this may be the score 2,5"],
  ["007,double,2,5,", ":2: this may be the score 2,5"],
  ["007,double,2,Good, but late", ':2: this row has more fields than there are headings: "but late"'],
  [`007,double,2,${"x".repeat(10_001)}`, ":2: this comment is longer than the limit"],
])("refuses a row, with its line: %#", (rows, message) => expect(read(HEADINGS + rows)).rejects.toThrow(message));

it.each([
  ["007,double,2,Fine", ":1: there are no headings"],
  ["student,exercise,grade,comment\n007,double,2,", ':1: there is no column "score", and "grade" is not understood'],
  ["student,exercise,score,score\n007,double,2,1", ':1: two columns are called "score"'],
  [`007,double,2,\n${HEADINGS}`, ":1: this row stands above the headings"],
])("refuses the headings of %j", (text, message) => expect(read(text)).rejects.toThrow(message));

it("adjusts the person on the roster, and not the unmatched file with their name or id", async () => {
  const { run, text } = term({
    "roster.csv": "id,name\ns1,Ann Lee\n22,Bo Ray\ns3,Cy Fine\n",
    ...under("in", { "Ann Lee.js": WRONG, "s1.js": RIGHT, "22.js": WRONG, "Bo Ray.js": RIGHT, "s3.js": RIGHT }),
    "out/adjustments.csv": "student,score\nAnn Lee,2\n22,1.5\n",
  });
  expect((await run("--roster", "roster.csv")).code).toBe(0);
  expect(text("upload.csv")).toContain("s1,Ann Lee,2\r\n22,Bo Ray,1.5\r\n");
});

it("takes rows of grades.csv by their id, and refuses the whole file", async () => {
  const { run, write, text, grades } = term({
    "roster.csv": "id,name\ns1,Sam Twin\ns2,Sam Twin\ns3,Cy Other\n",
    ...under("in", { "s1.js": WRONG, "s2.js": WRONG, "s3.js": RIGHT }),
  });
  const adjusted = (content: string) => (write({ "out/adjustments.csv": content }), run("--roster", "roster.csv"));
  await adjusted("");
  const edited = text("grades.csv").replace("s2,wrong,1", "s2,wrong,2");
  expect(await adjusted(edited)).toMatchObject({ code: 2, stderr: expect.stringContaining("a copy of grades.csv") });
  expect((await adjusted("student,id,score\nCy Other,s1,2")).stderr).toContain(':2: "s1" is the id of somebody other');
  await adjusted(edited.replace(/^.*,s[13],.*\r\n/gm, ""));
  expect(grades("id", "score")).toEqual(["s3|3", "s1|1", "s2|2"]);
});
