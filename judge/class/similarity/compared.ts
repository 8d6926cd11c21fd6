import { itemsIn } from "../../model/plan.ts";
import type { Result } from "../../model/result.ts";
import type { Exercise } from "../gradebook/exercises.ts";
import type { Reading } from "./tokens.ts";

export function readingOf({ plan, runsProgram }: Exercise): Reading {
  return { countsTypes: itemsIn(plan).some(({ kind }) => kind === "type"), countsPrints: runsProgram };
}

/** The student's own files. */
export function comparedIn(result: Result | undefined, { plan }: Exercise): Record<string, string> {
  const files = Object.entries(result?.sources ?? {});
  return Object.fromEntries(files.filter(([file]) => !plan.beside?.provided.includes(file)));
}
