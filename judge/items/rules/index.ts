import { localise } from "../../base/language.ts";
import type { Rule } from "../../model/plan.ts";
import { RUNS_NOTHING, skippedWhole, type Kind } from "../kind.ts";

/** What a submission's code must use, or may not. */
export const rules: Kind<Rule, null> = {
  ...RUNS_NOTHING,
  specKey: "rules",
  plan: async (context, tab, options) =>
    tab.rules ? (await import("./plan.ts")).planRules(context, tab, options) : [],
  needs: () => "nothing",
  answer: async (items) => items.map(() => null),
  grade: async (...given) => (await import("./grade.ts")).gradeRules(...given),
  skip: (_item, _entry, reason) => skippedWhole("", reason),
  callOf: ({ name }) => localise(name, "en"),
  originOf: ({ line }) => ({ line, noun: "rule", isOwnAnswer: false }),
  publish: ({ item }) => [{ ...item, line: 0 }],
};
