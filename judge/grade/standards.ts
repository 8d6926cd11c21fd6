import type { Standard } from "../compare/step.ts";
import { conventionsOf, type Conventions } from "../model/conventions.ts";
import type { Case, Expected, Property } from "../model/plan.ts";
import type { Outcome } from "../model/outcome.ts";
import type { Answer, CheckMaker } from "./key/answer-key.ts";

export function hasCheck(item: Case | Property): boolean {
  return item.options.check !== undefined || ("steps" in item && item.steps.some(({ check }) => check));
}

/** What each step of a case is held to. `answered` is what the reference filled in. */
export function caseStandards(
  { steps, options }: Case,
  conventions: Conventions | undefined,
  answered?: Expected[],
  makeCheck?: CheckMaker,
): Standard[] {
  return steps.map((step, index) => {
    const expected = answered?.[index] ?? step.expected;
    const isProgram = !step.code;
    const check = step.check ?? (isProgram || expected.value !== undefined ? options.check : undefined);
    return { expected, options, conventions, isProgram, check: check && makeCheck?.(check) };
  });
}

export function trialStandard(
  { options, call }: Property,
  { expected, given }: Answer,
  makeCheck?: CheckMaker,
): Standard {
  return { expected, options, isProgram: !call, check: options.check && makeCheck?.(options.check, given) };
}

/** The outcome of a case's first step, with what loading printed if that counts. */
export function afterLoading(loading: Outcome | undefined, first: Outcome, standard: Standard): Outcome {
  if (!loading || conventionsOf(standard).loadingIsSilent) return first;
  return { ...first, stdout: loading.stdout + first.stdout, stderr: loading.stderr + first.stderr };
}
