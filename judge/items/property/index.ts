import { showCommand } from "../../explain/call.ts";
import type { Property } from "../../model/plan.ts";
import type { Findings, Kind } from "../kind.ts";
import { answerProperties } from "./answer.ts";
import { publishProperty } from "./examples.ts";
import { gradeProperty, skippedProperty } from "./grade.ts";
import { warningsOn } from "./health.ts";
import { answeredTrial, trialProbes, type Answer } from "./probe.ts";

/** A call on generated inputs. Each trial is one of its steps, and its answer is all of them. */
export const properties: Kind<Property, Answer[]> = {
  specKey: "properties",
  plan: async (...given) => (await import("./plan.ts")).planProperties(...given),
  codeOf: ({ call }) => [call?.code],
  needs: ({ law }) => (law ? "formulas" : "reference"),
  answer: answerProperties,
  steps: (item, answers) => answers.map((answer) => answeredTrial(item, answer)),
  probes: trialProbes,

  async grade(answered, session) {
    const results: Findings[] = [];
    for (const each of answered) results.push(await gradeProperty(each, session));
    return results;
  },

  skip: skippedProperty,
  callOf: ({ call }) => call?.shown ?? `${showCommand("submission", [])} …`,
  originOf: ({ line, law }) => ({ line, noun: law ? "law" : "property", isOwnAnswer: !law }),
  warnings: warningsOn,
  publish: publishProperty,
  exampleOf: (_, { example }) => example,
};
