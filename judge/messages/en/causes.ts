import { mistakes } from "./mistakes.ts";

export const causes = {
  mistakes,
  repaired: "The mistake is probably here: one small change at this place makes this step pass.",
  repairedTogether:
    "There is probably a mistake here: a small change at this place, with one elsewhere, makes this step pass.",
  thrown: "The exception comes from this line.",
  recursion: "This call keeps leading to itself, and reaches no base case in time.",
  loop: "This loop keeps running for very long, or for ever.",
  flagged: (tool: string, text: string) => `This step runs this line, and ${tool} objects to it: ${text}`,
  typeChecker: "the type checker",
  linter: "the linter",
  unclosed: (bracket: string) => `This \`${bracket}\` is never closed.`,
  unopened: (bracket: string) => `This \`${bracket}\` closes nothing.`,
  functionInClass: (word: string) => `A method of a class is written without \`${word}\`.`,
  awaitOutside: (word: string) => `\`${word}\` cannot stand here: it needs an \`async\` function right around it.`,
  change: (before: string, after: string) => `Change \`${before}\` to \`${after}\`.`,
  remove: (code: string) => `Remove \`${code}\`.`,
  close: (bracket: string, line: number) => `Add \`${bracket}\` on line ${line}.`,
};
