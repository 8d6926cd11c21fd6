import { describeProblem } from "../../base/problem.ts";
import { groupBy } from "../../base/group-by.ts";
import type { StaffWords } from "../../messages/staff.ts";
import type { Site } from "./site.ts";

/** Something that staff should know of. */
export interface Warning {
  text: string;
  /** Preformatted. */
  detail?: string;
  /** Regrading may end it. */
  isRegradable?: boolean;
}

export function warningsOf({ catalogue, graders, submissions, turns }: Site, words: StaffWords): Warning[] {
  const warnings: Warning[] = catalogue.breakages.map(({ message, isCovered }) => ({
    text: isCovered ? words.broken.covered : words.broken.leftOut,
    detail: message,
  }));
  if (graders.weakness) warnings.push({ text: words.weakIsolation, detail: describeProblem(graders.weakness) });
  if (turns.waiting > 0) warnings.push({ text: words.waiting(turns.waiting) });
  for (const [id, kinds] of groupBy(submissions.tally(), ({ exercise }) => exercise)) {
    const total = (some: typeof kinds): number => some.reduce((sum, { count }) => sum + count, 0);
    const exercise = catalogue.byId(id);
    if (!exercise || !catalogue.isListed(exercise)) {
      warnings.push({ text: words.orphans(total(kinds), id) });
      continue;
    }
    const outdated = total(kinds.filter(({ state, version }) => state === "graded" && version !== exercise.version));
    const faults = total(kinds.filter(({ state }) => state === "fault"));
    if (outdated > 0) warnings.push({ text: words.outdated(outdated, id), isRegradable: true });
    if (faults > 0) warnings.push({ text: words.faults(faults, id), isRegradable: true });
  }
  return warnings;
}
