import { localise } from "../../base/language.ts";
import type { Bug } from "../../model/plan.ts";
import { RUNS_NOTHING, skippedWhole, type Kind } from "../kind.ts";
import type { BugAnswer } from "./answer.ts";

/** A wrong solution for a student's own tests to catch. */
export const bugs: Kind<Bug, BugAnswer> = {
  ...RUNS_NOTHING,
  specKey: "studentTests",
  plan: async (context, tab, options) =>
    tab.studentTests ? (await import("./plan.ts")).planBugs(context, tab, options) : [],
  needs: () => "reference",
  answer: async (...given) => (await import("./answer.ts")).answerBugs(...given),
  grade: async (...given) => (await import("./grade.ts")).gradeBugs(...given),
  skip: (_item, _entry, reason) => skippedWhole("", reason),
  callOf: ({ name }) => localise(name, "en"),
  originOf: ({ line }) => ({ line, noun: "bug", isOwnAnswer: false }),
  publish: () => [],
};
