import { kindOf } from "../../items/kinds.ts";
import { itemsIn, withOnly, type Item, type Plan } from "../../model/plan.ts";
import { answersTo, type Bench } from "./bench.ts";

const MAX_FAULTY = 20;

/**
 * Reports each item that the reference or a generator cannot answer, and gives the plan without them.
 * An answer key stops at its first fault, so the others are found by halving.
 */
export async function answerablePart(bench: Bench): Promise<Plan> {
  const { plan, findings } = bench;
  const whole = await answersTo(plan, bench);
  if ("answers" in whole) return plan;

  const all = itemsIn(plan);
  const asking = all.filter((item) => kindOf(item).needs(item) !== "nothing");
  const dropped = new Set<Item>();
  const isolate = async (items: Item[]): Promise<void> => {
    if (dropped.size >= MAX_FAULTY) {
      findings.note({ file: plan.file, message: `after ${MAX_FAULTY} faults, the reference was asked no more` });
      return items.forEach((item) => dropped.add(item));
    }
    const part = await answersTo(withOnly(plan, items), bench);
    if ("answers" in part) return;
    if (items.length > 1) {
      await isolate(items.slice(0, items.length >> 1));
      return isolate(items.slice(items.length >> 1));
    }
    for (const fault of part.faults) findings.problem(fault);
    items.forEach((item) => dropped.add(item));
  };
  await isolate(asking);

  const rest = (): Plan =>
    withOnly(
      plan,
      all.filter((item) => !dropped.has(item)),
    );
  if (dropped.size > 0 && "answers" in (await answersTo(rest(), bench))) return rest();
  // A reference that throws on a fixed case is not trusted with any question. Grading the fixed cases shows where.
  findings.note({ file: plan.file, message: "properties and `?` wait until the reference passes the fixed cases" });
  if (dropped.size === 0) for (const fault of whole.faults) findings.problem(fault);
  asking.forEach((item) => dropped.add(item));
  return rest();
}
