import type { Lead } from "../items/running/lead.ts";
import type { StepResult } from "../model/result.ts";
import { parseModule } from "../source/module.ts";
import type { Clues } from "../source/repairs/spot.ts";
import { stringOf, walk } from "../source/tree.ts";
import { contains, keysOf } from "../values/value.ts";

const MAX_STRINGS = 40;
const MAX_NAMES = 200;
const MAX_CALL_LENGTH = 5000;

/** The texts and names that the student is shown: in these failures' calls, and in what they had to give. */
export function wordsIn(failures: readonly { steps: StepResult[]; lead: Lead }[]): Pick<Clues, "strings" | "names"> {
  const [strings, names] = [new Set<string>(), new Set<string>()];
  for (const { steps, lead } of failures) {
    const { value = null, stdout, stderr, exception } = lead.probe.standards[lead.index]?.expected ?? {};
    for (const text of [stdout, stderr, exception?.message]) if (text) strings.add(text.trimEnd());
    contains(value, (part) => {
      if (typeof part === "string") strings.add(part);
      for (const key of keysOf(part).slice(0, MAX_NAMES)) if (typeof key === "string") names.add(key);
      return strings.size > MAX_STRINGS || names.size > MAX_NAMES;
    });
    const calls = steps.slice(0, lead.index + 1).flatMap(({ program, call }) => (program ? [] : [call]));
    const text = calls.slice(-10).join(";\n");
    if (text.length > MAX_CALL_LENGTH) continue;
    walk(parseModule("calls.js", text).tree, (node) => {
      strings.add(stringOf(node) ?? "");
      if (node.type === "Identifier") names.add(node.name);
    });
  }
  return { strings: [...strings].filter((text) => text !== "" && text.length < 200).slice(0, MAX_STRINGS), names };
}
