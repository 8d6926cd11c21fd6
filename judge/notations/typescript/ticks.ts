import { applyEdits, insertAt, type Edit } from "../../source/edits.ts";
import { nameOf } from "../../source/scope.ts";
import { isFunction, walk } from "../../source/tree.ts";
import type { Scope } from "./code.ts";
import { parseSnippet } from "./snippet.ts";

/** `clock.tick` lets promises settle, so it gives one. A step need not say `await` for it. */
export function awaitingTicks(javascript: string, scope: Scope): string {
  if (!scope.surroundings?.has("clock") || scope.variables.has("clock")) return javascript;
  const edits: Edit[] = [];
  walk(parseSnippet(javascript), (node, parent) => {
    const callee = node.type === "CallExpression" && node.callee.type === "MemberExpression" ? node.callee : undefined;
    const isTick =
      callee && nameOf(callee) === "tick" && callee.object.type === "Identifier" && callee.object.name === "clock";
    if (isTick && parent?.type !== "AwaitExpression" && parent?.type !== "MemberExpression")
      edits.push(insertAt(node.start, "await "));
    return !isFunction(node) || node.async;
  });
  return applyEdits(javascript, edits);
}
