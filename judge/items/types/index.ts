import type { TypeAnswer, TypeCase } from "../../model/plan.ts";
import { RUNS_NOTHING, skippedWhole, type Kind } from "../kind.ts";
import { labelOfTypeCase, shownCode } from "./show.ts";

/** A question to the compiler about a submission's types. */
export const typeCases: Kind<TypeCase, TypeAnswer> = {
  ...RUNS_NOTHING,
  specKey: "typeCases",
  plan: async (context, tab, options) =>
    tab.typeCases ? (await import("./plan.ts")).planTypeCases(context, tab, options) : [],
  needs: ({ known }) => (known ? "nothing" : "reference"),
  answer: async (...given) => (await import("./answer.ts")).answerTypeCases(...given),
  grade: async (...given) => (await import("./grade.ts")).gradeTypeCases(...given),
  skip: (item, _, reason) => skippedWhole(shownCode(item), reason),
  callOf: labelOfTypeCase,
  originOf: ({ line }) => ({ line, noun: "type case", isOwnAnswer: false }),
  publish: ({ item, answer }) => [{ ...item, line: 0, is: undefined, known: answer }],

  warnings({ form }, { shape = [] }) {
    const waiting = shape.find((node) => node.is === "deferred" && node.of.length > 0);
    if (waiting?.is !== "deferred" || /^(keyof \w+|\w+\[\w+\])$/.test(waiting.text)) return [];
    const message = `this ${form} holds ${waiting.text}, which waits for type arguments and is compared as it is written`;
    return [
      { message, remedy: "A right solution may write it otherwise. Ask with `type` or `typeOf`, for given arguments." },
    ];
  },
};
