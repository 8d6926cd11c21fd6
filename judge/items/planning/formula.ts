import { mayVary } from "../../model/code.ts";
import type { Formula } from "../../model/plan.ts";
import { NotationError } from "../../notations/notation.ts";
import { expressionToJavaScript, parenthesised } from "../../notations/typescript/expression.ts";
import { parseSnippet } from "../../notations/typescript/snippet.ts";
import { effectsOf } from "../../source/effects.ts";
import { outerNames } from "../../source/scope.ts";
import { CURLY_QUOTE, QUOTE_IT, STRAIGHTEN } from "../../spec/yaml-traps.ts";
import type { Context } from "./context.ts";

/** Reads the TypeScript that a mapping has at `key`. Gives undefined if there is none, or after reporting it. */
export function readCode<Owner extends object, Result>(
  context: Context,
  owner: Owner,
  key: keyof Owner & string,
  read: (typescript: string, line: number) => Result,
): Result | undefined {
  const text = owner[key];
  if (typeof text !== "string") return undefined;
  const { findings, origins } = context;
  const node = origins.nodeOf(owner, key);
  try {
    return read(text.trim(), findings.place(node).line);
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    if (CURLY_QUOTE.test(text)) return findings.add(node, `"${key}" has curly quotes`, STRAIGHTEN);
    const isCut = node.style === "plain" && /^ +#/.test(findings.positions.source.slice(node.end, node.end + 40));
    const remedy = isCut ? `YAML reads \` #\` as the start of a comment. ${QUOTE_IT}` : error.detail.remedy;
    return findings.add(node, `"${key}" is not valid TypeScript: ${error.message}`, remedy);
  }
}

export function readFormula<Owner extends object>(
  context: Context,
  owner: Owner,
  key: keyof Owner & string,
): Formula | undefined {
  return readCode(context, owner, key, (typescript, line) => {
    const javascript = expressionToJavaScript(typescript);
    const tree = parseSnippet(parenthesised(javascript));
    if (mayVary(effectsOf(tree))) context.varies ??= "answers";
    const uses = outerNames(tree).map(({ node }) => node.name);
    return { javascript, line, uses: [...new Set(uses)] };
  });
}
