import type { Node } from "@oxc-project/types";
import type { Pattern } from "acorn";
import { valueIn, type Declared } from "../declarations.ts";
import { boundNames } from "../scope.ts";
import { isCallable, keyName, nodesIn, type Callable } from "../typed.ts";
import { memberName, ownMember, type DeclaredClass } from "./members.ts";

export const CHANGES =
  /^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|add|delete|clear|next|set([A-Z]\w*)?)$/;
const MAKES_NEW = /^(map|filter|slice|concat|flat|flatMap|split|from|keys|values|entries|to(Sorted|Reversed|Spliced))$/;
const REACHES_OUT =
  /^(console|process|crypto|performance|globalThis|require|fetch|prompt|eval|set(Timeout|Interval|Immediate)|random|now)$/;

/** Tells the functions that can be called at any moment, because they change nothing and always give the same. It errs towards no. */
export class Purity {
  /** Every function, and every class's members, by name: a call may mean any of those. */
  private readonly routines = new Map<string, Callable[]>();
  private readonly builders = new Set<Callable>();
  private readonly fields = new Set<string>();

  constructor(
    private readonly declared: Declared,
    classes: readonly DeclaredClass[],
  ) {
    const add = (name: string, code: Callable): unknown =>
      this.routines.set(name, [...(this.routines.get(name) ?? []), code]);
    for (const [name, declarations] of declared.byName) {
      for (const value of declarations.map(({ node }) => valueIn(node))) {
        if (isCallable(value)) add(name, value);
        const members = value?.type === "ClassDeclaration" ? value.body.body : [];
        for (const each of members)
          if ("key" in each && each.static && isCallable(each.value)) add(`.${memberName(each.key)}`, each.value);
      }
    }
    for (const { name: owner, members } of classes) {
      for (const { name, kind, code } of members) {
        if (!code) this.fields.add(name);
        else if (kind !== "setter") add(kind === "constructor" ? owner : `.${name}`, code);
        if (code && kind === "constructor") this.builders.add(code);
      }
    }
  }

  isPure(start: Callable): boolean {
    const reached = new Set([start]);
    for (const code of reached) {
      const nodes = nodesIn(code, true);
      if (code.async || !nodes.every((node) => this.isHarmless(node, code, nodes))) return false;
      for (const node of nodes) {
        const name =
          node.type === "MemberExpression" ? `.${memberName(node.property)}` : node.type === "Identifier" && node.name;
        // A container that the function made itself has no method of the program's.
        const isOwn =
          node.type === "MemberExpression" &&
          isFresh(node.object, nodes) &&
          CHANGES.test(memberName(node.property) ?? "");
        for (const next of (!isOwn && this.routines.get(name || "")) || []) reached.add(next);
      }
    }
    return true;
  }

  private isHarmless(node: Node, code: Callable, nodes: Node[]): boolean {
    const mayChange = (target: Node): boolean => {
      if (target.type === "MemberExpression")
        return isFresh(target.object, nodes) || (target.object.type === "ThisExpression" && this.builders.has(code));
      if (target.type === "ArrayPattern") return target.elements.every((part) => !part || mayChange(part));
      return (
        target.type === "Identifier" &&
        (!this.declared.byName.has(target.name) || initialValues(target.name, nodes).length > 0)
      );
    };
    switch (node.type) {
      case "Identifier":
        return (
          !REACHES_OUT.test(node.name) && this.declared.byName.get(node.name)?.[0]?.node.type !== "ImportDeclaration"
        );
      case "AssignmentExpression":
        return mayChange(node.left);
      case "UpdateExpression":
        return mayChange(node.argument);
      case "UnaryExpression":
        return node.operator !== "delete" || mayChange(node.argument);
      case "NewExpression":
        return keyName(node.callee) !== "Date" || node.arguments.length > 0;
      case "CallExpression": {
        const { callee } = node;
        if (callee.type !== "MemberExpression") return true;
        const name = memberName(callee.property) ?? "";
        if (keyName(callee.object) === "Object" && /^(assign|freeze|define)/.test(name))
          return isFresh(node.arguments[0], nodes);
        // A field that is called holds a callback, which may do anything.
        if (ownMember(callee) !== undefined) return !this.fields.has(name);
        return !CHANGES.test(name) || isFresh(callee.object, nodes);
      }
      default:
        return true;
    }
  }
}

function initialValues(name: string, nodes: Node[]): (Node | null)[] {
  return nodes.flatMap((node) =>
    node.type === "VariableDeclarator" && boundNames(node.id as Pattern).includes(name)
      ? [node.id.type === "Identifier" ? node.init : null]
      : [],
  );
}

/** Whether the function itself made this value, so that nobody else sees it change. */
function isFresh(node: Node | null | undefined, nodes: Node[], depth = 0): boolean {
  if (!node || depth > 5) return false;
  if (node.type === "Identifier") {
    const values = initialValues(node.name, nodes);
    const isReplaced = nodes.some((each) => each.type === "AssignmentExpression" && keyName(each.left) === node.name);
    return values.length > 0 && !isReplaced && values.every((value) => isFresh(value, nodes, depth + 1));
  }
  if (node.type !== "CallExpression") return /^(Array|Object|New)Expression$/.test(node.type);
  const { callee } = node;
  if (callee.type !== "MemberExpression") return keyName(callee) === "Array";
  const name = memberName(callee.property) ?? "";
  return MAKES_NEW.test(name) || (/^(sort|reverse|fill)$/.test(name) && isFresh(callee.object, nodes, depth + 1));
}
