import { deriveSeed } from "../../base/seed.ts";
import type { Standard } from "../../compare/step.ts";
import type { Case, Expected, Step } from "../../model/plan.ts";
import type { Call, Job } from "../../run/protocol.ts";
import type { Answerer, CheckMaker } from "../answering/answerer.ts";
import type { Probe } from "../running/probe.ts";

export function hasCheck({ options, steps }: Case): boolean {
  return options.check !== undefined || steps.some(({ check }) => check);
}

/** `answer` is what each step expects, where the reference filled that in. */
export function caseProbe(answerer: Answerer, item: Case, answer: Expected[] = [], makeCheck?: CheckMaker): Probe {
  const { options } = item;
  const standards = item.steps.map((step, index): Standard => {
    const expected = answer[index] ?? step.expected;
    const isProgram = !step.code;
    const check = step.check ?? (isProgram || expected.value !== undefined ? options.check : undefined);
    return { expected, options, conventions: answerer.plan.conventions, isProgram, check: check && makeCheck?.(check) };
  });
  return { item, job: caseJob(answerer, item), standards, firstStep: 0 };
}

/** The same for the reference and for a submission. */
export function caseJob(answerer: Answerer, item: Case, steps: readonly Step[] = item.steps): Job {
  const { files, stdin, args, before, after } = item;
  const { limits, pure } = item.options;
  const program = steps[0]?.code ? undefined : steps[0];
  const calls = steps.flatMap((step): Call[] => (step.code ? [{ code: step.code, collect: filesOf(step) }] : []));
  // From what the case does, not from where it stands, so that editing a spec leaves the other cases alone.
  const seed = deriveSeed(
    answerer.seed,
    `${item.steps.map(({ shown }) => shown).join()}${args.join()}${stdin.slice(0, 1000)}`,
  );
  const loadMs = program ? limits.timeMs : answerer.loadMs;
  const collect = program && filesOf(program);
  return { asProgram: !!program, limits, loadMs, seed, files, stdin, args, collect, watch: pure, before, calls, after };
}

function filesOf({ expected, ask }: Step): string[] | undefined {
  const names = [...Object.keys(expected.files ?? {}), ...(ask?.files ?? [])];
  return names.length > 0 ? names : undefined;
}
