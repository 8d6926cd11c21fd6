import type { ParsedModule } from "./module.ts";
import { keyName, nodesIn, typedTree } from "./typed.ts";

/** The functions, classes and methods that it calls, by name. */
export function calleesIn(module: ParsedModule): string[] {
  return nodesIn(typedTree(module), true).flatMap((node) => {
    if (node.type !== "CallExpression" && node.type !== "NewExpression") return [];
    return keyName(node.callee.type === "MemberExpression" ? node.callee.property : node.callee) ?? [];
  });
}

/** The members that the modules' classes use on themselves. */
export function ownCallsIn(modules: readonly ParsedModule[]): Set<string> {
  const nodes = modules.flatMap((module) => nodesIn(typedTree(module), true));
  return new Set(
    nodes.flatMap(
      (node) =>
        (node.type === "MemberExpression" && node.object.type === "ThisExpression" && keyName(node.property)) || [],
    ),
  );
}
