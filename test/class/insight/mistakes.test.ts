import { expect, it } from "vitest";
import { findMistakes } from "../../../judge/class/insight/mistakes.ts";

/** Each kind of student is a count and a text for each tab, with a letter for each item: `.` passes, `T` times out. */
async function groups(...kinds: [number, ...string[]][]) {
  const entrants = kinds.flatMap(([count, ...tabs]) => {
    const summaries = tabs.map((letters) => ({
      earned: 0,
      skipped: [],
      failures: [...letters].flatMap((behaviour, item) =>
        behaviour === "." ? [] : [{ item, behaviour, status: behaviour === "T" ? "time limit exceeded" : "wrong" }],
      ),
    }));
    return Array(count).fill({ status: tabs[0] === "" ? "compilation error" : "wrong", tabs: summaries });
  });
  return (await findMistakes(entrants)).map(({ kind, tab, members }) => `${kind} in ${tab}: ${members.length}`);
}

it("keeps apart two bugs that fail the same items differently", async () => {
  expect(await groups([50, ".."], [5, "ab"], [7, "ac"])).toEqual(["shared in 0: 7", "shared in 0: 5"]);
});

it("folds a failure that follows from a faulty helper", async () => {
  expect(await groups([50, ".", "."], [6, "a", "."], [4, "a", "x"])).toEqual(["shared in 0: 10"]);
  expect(await groups([1, ".", "."], [2, "a", "x"])).toEqual(["shared in 0: 2"]);
});

it("folds a failure that two helpers cause alike", async () => {
  const kinds: [number, ...string[]][] = [
    [6, "a", "."],
    [3, "a", "x"],
    [5, "b", "."],
    [3, "b", "x"],
  ];
  expect(await groups([50, ".", "."], ...kinds)).toEqual(["shared in 0: 9", "shared in 0: 8"]);
});

it("tells a caller's own bug from the same failure caused by its helper", async () => {
  expect(await groups([50, ".", "."], [8, "a", "x"], [6, ".", "x"])).toEqual(["shared in 0: 8", "shared in 1: 6"]);
});

it("counts a student with two bugs in both groups", async () => {
  expect(await groups([50, ".", "."], [8, "a", "."], [6, ".", "x"], [2, "a", "x"])).toEqual([
    "shared in 0: 10",
    "shared in 1: 8",
  ]);
  expect(await groups([50, ".."], [8, "a."], [6, ".x"], [2, "ax"])).toEqual(["shared in 0: 10", "shared in 0: 8"]);
});

it("flags what nearly everyone does, and still sees the bugs behind it", async () => {
  expect(await groups([1, "..", "."], [40, "s.", "."], [5, "sa", "."], [4, "s.", "x"])).toEqual([
    "suspect in 0: 49",
    "shared in 0: 5",
    "shared in 1: 4",
  ]);
});

it("sets limits and compilation errors apart", async () => {
  expect(await groups([50, ".."], [2, "T."], [2, "aT"], [3, ""])).toEqual(["stopped in 0: 4", "stopped in 0: 3"]);
});
