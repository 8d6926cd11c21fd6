import type { AnyNode, Comment, Function as FunctionNode, Identifier } from "acorn";
import { isGlobal } from "./globals.ts";
import type { ParsedModule } from "./module.ts";
import { bindingsOf, boundNames, isVariable, nameOf, namesScopedTo } from "./scope.ts";
import { holds, isFunction, stringOf, walk } from "./tree.ts";

export type Loop = Extract<AnyNode, { type: `${"For" | "ForIn" | "ForOf" | "While" | "DoWhile"}Statement` }>;
export type Routine = AnyNode & FunctionNode;

export function isLoop(node: AnyNode | undefined): node is Loop {
  return /^(For|ForIn|ForOf|While|DoWhile)Statement$/.test(node?.type ?? "");
}

/** The statements that a node holds in a row. */
export function statementsIn(node: AnyNode | undefined): AnyNode[] | undefined {
  if (node?.type === "SwitchCase") return node.consequent;
  return node?.type === "BlockStatement" || node?.type === "Program" || node?.type === "StaticBlock"
    ? node.body
    : undefined;
}

/** A module of plain JavaScript, in which every node knows what is around it. */
export class Outline {
  /** Those that its author wrote, parents first. */
  readonly nodes: AnyNode[] = [];
  readonly text: string;
  readonly comments: readonly Comment[];
  /** How often each name of a property is written. */
  readonly properties = new Map<string, number>();
  /** Those that the module itself gives a value. */
  readonly ownProperties = new Set<string>();
  /** The names that it declares, apart from those for what it imports. */
  readonly variables = new Set<string>();
  readonly classes: string[] = [];
  readonly numbers = new Set<number>();
  readonly strings = new Set<string>();
  private readonly parents = new Map<AnyNode, AnyNode | undefined>();
  private readonly scopes = new Map<AnyNode, string[]>();

  /** `isOwn` tells the author's code from what was put around it. */
  constructor(
    module: ParsedModule,
    readonly isOwn: (node: AnyNode) => boolean,
  ) {
    [this.text, this.comments] = [module.text, module.comments];
    walk(module.tree, (node, parent) => {
      this.parents.set(node, parent);
      if (node.type === "ImportDeclaration" || ("directive" in node && node.directive)) return false;
      if (isOwn(node)) this.note(node, parent);
      return true;
    });
  }

  parentOf(node: AnyNode | undefined): AnyNode | undefined {
    return node && this.parents.get(node);
  }

  /** From the node itself outwards. */
  *around(node: AnyNode): Generator<AnyNode> {
    for (let outer: AnyNode | undefined = node; outer; outer = this.parentOf(outer)) yield outer;
  }

  /** The nearest above it, within its function. */
  enclosing<Found extends AnyNode>(node: AnyNode, test: (outer: AnyNode) => outer is Found): Found | undefined {
    for (const outer of this.around(node)) {
      if (outer !== node && test(outer)) return this.isOwn(outer) ? outer : undefined;
      if (outer !== node && isFunction(outer)) break;
    }
    return undefined;
  }

  /** Undefined at the top level. */
  routineOf(node: AnyNode): Routine | undefined {
    return this.enclosing(node, (outer): outer is Routine => isFunction(outer));
  }

  inside(outer: AnyNode): AnyNode[] {
    const found: AnyNode[] = [];
    walk(outer, (node) => void found.push(node));
    return found;
  }

  /** A use of a variable, or its declaration. */
  isVariable(node: AnyNode): node is Identifier {
    return node.type === "Identifier" && isVariable(node, this.parentOf(node));
  }

  /** The innermost first. */
  namesAt(node: AnyNode): string[] {
    return [...new Set([...this.around(node)].flatMap((outer) => this.declaredBy(outer)))];
  }

  /** Whether it is declared nowhere, and no global either. */
  isUnknown(node: AnyNode): node is Identifier {
    if (!this.isVariable(node) || isGlobal(node.name) || ["arguments", "prompt"].includes(node.name)) return false;
    return !this.namesAt(node).includes(node.name);
  }

  declaredBy(node: AnyNode): string[] {
    let names = this.scopes.get(node);
    if (!names) {
      const all = node.type === "Program" ? node.body.flatMap(bindingsOf) : namesScopedTo(node);
      this.scopes.set(node, (names = all.filter((name) => name !== "arguments")));
    }
    return names;
  }

  private note(node: AnyNode, parent: AnyNode | undefined): void {
    this.nodes.push(node);
    const text = stringOf(node);
    if (text !== undefined) this.strings.add(text);
    if (node.type === "Literal" && typeof node.value === "number") this.numbers.add(node.value);
    const isImport =
      node.type === "VariableDeclarator" &&
      node.init &&
      holds(
        node.init,
        (part) => nameOf(part) === "require",
        (part) => !isFunction(part),
      );
    if (/^(VariableDeclarator|FunctionDeclaration)$/.test(node.type) && "id" in node && !isImport)
      for (const name of boundNames(node.id)) this.variables.add(name);
    if (node.type === "ClassDeclaration" && node.id) this.classes.push(node.id.name);
    const property = node.type === "MemberExpression" ? nameOf(node) : "key" in node ? nameOf(node.key) : undefined;
    if (property === undefined) return;
    this.properties.set(property, (this.properties.get(property) ?? 0) + 1);
    if ("key" in node || (parent?.type === "AssignmentExpression" && parent.left === node))
      this.ownProperties.add(property);
  }
}
