import { setImmediate } from "node:timers/promises";
import { expect, it } from "vitest";
import { Turns } from "../../judge/server/course/turns.ts";

/** A submission is named by its student's letter and a number. Those of `r` are to be regraded. */
function lanes(width: number) {
  const started = [];
  const ends = new Map();
  const grade = ({ id }) => new Promise<void>((resolve) => (started.push(id), ends.set(id, resolve)));
  const turns = new Turns(width, grade, (error) => expect.unreachable(String(error)));
  const add = (...ids) =>
    turns.add(ids.map((id) => ({ id, user: id[0], state: id[0] === "r" ? "graded" : "waiting" })) as never);
  const finish = async (...ids) => {
    for (const id of ids) await (ends.get(id)(), setImmediate());
  };
  return { turns, started, add, finish };
}

it("lets students take turns, whoever came first with however many", async () => {
  const { started, add, finish, turns } = lanes(1);
  add("a1", "a2", "a3", "b1", "b2", "c1");
  expect(turns.waiting).toBe(6);
  await finish("a1", "b1", "c1", "a2", "b2", "a3");
  expect(started).toEqual(["a1", "b1", "c1", "a2", "b2", "a3"]);
  expect(turns.waiting).toBe(0);
});

it("gives one student one lane", () => {
  const { started, add } = lanes(3);
  add("a1", "a2", "a3");
  add("b1");
  expect(started).toEqual(["a1", "b1"]);
});

it("keeps a lane free of regrading, and puts students first", async () => {
  const { started, add, finish } = lanes(2);
  add("r1", "r2");
  add("a1", "b1");
  await finish("r1", "a1");
  expect(started).toEqual(["r1", "a1", "b1"]);
  await finish("b1");
  expect(started.at(-1)).toBe("r2");
});

it("passes over a submission that it has already", async () => {
  const { started, add, finish } = lanes(1);
  add("a1", "a2");
  add("a1", "a2");
  await finish("a1", "a2");
  expect(started).toEqual(["a1", "a2"]);
});
