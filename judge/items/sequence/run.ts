import { writtenIn } from "../../explain/call.ts";
import type { Case, Property, Sequence, Step } from "../../model/plan.ts";
import type { Answerer, CheckMaker } from "../answering/answerer.ts";
import type { Sighting } from "../answering/sighting.ts";
import { caseProbe } from "../case/probe.ts";
import { forTrials, type Trial } from "../property/probe.ts";
import type { Probe } from "../running/probe.ts";

const ASKED = { result: true } as const;

/** One step of a run. */
export type Draw = Pick<Trial, "given" | "data" | "holdsCode" | "edge"> & {
  move: number;
  /** Among all that the generators gave. */
  index: number;
};

export interface Run {
  draws: Draw[];
  /** What the reference did at each. */
  answers: Sighting[];
}

/** Its generators, with one input for every step of every run. */
export function inputsOf({ line, options, given, runs, length, moves }: Sequence): Property {
  return { kind: "property", line, options, given, runs: runs * (length + 1), call: moves[0], files: {}, writes: [] };
}

export function caseOf({ line, options, moves }: Sequence, draws: readonly Draw[]): Case {
  const steps = draws.map((draw): Step => {
    const { line: own, shown, code } = moves[draw.move] as Sequence["moves"][number];
    const values = { given: draw.given, data: draw.data };
    return { line: own, shown, code: forTrials(code, [draw]), expected: {}, ask: ASKED, values };
  });
  return { kind: "case", line, options, files: {}, stdin: "", args: [], steps };
}

/** The same with its values written in. That takes a parse of each step, so it is for what is shown. */
export function shownCase(item: Sequence, draws: readonly Draw[]): Case {
  const plain = caseOf(item, draws);
  const steps = plain.steps.map((step, index) => ({
    ...step,
    shown: writtenIn(step.shown, step.values?.given ?? {}, String(index)),
  }));
  return { ...plain, steps };
}

export function probeOf(answerer: Answerer, item: Sequence, { draws, answers }: Run, makeCheck?: CheckMaker): Probe {
  return { ...caseProbe(answerer, caseOf(item, draws), answers, makeCheck), item };
}

export function genericCalls({ moves }: Sequence): string {
  return moves.map(({ shown }) => shown).join("\n");
}
