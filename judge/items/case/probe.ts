import { deriveSeed } from "../../base/seed.ts";
import type { Standard } from "../../compare/step.ts";
import type { Case, Step } from "../../model/plan.ts";
import type { Call, Job } from "../../run/protocol.ts";
import type { Answerer, CheckMaker } from "../answering/answerer.ts";
import { askingFor, type AnsweredStep } from "../answering/contract.ts";
import type { Sighting } from "../answering/sighting.ts";
import type { Probe } from "../running/probe.ts";

export function hasCheck({ options, steps }: Case): boolean {
  return options.check !== undefined || steps.some(({ check }) => check);
}

export function answeredSteps({ steps, options }: Case, answer: Sighting[]): AnsweredStep[] {
  return steps.map(({ code, expected, ask, written }, index) => {
    const isBare = written !== undefined && !ask && Object.keys(expected).length === 0;
    // In a doctest, `Box(4, 3)` under a prompt is how an instance is printed.
    const sighting = {
      ...expected,
      ...answer[index],
      ...(written !== undefined && ask?.value && { asText: true as const }),
    };
    return { code, options, sighting, result: ask?.result ? "asked" : isBare ? "bare" : "stated" };
  });
}

export function caseProbe(answerer: Answerer, item: Case, answer: Sighting[] = [], makeCheck?: CheckMaker): Probe {
  const { options } = item;
  const answered = answeredSteps(item, answer);
  const standards = item.steps.map((step, index): Standard => {
    const expected = answerer.contract.expectedIn(answered[index] as AnsweredStep);
    const isProgram = !step.code;
    const check =
      step.check ??
      (isProgram || (expected.value !== undefined && answered[index]?.result !== "bare") ? options.check : undefined);
    return { expected, options, conventions: answerer.plan.conventions, isProgram, check: check && makeCheck?.(check) };
  });
  const job = caseJob(answerer, item, item.steps, (_, index) => askingFor(standards[index]?.expected ?? {}));
  return { item, job, standards, firstStep: 0 };
}

/** The same for the reference and for a submission. */
export function caseJob(
  answerer: Answerer,
  item: Case,
  steps: readonly Step[] = item.steps,
  asking?: (step: Step, index: number) => Partial<Call>,
): Job {
  const { files, stdin, args, before, after } = item;
  const { limits, pure, clock, html } = item.options;
  const program = steps[0]?.code ? undefined : steps[0];
  const calls = steps.flatMap((step, index): Call[] =>
    step.code ? [{ code: step.code, collect: filesOf(step), ...step.values, ...asking?.(step, index) }] : [],
  );
  // From what the case does, not from where it stands, so that editing a spec leaves the other cases alone.
  const seed = deriveSeed(
    answerer.seed,
    `${item.steps.map(({ shown }) => shown).join()}${args.join()}${stdin.slice(0, 1000)}`,
  );
  const loadMs = program ? limits.timeMs : answerer.loadMs;
  const collect = program && filesOf(program);
  return {
    asProgram: !!program,
    limits,
    loadMs,
    seed,
    files,
    stdin,
    args,
    collect,
    watch: pure,
    clock,
    html,
    before,
    calls,
    after,
  };
}

function filesOf({ expected, ask }: Step): string[] | undefined {
  const names = [...Object.keys(expected.files ?? {}), ...(ask?.files ?? [])];
  return names.length > 0 ? names : undefined;
}
