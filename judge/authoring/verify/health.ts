import type { Answered } from "../../items/kind.ts";
import { kindOf } from "../../items/kinds.ts";
import type { Plan } from "../../model/plan.ts";
import { checkBlindSpots } from "./fairness/blind-spots.ts";
import { checkMessages } from "./fairness/messages.ts";
import { judgedSteps } from "./fairness/steps.ts";
import type { Findings } from "./findings.ts";

/** Warns of items and answers that test less than they seem to, or more than was asked. */
export function checkHealth(plan: Plan, answered: readonly Answered[], findings: Findings): void {
  const steps = judgedSteps(answered);
  checkBlindSpots(plan, steps, findings);
  checkMessages(plan, steps, findings);
  for (const { item, answer } of answered)
    for (const warning of kindOf(item).warnings?.(item, answer) ?? [])
      findings.warning({ file: plan.file, line: item.line, ...warning });
}
