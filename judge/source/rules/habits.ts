import type { AnyNode } from "acorn";
import { isFunction } from "../tree.ts";
import { bare, memberName, scopeOf, type Code, type Definitions } from "./definitions.ts";
import { standardMembers } from "./standard.ts";

/** `standard`: it is indexed or spread, or has a member of the language. `optional`: the code asks whether it is there. */
export type Habit = "standard" | "optional";

/** What the uses of a variable or a field show of it, where nothing says what it holds. */
export class Habits {
  private readonly seen = new Map<string, Set<Habit>>();

  constructor(private readonly definitions: Definitions) {
    for (const code of definitions.codes) {
      for (const node of code.outline.nodes) {
        const key = this.keyOf(node, code);
        const habit = key === undefined ? undefined : this.habitAt(node, code);
        if (key !== undefined && habit) this.seen.set(key, (this.seen.get(key) ?? new Set<Habit>()).add(habit));
      }
    }
  }

  has(habit: Habit, node: AnyNode, code: Code): boolean {
    return this.seen.get(this.keyOf(bare(node), code) ?? "")?.has(habit) ?? false;
  }

  private keyOf(node: AnyNode, code: Code): string | undefined {
    if (node.type === "MemberExpression") return memberName(node);
    return code.outline.isVariable(node)
      ? `${code.module.file} ${scopeOf(node.name, node, code)?.start} ${node.name}`
      : undefined;
  }

  private habitAt(node: AnyNode, { outline }: Code): Habit | undefined {
    const parent = outline.parentOf(node);
    const lacks = (name: string): boolean => this.definitions.called(name, "member").length === 0;
    if (!parent || isFunction(parent)) return undefined;
    if (parent.type === "MemberExpression" && parent.object === node) {
      const name = memberName(parent);
      const isOwnField = name !== undefined && outline.ownProperties.has(name);
      if (name === undefined || (standardMembers().has(name) && lacks(name) && !isOwnField)) return "standard";
      return parent.optional ? "optional" : undefined;
    }
    const isIterated =
      parent.type === "SpreadElement"
        ? outline.parentOf(parent)?.type !== "ObjectExpression"
        : parent.type === "ForOfStatement" && parent.right === node;
    if (isIterated) return lacks("iterator") ? "standard" : undefined;
    const isNothing = (side: AnyNode): boolean =>
      (side.type === "Literal" && side.value === null) || (side.type === "Identifier" && side.name === "undefined");
    if (parent.type === "BinaryExpression") return [parent.left, parent.right].some(isNothing) ? "optional" : undefined;
    const isTested =
      ("test" in parent && parent.test === node) || (parent.type === "LogicalExpression" && parent.left === node);
    return isTested || (parent.type === "UnaryExpression" && parent.operator === "!") ? "optional" : undefined;
  }
}
