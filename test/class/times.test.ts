import { join } from "node:path";
import { expect, it } from "vitest";
import { localiseAll } from "../../judge/base/language.ts";
import { loadCourse } from "../../judge/class/gradebook/exercises.ts";
import { openDownload } from "../../judge/class/intake/download.ts";
import { pick } from "../../judge/class/intake/pick.ts";
import { readTimes, type Time } from "../../judge/class/intake/times.ts";
import { workspace } from "../support/workspace.ts";
import { DOUBLE, under } from "./support.ts";
import { dodona, schedule } from "./term-support.ts";

function read(...texts: string[]) {
  const times: Time[] = texts.map((text) => ({ text }));
  readTimes(times, "Europe/Brussels");
  return [...new Set(times[0].readings)].map((moment) => new Date(moment).toISOString().slice(0, 16));
}

it.each([
  "2027-03-01 20:05:00 UTC",
  "2027-03-01 15:05:00 -0500",
  "2027-03-02T01:35:00.000+05:30",
  "2027-03-01 2105",
  "2027/3/1 21:05",
  "Mar 1, 2027 905 PM",
  "Mar 1, 2027 9_05\u202FPM",
  "Monday, 1 March 2027, 9:05 PM",
  "maandag, 1 maart 2027, 21:05",
  "1 mrt. 2027 21.05",
])("reads %s", (text) => expect(read(text)).toEqual(["2027-03-01T20:05"]));

it.each([
  [["maandag, 1 februari 2027, 12:05 AM"], ["2027-01-31T23:05"]],
  [["09/03/2027 12:00"], ["2027-03-09T11:00", "2027-09-03T10:00"]],
  [["9-3-27 12:00", "25-3-27 12:00"], ["2027-03-09T11:00"]],
  [["9/3/2027 12:00 PM", "3/25/2027 1:00 PM"], ["2027-09-03T10:00"]],
  [
    ["9/3/2027 12:00", "3/25/2027", "25/3/2027"],
    ["2027-03-09T11:00", "2027-09-03T10:00"],
  ],
  [["3.3.2027"], ["2027-03-02T23:00", "2027-03-03T22:59"]],
  [["2027-10-31 02:30"], ["2027-10-31T00:30", "2027-10-31T01:30"]],
])("gives every reading of the first of %j", (texts, moments) => expect(read(...texts)).toEqual(moments));

it.each([
  "",
  "46455,5",
  "########",
  "31/31/2027 10:00",
  "2027-02-30 10:00",
  "2027-03-01 25:00",
  "Mar 1, 2027 9:05 EST",
  "1 juillet 2027 10:00",
])("cannot read %j", (text) => expect(read(text)).toEqual([]));

/** Which of one student's submissions is the latest and which may be worth more, each with its penalty. */
async function picked(submissions: [time: string, id?: string][], course = "") {
  const folder = workspace({ "course.yaml": course, ...under("double", DOUBLE) });
  const loaded = await loadCourse(join(folder, "double"));
  const files = dodona(submissions.map(([time, id], index) => ({ time, id, code: `const double = ${index};` })));
  const { students } = await openDownload(workspace(files), loaded, () => false);
  const latest = await pick(students[0], loaded.exercises[0], loaded);
  if ("absence" in latest) return `${latest.absence}: ${localiseAll(latest.notes, "en").join()}`;
  return [latest, ...(latest.earlier ?? [])]
    .map(({ source, late, isTimeUnsure }) => `${source}${late ? ` -${late.percent}%` : ""}${isTimeUnsure ? "?" : ""}`)
    .join(", ");
}

it.each<[[string, string?][], unknown]>([
  [
    [
      ["02/04/2024", "8"],
      ["09/03/2024", "7"],
    ],
    "0.js",
  ],
  [
    [
      ["02/04/2024", "7"],
      ["09/03/2024", "8"],
    ],
    "1.js",
  ],
  [[["02/04/2024"], ["09/03/2024"]], "ambiguous: cannot tell which is the latest of 0.js, 1.js"],
  [
    [
      ["02/04/2024", "1.2E+07"],
      ["09/03/2024", "1.3E+07"],
    ],
    expect.stringContaining("ambiguous"),
  ],
  [[["02/04/2024"], ["09/03/2024"], ["25/02/2024"]], "0.js"],
  [[["02/04/2024"], ["09/03/2024"], ["02/25/2024"]], "1.js"],
  [[["05/06/2024"], ["02/03/2024"]], "0.js"],
  [[["2024-03-09 10:00"], ["2024-03-09 10:00"]], expect.stringContaining("ambiguous")],
  [[["2024-03-09 10:00"], ["yesterday"]], expect.stringContaining("ambiguous")],
])("finds the latest of %j", async (submissions, latest) => expect(await picked(submissions)).toEqual(latest));

it.each<[[string, string?][], unknown]>([
  [[["2027-03-08 21:00:59 UTC"]], "0.js"],
  [[["2027-03-08 21:01:00 UTC"]], "0.js -10%"],
  [
    [["2027-03-01 9:00"], ["2027-03-08 9:00"], ["2027-03-09 8:00"], ["2027-03-09 9:00"], ["2027-03-10 9:00"]],
    "4.js -20%, 3.js -10%, 1.js",
  ],
  [[["01/02/2027 10:00"]], "0.js"],
  [[["07/03/2027 10:00"]], "0.js?"],
  [[["09/03/2027 10:00"]], "0.js -10%?"],
  [
    [
      ["07/03/2027 10:00", "2"],
      ["01/03/2027 10:00", "1"],
    ],
    expect.stringContaining("ambiguous: cannot tell which submission counts"),
  ],
])("holds %j against the deadline", async (submissions, found) =>
  expect(await picked(submissions, schedule())).toEqual(found),
);
