import { expect, it } from "vitest";
import { daysLate, latenessOf } from "../../judge/class/gradebook/lateness.ts";
import type { Cell } from "../../judge/class/gradebook/rows.ts";
import { readScore, settle, standingOf } from "../../judge/class/gradebook/standing.ts";
import { standingPage } from "../../judge/report/html/standing.ts";

const at = (time: string) => new Date(time).getTime();

it.each([
  ["2027-03-27T22:00:59+01:00", 0],
  ["2027-03-27T22:01:00+01:00", 1],
  ["2027-03-28T22:00:59+02:00", 1],
  ["2027-03-28T22:01:00+02:00", 2],
  ["2027-04-27T21:00:00+02:00", 31],
])("counts days by the calendar when summer time starts: %s is %i late", (time, days) => {
  expect(daysLate(at(time), at("2027-03-27T22:00:59.999+01:00"), "Europe/Brussels")).toBe(days);
});

it.each([
  [0, { percent: 10, isDaily: true }, undefined],
  [3, { percent: 0.1, isDaily: true }, 0.3],
  [11, { percent: 10, isDaily: true }, 100],
  [3, { percent: 20, isDaily: false }, 20],
  [3, { percent: 0, isDaily: false }, 0],
  [1, undefined, 100],
])("takes off for %i days at %j: %s", (days, late, percent) => {
  expect(latenessOf(days, { late })?.percent).toBe(percent);
});

const GRADED: Cell = { status: "wrong", earned: 3, source: "", notes: [] };
const LATE = { days: 1, percent: 10 };

it("puts an adjusted score above the penalty, and can settle a cell again", () => {
  const late = settle(GRADED, LATE, { comment: "Seen" });
  expect(late).toMatchObject({ earned: 2.7, raw: 3 });
  const adjusted = settle(late, LATE, { score: 0, comment: "" });
  expect(adjusted).toMatchObject({ earned: 0, raw: 3 });
  expect(standingOf("A", adjusted)).toEqual({ student: "A", earned: 0, late: { days: 1, percent: 0 }, adjusted: true });
  expect(settle(adjusted, undefined, undefined)).toEqual(GRADED);
});

it("gives work without a grade one only through an adjusted score", () => {
  const open: Cell = { status: "ambiguous", source: "", notes: [] };
  expect(settle(open, LATE, { comment: "Come by" }).earned).toBeUndefined();
  expect(settle(open, LATE, { score: 2, comment: "" })).toMatchObject({ earned: 2, raw: undefined });
});

it("reads a score as people type it, and nothing else", () => {
  const read = (texts: string[], possible = 20) => texts.map((text) => readScore(text, possible));
  expect(read(["2", " 2,5 ", "2.50", ",5", "0", "1,500"])).toEqual([2, 2.5, 2.5, 0.5, 0, 1.5]);
  const refused = ["", "+2", "-1", "50%", "2/3", "1e1", "0x2", "1 2", "1,2,3", "A", "Infinity", "1,500", "1.500"];
  expect(read(refused, 2000)).toEqual(refused.map(() => undefined));
});

it("keeps a name and a comment text on the page for work that was not graded", () => {
  const page = standingPage("T", 3, { student: "<i>A", earned: 2, adjusted: true, comment: "<b>\u001b" }, "nl");
  for (const part of ["&lt;i&gt;A", "&lt;b&gt;\\u001b", "2/3", "Je lesgever heeft"]) expect(page).toContain(part);
});
