import { expect, it } from "vitest";
import { HALF, RIGHT, under } from "./support.ts";
import { schedule, term } from "./term-support.ts";

it("calls a student missing only when all of a course is", async () => {
  const { run, grades, text } = term(
    {
      ...under("course/half", HALF),
      "roster.csv": "name\nann\nbo\ncy\n",
      ...under("in", { "ann/double.js": RIGHT, "bo/double.js": RIGHT, "bo/half.js": "" }),
    },
    { graded: "course" },
  );
  expect((await run("--roster", "roster.csv")).stdout).toMatch(/^3 students: 2 incomplete, 1 missing\n/);
  expect(text("index.html").match(/(?<=<\/th><td class="warn">)\w+/g)).toEqual(["incomplete", "incomplete", "missing"]);
  expect(grades("status")).toEqual(["missing", "empty", "missing"]);
});

it.each(["course", "course/double"])(
  "writes decimal commas on the Dutch page of %s, and not in its data",
  async (graded) => {
    const { run, write, grades, text } = term(
      {
        "course/course.yaml": schedule("12.5%"),
        "course/double/spec.yaml": 'tabs: [{ tab: a, points: 1.5, cases: ["> double(2)\\n4"] }]',
        ...under("in", { "ann_LATE_1_11_a.js": RIGHT, "bo_2_12_a.js": RIGHT }),
      },
      { graded },
    );
    await run("--lang", "nl");
    write({ "out/adjustments.csv": "student,score\nbo,1.75\n" });
    await run("--lang", "nl");
    const page = text("index.html").replace(/<(style|script)[^]*?<\/\1>|<[^>]*>/g, " ");
    expect(page).not.toMatch(/\d\.\d/);
    for (const words of ["1,53/1,5", "1,3125", "12,5% aftrek", "van 1,5 naar 1,75", "maximum van 1,5", "1,5 punten"])
      expect(page).toContain(words);
    expect(grades("score")).toEqual(["1.3125", "1.75"]);
  },
);
