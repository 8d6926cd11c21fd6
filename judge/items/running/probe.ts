import { isUnchecked, judgeStep, judgeWithCheck, type Standard, type Verdict } from "../../compare/step.ts";
import { conventionsOf } from "../../model/conventions.ts";
import type { Outcome } from "../../model/outcome.ts";
import type { Item } from "../../model/plan.ts";
import type { Progress } from "../../run/exchange.ts";
import type { Job } from "../../run/protocol.ts";
import type { Budget } from "../../run/account.ts";
import type { Runner } from "../../run/runner.ts";

/** A job and what its steps are held to: enough for a verdict, without the work of explaining it. */
export interface Probe {
  item: Item;
  job: Job;
  standards: Standard[];
  /** Which of the item's steps the job starts with, where an item takes several jobs. */
  firstStep: number;
}

interface Seen<Own extends Probe> {
  probe: Own;
  outcome: Outcome;
  /** Among the item's steps. For loading, the one that comes next. */
  step: number;
}

/** A step is judged on demand, because an exercise's check need not foresee what follows an earlier failure. */
export type Observation<Own extends Probe = Probe> =
  | (Seen<Own> & { kind: "loading" })
  | (Seen<Own> & { kind: "step"; standard: Standard; judge(): Verdict });

/** Returning "enough" drops all that is still to come. */
export type Observer<Own extends Probe = Probe> = (seen: Observation<Own>) => unknown;

/** Stops after the first probe that reaches a limit or crashes. */
export function runProbes<Own extends Probe>(
  runner: Runner,
  probes: readonly Own[],
  budget: Budget,
  observe: Observer<Own>,
): Promise<Progress> {
  let loading: Outcome | undefined;
  return runner.run(
    probes.map(({ job }) => job),
    budget,
    (event) => {
      const probe = probes[event.job] as Own;
      if (event.kind === "loading") {
        loading = event.outcome;
        return observe({ kind: "loading", probe, outcome: loading, step: probe.firstStep });
      }
      const standard = probe.standards[event.step] as Standard;
      const outcome = afterLoading(loading, event.outcome, standard);
      loading = undefined;
      const announce = (judge: () => Verdict): unknown =>
        observe({ kind: "step", probe, outcome, step: probe.firstStep + event.step, standard, judge });
      if (isUnchecked(standard)) return announce(() => judgeStep(standard, outcome));
      // A check has nothing to say of a step that was stopped, and nothing would wait for it.
      if (outcome.ending.kind === "stopped")
        return announce(() => judgeStep({ ...standard, check: undefined }, outcome));
      return judgeWithCheck(standard, outcome).then(
        (verdict) => announce(() => verdict),
        (error: unknown) =>
          announce(() => {
            throw error;
          }),
      );
    },
  );
}

export function passes(seen: Observation): boolean {
  return seen.kind === "loading" ? seen.outcome.ending.kind === "returned" : seen.judge().status === "correct";
}

/** With what loading printed, where that counts as the first step's output. */
function afterLoading(loading: Outcome | undefined, first: Outcome, standard: Standard): Outcome {
  if (!loading || conventionsOf(standard).loadingIsSilent) return first;
  return { ...first, stdout: loading.stdout + first.stdout, stderr: loading.stderr + first.stderr };
}
