import type { AnyNode } from "acorn";
import type { Edit } from "../edits.ts";
import type { ParsedModule } from "../module.ts";
import { nameOf } from "../scope.ts";
import { walk } from "../tree.ts";

/** More than a year on, at another month, weekday and hour. */
const LATER = "Date.now() + 34_590_000_000";

const REPLACEMENTS = new Map([
  ["Date.now", `Number(${LATER})`],
  ["new Date", `new Date(${LATER})`],
]);

/** Makes the module behave as it would on another day. */
export function onAnotherDay({ tree }: ParsedModule): Edit[] {
  const edits: Edit[] = [];
  walk(tree, (node) => {
    const replacement = REPLACEMENTS.get(calledWithoutArguments(node) ?? "");
    if (replacement) edits.push({ start: node.start, end: node.end, text: replacement });
  });
  return edits;
}

function calledWithoutArguments(node: AnyNode): string | undefined {
  if ((node.type !== "CallExpression" && node.type !== "NewExpression") || node.arguments.length > 0) return undefined;
  const { callee } = node;
  if (node.type === "NewExpression") return `new ${nameOf(callee)}`;
  return callee.type === "MemberExpression" ? `${nameOf(callee.object)}.${nameOf(callee)}` : undefined;
}
