import type { ArrowFunctionExpression, Function as FunctionNode, Node, Program } from "@oxc-project/types";
import type { AnyNode } from "acorn";
import type { ParsedModule } from "./module.ts";
import { walk } from "./tree.ts";

// The same tree as everywhere, seen through declarations that also know TypeScript's nodes.

export type Callable = FunctionNode | ArrowFunctionExpression;

export function typedTree({ tree }: Pick<ParsedModule, "tree">): Program {
  return tree as unknown as Program;
}

export function isCallable(node: Node | null | undefined): node is Callable {
  return /^(Function(Declaration|Expression)|ArrowFunctionExpression|TS(Declare|EmptyBody)Function\w*)$/.test(
    node?.type ?? "",
  );
}

export function keyName(key: Node): string | undefined {
  return key.type === "Identifier" ? key.name : key.type === "Literal" ? String(key.value) : undefined;
}

/** Every node with its parent, parents first. A node that `keeps` refuses is left out with all that it holds. */
export function pairsIn(
  root: Node | null | undefined,
  keeps: (node: Node, parent: Node | undefined) => boolean = () => true,
): [node: Node, parent: Node | undefined][] {
  const found: [Node, Node | undefined][] = [];
  const visit = (node: Node, parent: Node | undefined): boolean =>
    keeps(node, parent) && found.push([node, parent]) > 0;
  if (root) walk(root as AnyNode, (node, parent) => visit(node as Node, parent as Node | undefined));
  return found;
}

/** Unless `intoFunctions` is set, it leaves out what nested functions hold. */
export function nodesIn(root: Node | null | undefined, intoFunctions = false): Node[] {
  return pairsIn(root, (_, parent) => intoFunctions || !isCallable(parent)).map(([node]) => node);
}
