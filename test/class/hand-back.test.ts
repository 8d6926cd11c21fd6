import { join } from "node:path";
import { expect, it } from "vitest";
import { listZip } from "../../judge/class/intake/zip.ts";
import { RIGHT, WRONG, zipOf } from "./support.ts";
import { schedule, term } from "./term-support.ts";

const ORIGINAL = `function double(n) {
  const sign = n < 0 ? -1 : 1;
  const steps = [];
  let total = 0;
  for (let i = 0; i < Math.abs(n); i++) {
    steps.push({ at: i, size: 2 });
    if (steps.length > 10000) throw new RangeError("too far");
  }
  while (steps.length > 0) {
    const step = steps.pop();
    total += step.size * sign;
  }
  return total === 0 ? 0 : Math.round(total);
}`;
const COPY = `// All my own\n${ORIGINAL.replaceAll("steps", "pile").replaceAll("total", "sum").replaceAll("sign", "way").replaceAll("\n  ", "\n\t")}`;
const COLUMNS = ["student", "status", "score", "raw score", "days late", "comment"];
const lines = (text: string) => text.replace("\uFEFF", "").trimEnd().split("\r\n");

async function feedbackIn(cwd: string) {
  const { entries, close } = await listZip(join(cwd, "out/feedback.zip"), 100);
  const files: Record<string, string> = {};
  for (const { path, read } of entries) files[path.join("/")] = String(await read?.(1e6));
  close();
  return files;
}

it("takes a Canvas class from download to upload", async () => {
  const { cwd, run, text, grades } = term({
    "course/course.yaml": schedule(),
    "export.csv": `Student,ID,SIS User ID,SIS Login ID,Section,Twice as much (901),Essay (902)
    Points Possible,,,,,10.00,20.00
"Absent, Abe",101,s1,abe,A,,4.00
"Adjusted, Adèle",102,s2,adele,A,,
"Copy, Cas",103,s3,cas,A,,
"Late, Lou",104,s4,lou,A,,
"Original, Oli",105,s5,oli,A,,
`,
    "out/adjustments.csv": "student;exercise;score;comment\r\ns2;double;2,4;Close <enough>\r\n",
    in: await zipOf({
      "adjustedadele_102_9002_lab.js": WRONG,
      "copycas_103_9003_mine.js": COPY,
      "latelou_LATE_104_9004_lab.js": RIGHT,
      "originaloli_105_9005_lab.js": ORIGINAL,
    }),
  });
  const { code, stdout } = await run("--roster", "export.csv");
  expect(code).toBe(0);
  expect(stdout).toMatch(/Late, Lou: correct: late.*one day was counted/);
  expect(grades(...COLUMNS)).toEqual([
    "Absent, Abe|missing|0|0||",
    "Adjusted, Adèle|wrong|2.4|1||Close <enough>",
    "Copy, Cas|correct|3|3||",
    "Late, Lou|correct|2.7|3|1|",
    "Original, Oli|correct|3|3||",
  ]);
  expect(lines(text("upload.csv"))).toEqual([
    "Student,ID,SIS User ID,SIS Login ID,Section,Twice as much (901)",
    "    Points Possible,,,,,10",
    '"Absent, Abe",101,s1,abe,A,0',
    '"Adjusted, Adèle",102,s2,adele,A,8',
    '"Copy, Cas",103,s3,cas,A,10',
    '"Late, Lou",104,s4,lou,A,9',
    '"Original, Oli",105,s5,oli,A,10',
  ]);
  expect(lines(text("similarity.csv")).slice(1)).toEqual(['double,"Copy, Cas","Original, Oli",1']);
  const feedback = await feedbackIn(cwd);
  expect(feedback).toEqual({
    "adjustedadele_102_9002_report.html": expect.stringMatching(
      /2\.4\/3.*Adjusted, Adèle.*1\/3.*Close &lt;enough&gt;/s,
    ),
    "copycas_103_9003_report.html": expect.stringContaining("Copy, Cas"),
    "latelou_104_9004_report.html": expect.stringMatching(
      /2\.7\/3.*Late, Lou.*handed in late\. That takes 10% off\. How late/s,
    ),
    "originaloli_105_9005_report.html": expect.stringContaining("Original, Oli"),
  });
  expect(feedback["copycas_103_9003_report.html"]).not.toMatch(/Oli|alike|similar/);
});

it("takes a Moodle class from download to upload", async () => {
  const people = [
    ["Abe Absent", "No submission", "-"],
    ["Adèle Adjusted", "Submitted for grading", "Monday, 8 March 2027, 9:00 AM"],
    [
      "Cas Copy",
      "Submitted for grading - Extension granted until: Friday, 12 March 2027, 10:00 PM",
      "Friday, 12 March 2027, 10:00 PM",
    ],
    ["Lou Late", "Submitted for grading - 1 day 1 min late", "Tuesday, 9 March 2027, 10:01 PM"],
    ["Oli Original", "Submitted for grading", "Monday, 8 March 2027, 10:00 PM"],
  ];
  const worksheet = (gradeOf: (index: number) => number | string) => [
    "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)",
    ...people.map((person, index) => {
      const [name, status, time] = person.map((field) => (field.includes(",") ? `"${field}"` : field));
      return `Participant 1${index},${name},${status},${gradeOf(index)},30.00,${time},-`;
    }),
  ];
  const work = [WRONG, COPY, RIGHT, ORIGINAL].map((code, index) => [
    `${people[index + 1][0]}_1${index + 1}_assignsubmission_file/lab.js`,
    code,
  ]);
  const { cwd, run, text, grades } = term({
    "course/course.yaml": schedule(),
    "out/worksheet.csv": worksheet(() => "").join("\n"),
    "out/adjustments.csv": "student,score,comment\nadele adjusted,2.5,Close\nAbe Absent,,Come and see me\n",
    in: await zipOf(Object.fromEntries(work)),
  });
  const { code, stdout } = await run("--roster", "out/worksheet.csv");
  expect(code).toBe(0);
  expect(stdout).not.toContain("To look at yourself");
  expect(grades(...COLUMNS)).toEqual([
    "Abe Absent|missing|0|0||Come and see me",
    "Adèle Adjusted|wrong|2.5|1||Close",
    "Cas Copy|correct|3|3||",
    "Lou Late|correct|2.4|3|2|",
    "Oli Original|correct|3|3||",
  ]);
  expect(lines(text("upload.csv"))).toEqual(worksheet((index) => [0, 25, 30, 24, 30][index]));
  expect(lines(text("similarity.csv")).slice(1)).toEqual(["double,Cas Copy,Oli Original,1"]);
  expect(await feedbackIn(cwd)).toEqual({
    "Abe Absent_10_assignsubmission_file_report.html": expect.stringMatching(/0\/3.*Abe Absent.*Come and see me/s),
    "Adèle Adjusted_11_assignsubmission_file_report.html": expect.stringMatching(/2\.5\/3.*Adèle Adjusted.*Close/s),
    "Cas Copy_12_assignsubmission_file_report.html": expect.stringContaining("Cas Copy"),
    "Lou Late_13_assignsubmission_file_report.html": expect.stringMatching(/2\.4\/3.*Lou Late.*2 days late/s),
    "Oli Original_14_assignsubmission_file_report.html": expect.stringContaining("Oli Original"),
  });
});

it("says which grades Moodle will skip", async () => {
  const { run } = term({
    "worksheet.csv": `Identifier,Full name,Grade,Maximum Grade,Grade can be changed,Last modified (grade)
Participant 11,Al Locked,1.00,3.00,No,-
Participant 12,Bo Open,1.00,3.00,Yes,-
Participant 13,Cy Same,0.00,3.00,No,-`,
    "in/Al Locked_11_assignsubmission_file/a.js": RIGHT,
    "in/Bo Open_12_assignsubmission_file/a.js": RIGHT,
  });
  expect((await run("--roster", "worksheet.csv")).stdout).toMatch(
    /replaces the platform's grade of 1 student: "Bo Open".\n +Moodle will skip the grade of 1 student.*: "Al Locked"/,
  );
});
