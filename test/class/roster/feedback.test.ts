import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished, vi } from "vitest";
import { fromBufferPromise } from "yauzl";
import type { Course } from "../../../judge/class/gradebook/exercises.ts";
import { writeFeedback, type ReportOf } from "../../../judge/class/roster/feedback.ts";
import { workspace } from "../../support/workspace.ts";
import { BRIGHTSPACE, CANVAS, gradebook, MOODLE, oneExercise, twoExercises, WORKSHEET } from "./support.ts";

const reportOf: ReportOf = (_, { name }, exercise) => `${name} ${exercise}`;

async function feedback(list: string, paths: string[], course: Course) {
  const file = join(workspace(), "feedback.zip");
  const { roster, rows } = await gradebook(list, paths, course);
  const remarks = await writeFeedback(file, roster, rows, course, reportOf);
  const bytes = readFileSync(file);
  const zip = await fromBufferPromise(bytes);
  const files: Record<string, string> = {};
  for await (const entry of zip.eachEntry()) files[entry.fileName] = await text(await zip.openReadStreamPromise(entry));
  return { files, remarks, bytes };
}

it.each<[string, string, string[], Record<string, string>]>([
  [
    "Canvas, whose first two numbers are the user and the attachment",
    CANVAS,
    ["doejane_LATE_101_9001_double.js", "team_1_102_9002_double.js"],
    { "doejane_101_9001_report.html": "Doe, Jane 0", "team1_102_9002_report.html": "Müller, Zoë 0" },
  ],
  ["anonymous Canvas", CANVAS, ["anon_a1B2c_9001_double.js"], { "anon_a1B2c_9001_report.html": "anon_a1B2c 0" }],
  [
    "Moodle's gradebook",
    MOODLE,
    ["Jane Doe_5_assignsubmission_file/double.js"],
    { "Jane Doe_5_assignsubmission_file_report.html": "Jane Doe 0" },
  ],
  [
    "a worksheet, which reaches absent students too",
    WORKSHEET.replace("Zoë Müller", "../Zoë_11_x"),
    ["Jane Doe_11_assignsubmission_file_double.js"],
    {
      "Jane Doe_11_assignsubmission_file_report.html": "Jane Doe 0",
      "Zoë 11 x_12_assignsubmission_file_report.html": "../Zoë_11_x 0",
    },
  ],
  [
    "Brightspace",
    BRIGHTSPACE,
    ["2-77 - Jane Doe - Mar 3, 2027 905 AM/double.js", "3-77 - Zoë Müller - Mar 3, 2027 906 AM - double.js"],
    {
      "2-77 - Jane Doe - Mar 3, 2027 905 AM/report.html": "Jane Doe 0",
      "3-77 - Zoë Müller - Mar 3, 2027 906 AM - report.html": "Zoë Müller 0",
    },
  ],
  ["no download", MOODLE, [], { "jane-doe/report.html": "Jane Doe 0", "zoë-müller/report.html": "Zoë Müller 0" }],
])("names the reports for %s", async (_, roster, paths, files) => {
  expect((await feedback(roster, paths, await oneExercise())).files).toEqual(files);
});

it("attaches the report of each exercise to its own file, and says who cannot be reached", async () => {
  const paths = ["doejane_101_9001_double.js", "doejane_101_9002_half.js"];
  const { files, remarks } = await feedback(CANVAS, paths, await twoExercises());
  expect(files).toEqual({
    "doejane_101_9001_report-double.html": "Doe, Jane 0",
    "doejane_101_9002_report-half.html": "Doe, Jane 1",
  });
  expect(remarks[0]).toMatch(/lacks the report of 2 students.*"Berg, Jan van der", "Müller, Zoë"/);
});

it("writes the same bytes on another day", async () => {
  const course = await oneExercise();
  const first = await feedback(MOODLE, [], course);
  vi.setSystemTime(Date.now() + 86_400_000);
  onTestFinished(() => void vi.useRealTimers());
  expect((await feedback(MOODLE, [], course)).bytes).toEqual(first.bytes);
});

it("keeps the earlier zip when a report fails, and names a place that cannot be written", async () => {
  const course = await oneExercise();
  const folder = workspace({ "feedback.zip": "earlier" });
  const file = join(folder, "feedback.zip");
  const { roster, rows } = await gradebook(MOODLE, [], course);
  const failing: ReportOf = (_, { person }) => (person === 0 ? "fine" : Promise.reject(new Error("lost")));
  await expect(writeFeedback(file, roster, rows, course, failing)).rejects.toThrow("lost");
  expect([readdirSync(folder), readFileSync(file, "utf8")]).toEqual([["feedback.zip"], "earlier"]);
  await expect(writeFeedback(join(file, "a/b.zip"), roster, rows, course, reportOf)).rejects.toThrow(/b\.zip: no such/);
});
