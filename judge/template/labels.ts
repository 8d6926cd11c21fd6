import { clip } from "../base/text.ts";
import type { Case, Property } from "../model/plan.ts";

const CALL_LENGTH = 100;

/** One short line that names a case or a property. */
export function callOf(item: Case | Property): string {
  const call = "steps" in item ? item.steps.map(({ shown }) => shown).join("; ") : item.call?.shown;
  const input = "steps" in item ? [...item.args, ...(item.stdin ? [`< ${JSON.stringify(item.stdin)}`] : [])] : [];
  const text = call || ["node submission", ...input].join(" ");
  return clip(
    clip(text, 10 * CALL_LENGTH)
      .replace(/\s+/g, " ")
      .replaceAll(";; ", "; "),
    CALL_LENGTH,
  );
}
