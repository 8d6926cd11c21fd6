import type { Sources } from "../../base/sources.ts";
import type { Files, Options, Plan } from "../../model/plan.ts";
import type { Notation } from "../../notations/brackets.ts";
import type { Prompt, Translate } from "../../notations/notation.ts";
import type { Scope } from "../../notations/typescript/code.ts";
import type { Declared } from "../../source/declarations.ts";
import type { Reads } from "../../spec/reads.ts";
import type { Value } from "../../values/value.ts";
import type { YamlNode } from "../../spec/nodes.ts";
import type { ReadSpec } from "../../spec/read.ts";

/** What every part of planning one exercise shares. */
export interface Context extends Omit<ReadSpec, "spec"> {
  notation: Notation;
  /** Gives the translator for one case. */
  translator: (prompts: readonly Prompt[]) => Translate;
  /** The `$py` object, in Python notation. */
  helpers: unknown;
  hasReference: boolean;
  reference: Sources | undefined;
  /** By the reference. */
  declared: Declared;
  varies?: Plan["varies"];
  tested?: Plan["tested"];
  /** The names that the sandbox adds to those of a step. */
  surroundings: Set<string>;
  beside: Plan["beside"];
  besideNames: readonly string[];
  packages: Plan["packages"];
  /** Absent without a DOM. */
  readMarkup: ((html: string) => Value) | undefined;
  /** What the plan depends on besides the exercise's own files. */
  reads: Reads;
  files: Files;
  /** By their JSON, so that equal options are one object. */
  options: Map<string, Options>;
}

export function scopeOf(
  { declared, hasReference, surroundings }: Context,
  variables: Set<string>,
): Scope & { variables: Set<string> } {
  return { variables, surroundings, asksFor: (name) => (hasReference ? declared.offered.has(name) : undefined) };
}

/** Reports it if `what` cannot work because the exercise has no reference. */
export function needReference(context: Context, what: string, instead: string, node: YamlNode, index = 0): void {
  if (context.hasReference) return;
  const message = `${what} needs the reference, and this exercise has no solution.ts`;
  context.findings.add(node, message, `Add solution.ts beside the spec, or ${instead}.`, index);
}
