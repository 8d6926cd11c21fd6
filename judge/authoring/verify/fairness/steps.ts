import type { Standard } from "../../../compare/step.ts";
import type { Answered, Origin } from "../../../items/kind.ts";
import { kindOf } from "../../../items/kinds.ts";
import type { Code } from "../../../model/code.ts";
import type { Item } from "../../../model/plan.ts";

export interface JudgedStep extends Standard, Origin {
  item: Item;
  code: Code | undefined;
  isGenerated: boolean;
}

/** Every step that a submission is judged on, in order. */
export function judgedSteps(answered: readonly Answered[]): JudgedStep[] {
  return answered.flatMap(({ item, probes }) =>
    probes.flatMap(({ standards, firstStep, job: { calls } }) =>
      standards.map((standard, index) => ({
        ...standard,
        ...kindOf(item).originOf(item, firstStep + index),
        item,
        code: calls[index]?.code ?? calls[0]?.code,
        isGenerated: calls[index]?.given !== undefined,
      })),
    ),
  );
}
