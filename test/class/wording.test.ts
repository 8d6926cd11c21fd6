import { expect, it } from "vitest";
import { HALF, RIGHT, under } from "./support.ts";
import { term } from "./term-support.ts";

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
