import { Positions } from "../base/positions.ts";
import type { ParsedModule } from "./module.ts";
import { nameOf } from "./scope.ts";
import { holds } from "./tree.ts";

/** Whether the code itself makes an error at this place, as `new RangeError()` does. Both count from 1. */
export function makesErrorAt({ file, text, tree }: ParsedModule, at: { line: number; column: number }): boolean {
  const positions = new Positions(file, text);
  return holds(tree, (node) => {
    if (node.type !== "NewExpression" && node.type !== "CallExpression") return false;
    const { line, column } = positions.place(node.start);
    return line === at.line && column === at.column && /(Error|Exception)$/.test(nameOf(node.callee) ?? "");
  });
}
