import type { AnyNode, Program } from "acorn";
import { importsOf, type Import } from "./imports.ts";
import { changedIn, declaredNames, isVariable, nameOf } from "./scope.ts";
import { walk } from "./tree.ts";

/** Undefined stands for any other use than reading a member by name, such as handing the module on or changing it. */
type Members = ReadonlySet<string | undefined>;

const ANY: Members = new Set([undefined]);

const byTree = new WeakMap<Program, Map<string, Members>>();

/** What a program reads of a module that it imports. Other code can take the variables in `taken`, or without it any. */
export function membersUsed(tree: Program, { names, holder }: Import, taken?: readonly string[]): Members {
  if (holder?.type !== "Identifier") return names && !(holder && changedIn(tree).has(holder)) ? new Set(names) : ANY;
  if (!taken || taken.includes(holder.name)) return ANY;
  if (!byTree.has(tree)) byTree.set(tree, membersByVariable(tree));
  return byTree.get(tree)?.get(holder.name) ?? ANY;
}

/** All variables of one name count as one. */
function membersByVariable(tree: Program): Map<string, Members> {
  const holders = new Set<AnyNode | undefined>(importsOf({ tree }).map(({ holder }) => holder));
  const members = new Map<string, Set<string | undefined>>();
  for (const holder of holders) if (holder?.type === "Identifier") members.set(holder.name, new Set());
  walk(tree, (node, parent) => {
    if (node.type === "ExportNamedDeclaration")
      for (const name of declaredNames(node.declaration)) members.get(name)?.add(undefined);
    if (node.type !== "Identifier" || holders.has(node) || !isVariable(node, parent)) return;
    const isRead = parent?.type === "MemberExpression" && parent.object === node && !changedIn(tree).has(parent);
    members.get(node.name)?.add(isRead ? nameOf(parent) : undefined);
  });
  return members;
}
