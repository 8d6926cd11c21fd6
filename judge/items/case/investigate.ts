import { judgeWithCheck, type Standard } from "../../compare/step.ts";
import type { Code } from "../../model/code.ts";
import type { Outcome } from "../../model/outcome.ts";
import type { Case, Step } from "../../model/plan.ts";
import type { StepResult } from "../../model/result.ts";
import { askingFor } from "../answering/contract.ts";
import { culpritsAmong } from "../running/culprits.ts";
import type { Session } from "../running/session.ts";
import { caseJob } from "./probe.ts";

/**
 * Finds out by experiment whether an earlier step is to blame for a case's first failure: by changing its argument,
 * or through state that the module keeps. Adds what it proves to the steps' messages.
 */
export async function investigateCase(
  session: Session,
  item: Case,
  standards: Standard[],
  results: StepResult[],
): Promise<void> {
  const failing = results.findIndex(({ status }) => status !== "correct");
  const result = results[failing] as StepResult;
  if (result.channels.length === 0 || session.answerer.plan.conventions || item.steps.some(({ code }) => !code)) return;
  const codeAt = (index: number): Code => item.steps[index]?.code as Code;
  const earlier = [...Array(failing).keys()];

  await session.inquire(async (budget) => {
    /** Runs these steps, and those that set their variables, and then the failing one. */
    const replay = async (chosen: number[]): Promise<{ steps: number[]; outcomes: Outcome[]; passes?: boolean }> => {
      const steps = withDeclarations([...chosen, failing], codeAt);
      const job = caseJob(
        session.answerer,
        item,
        steps.map((index) => item.steps[index] as Step),
        (_, at) => askingFor(standards[steps[at] ?? 0]?.expected ?? {}),
      );
      const outcomes = (await session.runner.trace([{ ...job, watch: true }], budget))[0]?.steps ?? [];
      const last = outcomes[steps.length - 1];
      const isComplete = last && last.ending.kind !== "stopped";
      return {
        steps,
        outcomes,
        passes: isComplete
          ? (await judgeWithCheck(standards[failing] as Standard, last)).status === "correct"
          : undefined,
      };
    };

    const whole = await replay(earlier);
    if (whole.passes !== false) return;
    const needed = withDeclarations([failing], codeAt);
    const optional = earlier.filter((index) => !needed.includes(index));
    const changers = optional.filter((index) => whole.outcomes[index]?.changed);
    if (changers.length > 0 && (await replay(earlier.filter((index) => !changers.includes(index)))).passes) {
      const [first = 0] =
        (await culpritsAmong(changers, async (chosen) => (await replay(chosen)).passes === false)) ?? changers;
      const name = codeAt(first).watched[whole.outcomes[first]?.changed?.[0]?.index ?? 0] ?? "";
      result.messages = [{ text: session.words.changedEarlier(item.steps[first]?.shown ?? "", name) }];
      return;
    }

    // Calls on an object of the case are meant to change it, so only calls to the module itself are suspects.
    const callsModule = (index: number): boolean => codeAt(index).needs.length > 0;
    if (optional.length === 0 || !optional.every(callsModule) || !needed.some(callsModule) || changers.length > 0)
      return;
    if (!(await replay([])).passes) return;
    const culprits = await culpritsAmong(optional, async (chosen) => (await replay(chosen)).passes === false);
    const calls = withDeclarations([...(culprits ?? optional), failing], codeAt).map(
      (index) => item.steps[index]?.shown,
    );
    result.messages.unshift({ text: session.words.keepsState, code: calls.join("\n") });
  });
}

function withDeclarations(chosen: number[], codeAt: (index: number) => Code): number[] {
  const steps = new Set(chosen);
  for (const index of steps) {
    for (const name of codeAt(index).reads) {
      let declaring = index - 1;
      while (declaring >= 0 && !codeAt(declaring).declares.includes(name)) declaring--;
      if (declaring >= 0) steps.add(declaring);
    }
  }
  return [...steps].sort((a, b) => a - b);
}
