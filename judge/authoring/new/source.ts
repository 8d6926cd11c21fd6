import { InputError } from "../../base/problem.ts";
import { inspect } from "../../spec/disk.ts";
import type { Draft } from "./draft.ts";
import { starterDraft } from "./starter.ts";

export interface Material {
  /** A statement, a TESTed suite or a test file. */
  from?: string | undefined;
  solution?: string | undefined;
}

/** Drafts the exercise with this name from what the instructor has, or from nothing. */
export async function draftFrom({ from, solution }: Material, name: string): Promise<Draft> {
  const isSuite = from !== undefined && (/\.(ya?ml|json)$/i.test(from) || inspect(from).isDirectory());
  if (solution !== undefined) {
    if (!isSuite) return (await import("./from-solution.ts")).draftFromSolution(solution, from, name);
    const remedy = "Leave it out, and copy the solution into the exercise afterwards.";
    throw new InputError({ file: from, message: "--solution does not go with a TESTed suite", remedy });
  }
  if (from === undefined) return starterDraft(name);
  if (isSuite) return (await import("./from-suite.ts")).draftFromSuite(from, name);
  if (/\.(test|spec)\.[cm]?[jt]s$/i.test(from)) {
    const remedy = "Add --solution <file>.";
    throw new InputError({ file: from, message: "tests are converted by running them on a solution", remedy });
  }
  return (await import("./from-statement.ts")).draftFromStatement(from, name);
}
