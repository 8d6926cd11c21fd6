import type { Standard } from "../../../compare/step.ts";
import type { Compiled } from "../../../compile/compile.ts";
import { showCall, showInputs } from "../../../explain/call.ts";
import { explainStep } from "../../../explain/step.ts";
import { kindOf } from "../../../items/kinds.ts";
import { runProbes, type Observation, type Probe } from "../../../items/running/probe.ts";
import type { Outcome } from "../../../model/outcome.ts";
import { Budget } from "../../../run/account.ts";
import { runnerFor, type Bench } from "../bench.ts";
import { detailOf } from "../detail.ts";
import { isExerciseFault } from "../findings.ts";

export interface Complaint {
  message: string;
  remedy(standard: Standard): string;
  /** Whether the variant itself went wrong, which says nothing of the spec. */
  isOwnFault?(outcome: Outcome): boolean;
}

/** Warns of the first step about each function that a right program fails. Reaching a limit is no failure here. */
export async function warnOfFailures(
  bench: Bench,
  { program, sourceMaps }: Compiled,
  probes: readonly Probe[],
  complaint: Complaint,
): Promise<void> {
  const { plan, findings } = bench;
  const setting = {
    language: "en" as const,
    sources: {},
    sourceMaps,
    nearMisses: [],
    totalMs: plan.totalMs,
    wanted: [],
  };
  const subjects = new Set<string | undefined>();
  const failed = new Set<Probe>();
  const observe = (seen: Observation): void => {
    if (seen.kind === "loading" || seen.outcome.ending.kind === "stopped" || failed.has(seen.probe)) return;
    const { probe, step, standard, outcome } = seen;
    const { calls } = probe.job;
    const { code = calls[0]?.code, given } = calls[step - probe.firstStep] ?? {};
    const kind = kindOf(probe.item);
    let detail: string;
    try {
      const verdict = seen.judge();
      if (verdict.status === "correct") return;
      const { item } = probe;
      // Each step of a sequence has values of its own.
      const move = item.kind === "sequence" && item.moves.find((each) => each.code.body === code?.body)?.shown;
      const call = given && move !== undefined ? showCall(move || kind.callOf(item), given) : "";
      detail = detailOf(explainStep({ call, standard, outcome, verdict, code }, setting), showInputs(probe.job));
    } catch (error) {
      if (!isExerciseFault(error)) throw error;
      detail = error.message;
    }
    failed.add(probe);
    if (subjects.has(code?.subject) || complaint.isOwnFault?.(outcome)) return;
    subjects.add(code?.subject);
    const { line } = kind.originOf(probe.item, step);
    findings.warning({ file: plan.file, line, message: complaint.message, detail, remedy: complaint.remedy(standard) });
  };
  const runner = runnerFor(bench, program);
  try {
    for (let left = probes; left.length > 0;) {
      const { finished, stop } = await runProbes(runner, left, new Budget(Infinity), observe);
      const stopped = left[finished - 1]?.item;
      left = stop ? left.slice(Math.max(finished, 1)).filter(({ item }) => item !== stopped) : [];
    }
  } finally {
    runner.close();
  }
}
