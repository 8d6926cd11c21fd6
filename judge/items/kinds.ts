import { localise, type Language } from "../base/language.ts";
import { clip } from "../base/text.ts";
import type { Code } from "../model/code.ts";
import { itemsIn, type Item, type Plan } from "../model/plan.ts";
import { bugs } from "./bugs/index.ts";
import { cases } from "./case/index.ts";
import type { Kind } from "./kind.ts";
import { properties } from "./property/index.ts";
import { rules } from "./rules/index.ts";
import { sequences } from "./sequence/index.ts";
import { typeCases } from "./types/index.ts";

/** In the order in which a tab runs them. */
export const KINDS: Record<Item["kind"], Kind> = {
  case: cases,
  property: properties,
  sequence: sequences,
  type: typeCases,
  rule: rules,
  bug: bugs,
};

const LABEL_LENGTH = 80;

export function kindOf(item: Item): Kind {
  return KINDS[item.kind];
}

/** Each kind with its own among the entries, in the order of a tab. */
export function byKind<Entry>(entries: readonly Entry[], itemOf: (entry: Entry) => Item): [Kind, Entry[]][] {
  return Object.values(KINDS)
    .map((kind): [Kind, Entry[]] => [kind, entries.filter((entry) => kindOf(itemOf(entry)) === kind)])
    .filter(([, own]) => own.length > 0);
}

/** One short line. */
export function labelOf(item: Item, language: Language): string {
  const label = item.name === undefined ? kindOf(item).callOf(item) : localise(item.name, language);
  return clip(
    clip(label, 10 * LABEL_LENGTH)
      .replace(/\s+/g, " ")
      .trim(),
    LABEL_LENGTH,
  );
}

export function codeIn(plan: Pick<Plan, "tabs">): (Code | undefined)[] {
  return itemsIn(plan).flatMap((item) => kindOf(item).codeOf(item));
}

/** What an exercise asks of a submission. */
export interface Demands {
  /** Every name that it takes from it. */
  wanted: string[];
  runsProgram: boolean;
}

export function demandsOf(plan: Plan): Demands {
  const codes = codeIn(plan);
  return { wanted: [...new Set(codes.flatMap((code) => code?.needs ?? []))], runsProgram: codes.includes(undefined) };
}
