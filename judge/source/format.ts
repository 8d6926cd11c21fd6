import type { AnyNode, Program } from "acorn";
import { freeNames } from "./scope.ts";
import { awaitsAtTopLevel, holds, isFunction } from "./tree.ts";

export function isImportMeta(node: AnyNode): boolean {
  return node.type === "MetaProperty" && node.meta.name === "import";
}

export function isModuleStatement({ type }: AnyNode): boolean {
  return type.startsWith("Import") || type.startsWith("Export");
}

/** What makes Node run a `.js` file as an ES module. */
export function hasModuleSyntax(tree: Program): boolean {
  return tree.body.some(isModuleStatement) || awaitsAtTopLevel(tree) || holds(tree, isImportMeta);
}

/** Whether it imports or exports in that way. To ask whether `require` exists is not to use it. */
export function usesCommonJs(tree: Program): boolean {
  const uses = freeNames(tree).filter(({ node }) => ["require", "module", "exports"].includes(node.name));
  return uses.length > 0 && uses.every(({ parent }) => parent?.type !== "UnaryExpression");
}

export function strictDirective(tree: Program): AnyNode | undefined {
  return tree.body.find((node) => node.type === "ExpressionStatement" && node.directive === "use strict");
}

/** Whether a function outside the classes depends on what it is called on. */
export function usesThis(tree: Program): boolean {
  const hasThis = (node: AnyNode): boolean =>
    isFunction(node) && node.type !== "ArrowFunctionExpression" && holds(node, ({ type }) => type === "ThisExpression");
  return holds(
    tree,
    hasThis,
    (node) => node.type !== "ClassBody" && (!isFunction(node) || node.type === "ArrowFunctionExpression"),
  );
}
