import type { Submission } from "../compile/submission.ts";
import { withoutBeside } from "../compile/surroundings.ts";
import type { OwnTests } from "../items/running/session.ts";
import type { Words } from "../messages/feedback.ts";
import { itemsIn, type Plan } from "../model/plan.ts";
import type { Message } from "../model/result.ts";

export interface HandedIn {
  solution: Submission;
  tests?: OwnTests;
}

const NO_SOLUTION = { "solution.js": "" };
const MAX_LISTED = 4;

/** Without copies of the provided modules. For an exercise that asks for tests, those apart from the solution, which may then be absent. */
export async function handedIn(plan: Plan, whole: Submission): Promise<HandedIn> {
  const submission = withoutBeside(whole, plan.beside);
  if (!plan.tested || submission.tooLarge) return { solution: submission };
  const { solution, tests } = (await import("../items/bugs/parts.ts")).separate(submission, plan.tested.names);
  const isUsed = Object.keys(solution).length > 0 && itemsIn(plan).some(({ kind }) => kind !== "bug");
  return { solution: { files: isUsed ? solution : NO_SOLUTION, settings: submission.settings }, tests };
}

/** Empty when no other file competes. */
export function whichWasGraded(entries: string[], rivals: string[], words: Words): Message[] {
  const listed = (files: string[]): string => {
    const shown = files.slice(0, MAX_LISTED).map((file) => (file.includes("`") ? `\`\` ${file} \`\`` : `\`${file}\``));
    return files.length > MAX_LISTED ? words.andMore(shown.join(", "), files.length - MAX_LISTED) : shown.join(", ");
  };
  return rivals.length > 0 ? [{ text: words.gradedFile(listed(entries), listed(rivals)) }] : [];
}
