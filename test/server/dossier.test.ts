import { expect, it } from "vitest";
import { Dossier } from "../../judge/server/course/dossier.ts";

const DEADLINE = Date.parse("2027-03-27T22:00:59.999+01:00");

function dossier(series, submissions: [time: string, earned: number | null, isFree?: number][], decision = {}) {
  const exercise = { series: { deadline: DEADLINE, ...series }, plan: { tabs: [{ points: 10 }] } };
  const receipts = submissions.map(([time, earned, isFree = 0], index) => ({
    id: index + 1,
    receivedAt: Date.parse(time),
    earned,
    isFree,
  }));
  return new Dossier(exercise as never, receipts as never, decision, "Europe/Brussels");
}

const daily = { late: { percent: 10, isDaily: true } };
const [ON_TIME, DAY_ONE] = ["2027-03-27T22:00:30+01:00", "2027-03-27T22:01+01:00"];
// The clocks go forward in between, so this is 23 hours after the deadline.
const DAY_TWO = "2027-03-28T22:01+02:00";

it.each([
  [
    "the best, not the latest",
    daily,
    [
      [ON_TIME, 8],
      [ON_TIME, 3],
    ],
    1,
    8,
  ],
  [
    "late work that is better after its penalty",
    daily,
    [
      [ON_TIME, 8],
      [DAY_ONE, 10],
    ],
    2,
    9,
  ],
  [
    "work on time where late work only equals it",
    daily,
    [
      [ON_TIME, 8],
      [DAY_TWO, 10],
    ],
    1,
    8,
  ],
  [
    "nothing late without a penalty",
    {},
    [
      [ON_TIME, 1],
      [DAY_ONE, 10],
    ],
    1,
    1,
  ],
  [
    "no submission without a grade",
    daily,
    [
      [ON_TIME, 2],
      [ON_TIME, null],
    ],
    1,
    2,
  ],
])("counts %s", (_, series, submissions, id, earned) => {
  const own = dossier(series, submissions as never);
  expect([own.best.id, own.progressAt(DEADLINE).earned]).toEqual([id, earned]);
});

it("counts days from an extension, which never brings the deadline forward", () => {
  const earned = (extension) => dossier(daily, [[DAY_TWO, 10]], { extension }).progressAt(0).earned;
  expect([undefined, Date.parse(DAY_ONE), Date.parse(DAY_TWO), DEADLINE - 1e9].map(earned)).toEqual([8, 9, 10, 8]);
});

it("renews attempts at the course's midnight, and charges none for a fault", () => {
  const own = dossier({ attempts: { count: 3, isDaily: true } }, [
    ["2027-03-27T23:59+01:00", 1],
    ["2027-03-28T00:00+01:00", 1],
    ["2027-03-28T00:10+01:00", null, 1],
  ]);
  expect(own.progressAt(Date.parse("2027-03-28T12:00Z"))).toMatchObject({
    attemptsLeft: 2,
    attemptsRenew: "2027-03-28T22:00:00.000Z",
  });
});
