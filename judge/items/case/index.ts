import { showCommand, showInput } from "../../explain/call.ts";
import type { Case, Step } from "../../model/plan.ts";
import type { Sighting } from "../answering/sighting.ts";
import type { Kind } from "../kind.ts";
import { answerCases, asks } from "./answer.ts";
import { gradeCases, skippedCase } from "./grade.ts";
import { answeredSteps, caseProbe, hasCheck } from "./probe.ts";

/** A fixed example. Its answer is what the reference adds to each step. */
export const cases: Kind<Case, Sighting[]> = {
  specKey: "cases",
  plan: async (...given) => (await import("./plan.ts")).planCases(...given),
  codeOf: ({ steps }) => steps.map(({ code }) => code),
  needs: (item) => (asks(item) ? "reference" : "nothing"),
  answer: answerCases,
  steps: answeredSteps,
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

  publish({ item, probes: [probe] }) {
    const filledIn = ({ shown, code, expected }: Step, index: number): Step => {
      return { line: 0, shown, code, expected: probe?.standards[index]?.expected ?? expected };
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
