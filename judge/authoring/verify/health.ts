import type { Answered } from "../../items/kind.ts";
import { kindOf } from "../../items/kinds.ts";
import type { Expected, Plan } from "../../model/plan.ts";
import { contains, isTagged } from "../../values/value.ts";
import type { Findings } from "./findings.ts";

/** Warns of items and answers that test less than they seem to. */
export function checkHealth(plan: Plan, answered: readonly Answered[], findings: Findings): void {
  const opaque = new Set<string>();
  const checkVisible = ({ value }: Expected, line: number): void =>
    void contains(value ?? null, (part) => {
      if (!isTagged(part) || part.t !== "object" || !part.name || part.keys.length > 0 || opaque.has(part.name))
        return false;
      opaque.add(part.name);
      findings.warning({
        file: plan.file,
        line,
        message: `the result holds a ${part.name} without visible fields, so every ${part.name} passes for it`,
        remedy: "Private fields are not compared. Test what its methods or getters give.",
      });
      return false;
    });

  for (const { item, answer, probes } of answered) {
    const kind = kindOf(item);
    for (const { standards, firstStep } of probes)
      standards.forEach(({ expected }, step) => checkVisible(expected, kind.originOf(item, firstStep + step).line));
    for (const warning of kind.warnings?.(item, answer) ?? [])
      findings.warning({ file: plan.file, line: item.line, ...warning });
  }
}
