import { showCommand, showInput } from "../../explain/call.ts";
import type { Case, Expected, Step } from "../../model/plan.ts";
import type { Kind } from "../kind.ts";
import { answerCases, asks } from "./answer.ts";
import { gradeCases, skippedCase } from "./grade.ts";
import { caseProbe, hasCheck } from "./probe.ts";

/** A fixed example. Its answer is what each step expects, and is empty when the spec says it all. */
export const cases: Kind<Case, Expected[]> = {
  specKey: "cases",
  plan: async (...given) => (await import("./plan.ts")).planCases(...given),
  codeOf: ({ steps }) => steps.map(({ code }) => code),
  needs: (item) => (asks(item) ? "reference" : "nothing"),
  answer: answerCases,
  probes: async (item, answer, answerer) => [
    caseProbe(answerer, item, answer, hasCheck(item) ? await answerer.checkMaker() : undefined),
  ],
  grade: gradeCases,
  skip: skippedCase,

  callOf: ({ steps, args, stdin }) =>
    steps
      .map(({ code, shown }) => (code ? shown.replace(/;$/, "") : showCommand("submission", args) + showInput(stdin)))
      .join("; "),

  originOf(item, step) {
    const { line = item.line, ask, expected = {} } = item.steps[step] ?? {};
    return { line, noun: "case", isOwnAnswer: ask !== undefined && !ask.value && Object.keys(expected).length === 0 };
  },

  publish(item, answer) {
    const filledIn = ({ shown, code, expected }: Step, index: number): Step => {
      return { line: 0, shown, code, expected: answer[index] ?? expected };
    };
    return hasCheck(item) ? [] : [{ ...item, line: 0, steps: item.steps.map(filledIn) }];
  },

  exampleOf({ steps, files, stdin, args }, result) {
    const upToFailure = steps.slice(0, result.steps.findIndex(({ status }) => status !== "correct") + 1);
    const written = upToFailure.map(({ code, shown, written, expected, ask }) => {
      return { call: code && shown, written, expected, ask };
    });
    return { steps: written, files, stdin, args };
  },
};
