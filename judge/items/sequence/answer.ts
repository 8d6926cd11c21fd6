import { inOrder } from "../../base/in-order.ts";
import type { Sequence } from "../../model/plan.ts";
import type { Trace } from "../../run/runner.ts";
import type { Answerer } from "../answering/answerer.ts";
import type { Reference } from "../answering/reference.ts";
import { seenIn, type Sighting } from "../answering/sighting.ts";
import { jobFor, requireSoundness } from "../case/answer.ts";
import { requireOnlyGlobals } from "../property/answer.ts";
import { caseOf, shownCase, type Draw, type Run } from "./run.ts";
import type { drawRuns } from "./services.ts";

/** For each sequence, the runs that every submission gets. */
export async function answerSequences(items: Sequence[], answerer: Answerer): Promise<Run[][]> {
  const answerOne = async (item: Sequence): Promise<Run[]> => {
    const errand = {
      service: "drawRuns",
      input: { item, seed: answerer.seed },
      what: "generating inputs",
      line: item.line,
    };
    const drawn = await (await answerer.formulas()).run<typeof drawRuns>(errand);
    requireOnlyGlobals(answerer, item, drawn.flat());
    return answerRuns(answerer, item, drawn);
  };
  const all = await inOrder(items.map(answerOne));
  if (all.flat().some(({ answers }) => answers.some(({ exception }) => exception))) await requireSoundness(answerer);
  return all;
}

/** Throws an `InputError` if the reference stumbles. */
export async function answerRuns(answerer: Answerer, item: Sequence, drawn: readonly Draw[][]): Promise<Run[]> {
  const reference = await answerer.reference();
  const traces = await reference.run(drawn.map((draws) => jobFor(answerer, caseOf(item, draws))));
  return drawn.map((draws, index) => answered(reference, item, draws, traces[index]));
}

function answered(reference: Reference, item: Sequence, all: Draw[], trace: Trace | undefined): Run {
  reference.requireLoaded(trace, item.line);
  // A start that throws leaves no objects to go on with.
  const draws = trace?.steps[0]?.ending.kind === "threw" ? all.slice(0, 1) : all;
  const answers = draws.map(({ move }, position): Sighting => {
    const { line, code } = item.moves[move] as Sequence["moves"][number];
    const call = (): string =>
      shownCase(item, draws.slice(0, position + 1))
        .steps.map(({ shown }) => shown)
        .slice(-6)
        .join("; ");
    const result = reference.resultOf(trace?.steps[position], { line, call }, item.options);
    const outcome = reference.requireRun(trace?.steps[position], { line, call });
    // The value of a start is that of its last statement, which nobody asked for.
    return {
      ...(position === 0 && !result.exception ? {} : result),
      ...(outcome.stdout !== "" && { stdout: outcome.stdout }),
      seen: seenIn(outcome, code),
    };
  });
  return { draws, answers };
}
