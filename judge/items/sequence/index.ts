import type { Sequence } from "../../model/plan.ts";
import { answeredSteps } from "../case/probe.ts";
import { skippedWhole, type Findings, type Kind } from "../kind.ts";
import { answerSequences } from "./answer.ts";
import { publishSequence } from "./examples.ts";
import { caseOf, genericCalls, probeOf, type Run } from "./run.ts";

/** Random series of calls. Each run is a case, and its steps are numbered through all runs. */
export const sequences: Kind<Sequence, Run[]> = {
  specKey: "sequences",
  plan: async (context, tab, options) =>
    tab.sequences ? (await import("./plan.ts")).planSequences(context, tab, options) : [],
  codeOf: ({ moves }) => moves.map(({ code }) => code),
  needs: () => "reference",
  answer: answerSequences,
  steps: (item, runs) => runs.flatMap((run) => answeredSteps(caseOf(item, run.draws), run.answers)),

  async probes(item, runs, answerer) {
    const makeCheck = item.options.check && (await answerer.checkMaker());
    return runs.map((run, index) => ({
      ...probeOf(answerer, item, run, makeCheck),
      firstStep: index * (item.length + 1),
    }));
  },

  async grade(answered, session) {
    const { gradeSequence } = await import("./grade.ts");
    const results: Findings[] = [];
    for (const each of answered) results.push(await gradeSequence(each, session));
    return results;
  },

  skip: (item, _, reason) => skippedWhole(genericCalls(item), reason),
  callOf: ({ moves }) => `${moves[0]?.shown.replace(/;$/, "")}; …`,
  originOf: ({ line }) => ({ line, noun: "sequence", isOwnAnswer: true }),
  publish: publishSequence,
  exampleOf: (_, { example }) => example,
};
