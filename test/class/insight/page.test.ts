import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Window } from "happy-dom";
import { expect, it } from "vitest";
import { loadCourse } from "../../../judge/class/gradebook/exercises.ts";
import type { Cell, Row } from "../../../judge/class/gradebook/rows.ts";
import { settle, standingNotes } from "../../../judge/class/gradebook/standing.ts";
import { classPage, type Overview } from "../../../judge/class/insight/page.ts";
import { assay } from "../../support/command.ts";
import { workspace } from "../../support/workspace.ts";
import { DOUBLE, HALF, under } from "../support.ts";

function textsIn(markup: string) {
  const document = new new Window().DOMParser().parseFromString(markup, "text/html");
  return (selector: string, attribute?: string) =>
    Array.from(document.querySelectorAll(selector), (each) =>
      attribute ? each.getAttribute(attribute) : each.textContent,
    );
}

const absent = (status: Cell["status"], earned?: number): Cell => ({ status, earned, source: "", notes: [] });
const graded = (earned: number): Cell => ({
  ...absent("wrong", earned),
  graded: { key: "", report: "reports/a", tabs: [] },
});
const CELLS = {
  "On time": graded(3),
  Late: settle(graded(3), { days: 2, percent: 20 }, undefined),
  Bonus: settle(graded(1), { days: 1, percent: 10, isAtLeast: true }, { score: 4, comment: "<b>Well argued</b>" }),
  Oral: settle({ ...absent("missing", 0), page: "reports/oral" }, undefined, { score: 2, comment: "" }),
  Absent: absent("missing", 0),
  Unread: absent("unreadable"),
};

async function pageOf(language: "en" | "nl", path: string, more: Partial<Overview> = {}) {
  const folder = workspace({ ...under("double", DOUBLE), ...under("half", HALF), "course.yaml": "title: A & B" });
  const course = await loadCourse(join(folder, path));
  const rows = Object.entries(CELLS).map(([name, cell]): Row => {
    const noted = { ...cell, notes: standingNotes(cell) };
    return { key: name, name, id: name, cells: course.isCourse ? [noted, absent("missing", 0)] : [noted] };
  });
  const findings = course.exercises.map((exercise) => ({ exercise, members: [], groups: [], others: [] }));
  const settings = { language, seed: 1, isolation: "auto" } as Overview["settings"];
  return textsIn(classPage({ course, settings, rows, findings, changes: [], attention: [], ...more }));
}

it("has every student in one bar of the histogram", async () => {
  const bars = (await pageOf("en", "double"))(".histogram li", "aria-label");
  expect(bars.filter((bar) => !bar?.endsWith(" 0 students"))).toEqual([
    "no grade: 1 student",
    "no work: 1 student",
    "60%: 1 student",
    "80%: 1 student",
    "100%: 2 students",
  ]);
});

it("keeps the raw score in view beside a penalty or an adjustment", async () => {
  const texts = await pageOf("en", "double");
  expect([2, 3, 4].map((row) => texts(`#students tbody tr:nth-child(${row}) > *`).slice(0, 5))).toEqual([
    ["Late", "wrong", "2.4", "3", "2 days late. 20% off"],
    ["Bonus", "wrong", "4", "1", "late. score adjusted. comment: <b>Well argued</b>"],
    ["Oral", "missing", "2", "0", "score adjusted"],
  ]);
  expect(texts("#students a", "href").at(-1)).toBe("reports/oral.html");
});

it("shows a course in Dutch, with the links that it is given", async () => {
  const texts = await pageOf("nl", ".", {
    changes: [{ student: "Late", exercise: "double", before: null, after: 2.4 }],
    links: [['a.csv?"', "<a>"]],
    studentHref: ({ id }) => `/students?"${id}`,
  });
  expect([...texts("html", "lang"), ...texts("h1")]).toEqual(["nl", "A & B"]);
  expect(texts(".attention li")).toEqual(["Late, double: van geen score naar 2,4"]);
  expect(texts("#students tbody tr:nth-child(2) > *")).toEqual([
    "Late",
    "fout",
    "2,4",
    "3",
    "double: 2 dagen te laat. 20% aftrek",
    "2,4 (ruw 3)",
    "ontbreekt",
  ]);
  expect(texts("nav a")).toEqual(["Studenten", "Dubbel zoveel", "Halving", "<a>"]);
  expect([texts("nav a", "href").at(-1), texts("#students a", "href")[0]]).toEqual(['a.csv?"', '/students?"On time']);
});

it("gives groups on one tab titles that tell them apart", async () => {
  const bodies = ["return 0", "throw new Error()", "return n === 2 ? 5 : 0", "return n === 2 ? 5 : 1"];
  const files = [...bodies, ...bodies].map((body, index) => [`${index}.js`, `function double(n) { ${body}; }`]);
  const cwd = workspace({
    "x/spec.yaml": 'tabs: [{ tab: twice, cases: ["> double(2)\\n4", "> double(10)\\n20"] }]',
    ...under("in", Object.fromEntries(files)),
  });
  await assay(["batch", "x", "in", "--out", "out"], { cwd });
  expect(textsIn(readFileSync(join(cwd, "out/index.html"), "utf8"))(".group h4")).toEqual([
    "twice: double(2) gives 0",
    "twice: double(2) throws an exception",
    "twice: double(2) gives 5 (way 1 of 2)",
    "twice: double(2) gives 5 (way 2 of 2)",
  ]);
});
