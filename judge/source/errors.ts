import type { AnyNode } from "acorn";
import { Positions } from "../base/positions.ts";
import type { ParsedModule } from "./module.ts";
import { nameOf } from "./scope.ts";
import { holds, stringOf, walk } from "./tree.ts";

/** The fixed parts of each text that the module can put together, such as `"no "` and `"!"` of `no ${x}!`. */
export function textsIn({ tree }: ParsedModule): string[][] {
  const partsOf = (node: AnyNode): string[] => {
    if (node.type === "BinaryExpression" && node.operator === "+")
      return [...partsOf(node.left), ...partsOf(node.right)];
    return node.type === "TemplateLiteral"
      ? node.quasis.map(({ value }) => value.cooked ?? "")
      : [stringOf(node) ?? ""];
  };
  const texts: string[][] = [];
  walk(tree, (node) => void texts.push(partsOf(node).filter(Boolean)));
  return texts.filter((parts) => parts.length > 0);
}

/** Whether the code itself makes an error at this place, as `new RangeError()` does. Both count from 1. */
export function makesErrorAt({ file, text, tree }: ParsedModule, at: { line: number; column: number }): boolean {
  const positions = new Positions(file, text);
  return holds(tree, (node) => {
    if (node.type !== "NewExpression" && node.type !== "CallExpression") return false;
    const { line, column } = positions.place(node.start);
    return line === at.line && column === at.column && /(Error|Exception)$/.test(nameOf(node.callee) ?? "");
  });
}
