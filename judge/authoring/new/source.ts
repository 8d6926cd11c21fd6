import { inspect } from "../../spec/disk.ts";
import type { Draft } from "./draft.ts";
import { starterDraft } from "./starter.ts";

/** Drafts the exercise with this name from a statement, from a suite, or from nothing. */
export async function draftFrom(source: string | undefined, name: string): Promise<Draft> {
  if (source === undefined) return starterDraft(name);
  if (/\.(ya?ml|json)$/i.test(source) || inspect(source).isDirectory()) {
    return (await import("./from-suite.ts")).draftFromSuite(source, name);
  }
  return (await import("./from-statement.ts")).draftFromStatement(source, name);
}
