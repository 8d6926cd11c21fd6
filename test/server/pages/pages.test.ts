import { DomUtils, parseDocument } from "htmlparser2";
import { expect, it } from "vitest";
import { timeLabel } from "../../../judge/server/contract/labels.ts";
import type { ExerciseView, Visit } from "../../../judge/server/contract/views.ts";
import { siteAssets } from "../../../judge/server/pages/assets.ts";
import { coursePage } from "../../../judge/server/pages/course.ts";
import { exercisePage } from "../../../judge/server/pages/exercise.ts";
import { noticePage } from "../../../judge/server/pages/layout.ts";

const DAY = 86_400_000;
const deadline = Date.parse("2027-02-15T21:00:59.999Z");
const visit: Visit = {
  language: "en",
  title: "Programming",
  timezone: "Europe/Brussels",
  now: deadline + DAY,
  user: { id: 1, name: "Ada Example", role: "student" },
  csrf: "csrf",
  styleNonce: "nonce",
};
const view: ExerciseView = {
  id: "week 1/sum#2",
  title: { en: "Sum", nl: "Som" },
  progress: { earned: 2.7, possible: 3, attemptsLeft: 1 },
  submissions: 2,
  series: { name: "Week 1", deadline, late: { percent: 10, isDaily: true }, attempts: { count: 3, isDaily: false } },
  description: "<h2>Sum</h2><p>Add them.</p>",
  starter: { "submission.ts": "" },
  earlier: [],
};
const textOf = (page: string) => DomUtils.textContent(parseDocument(page));

it("tells times in the course's zone, in summer too", () => {
  expect(timeLabel(visit, deadline)).toMatch(/15 Feb 2027, 22:00$/);
  expect(timeLabel({ ...visit, language: "nl" }, "2027-05-01T22:30:00Z")).toMatch(/^zo 2 mei 2027,? 00:30$/);
});

it("lists series with their terms and the student's progress", () => {
  const fresh = { ...view, submissions: 0, progress: { ...view.progress, earned: null } };
  const page = coursePage(visit, [
    { ...view.series, exercises: [{ ...view, hasCorrect: true, extension: deadline + 2 * DAY }, view, fresh] },
    { name: "Week 2", opens: deadline + 7 * DAY, exercises: [] },
  ]);
  expect(textOf(page)).toMatch(
    /1 of 3 solved.*Was due.*15 Feb.*10% a day.*3 attempts.*1 attempt left.*for you until.*17 Feb.*2\.7\/3.*Not started.*Opens.*22 Feb/s,
  );
  expect(page).toContain('href="/exercises/week%201/sum%232"');
});

it("shows an extension in place of the deadline, an adjustment, and the title once", () => {
  const text = textOf(
    exercisePage(visit, { ...view, extension: deadline + 2 * DAY, adjustment: { score: 0, comment: "Copied" } }),
  );
  expect(text).toMatch(/Extended for you until.*17 Feb.*set your score to 0\/3\. From your instructor: Copied/s);
  expect(text).not.toMatch(/15 Feb|SumAdd/);
});

it("keeps names, titles, comments and code as text", () => {
  const text = `"'></title></script><x-y a='&amp;`;
  const named = { ...visit, title: text, user: { ...visit.user, name: text } };
  const own = {
    ...view,
    id: text,
    title: text,
    series: { name: text },
    starter: { [text]: text },
    adjustment: { comment: text },
  };
  const pages = [
    noticePage(named, text),
    coursePage(named, [{ name: text, exercises: [own] }]),
    exercisePage(named, own),
  ];
  for (const page of pages) {
    expect(page).not.toContain("<x-y");
    expect(textOf(page)).toContain(text);
  }
  const { attribs } = DomUtils.getElementById("workspace", parseDocument(pages[2]));
  expect(JSON.parse(attribs["data-workspace"]).starter).toEqual(own.starter);
});

it("links to the staff pages for staff only, and signs out no stranger", () => {
  const pageFor = (user) => noticePage({ ...visit, user }, "");
  expect(noticePage({ ...visit, isStaff: true }, "")).toContain('href="/staff"');
  expect(pageFor(visit.user)).not.toContain("/staff");
  expect(pageFor(undefined)).not.toContain("/out");
});

it("has every font that formulas ask for, and stays under a megabyte", () => {
  const assets = siteAssets();
  const fonts = Array.from(
    String(assets.get("formulas.css").bytes).matchAll(/url\("?\.\/([^")]+)/g),
    ([, name]) => name,
  );
  expect(new Set(fonts.map((name) => assets.get(name)?.type))).toEqual(new Set(["font/woff2"]));
  expect([...assets.values()].reduce((sum, { bytes }) => sum + bytes.length, 0)).toBeLessThan(2 ** 20);
});
