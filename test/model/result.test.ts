import { expect, it } from "vitest";
import { worstStatus } from "../../judge/model/result.ts";

it.each([
  [["correct", "skipped"], "wrong"],
  [["skipped", "runtime error", "wrong"], "runtime error"],
  [["time limit exceeded", "memory limit exceeded"], "time limit exceeded"],
  [["correct"], "correct"],
] as const)("the worst of %j is %s", (statuses, worst) => {
  expect(worstStatus(statuses)).toBe(worst);
});
