import type { AnyNode, CallExpression } from "acorn";
import type { Glimpse, Sort } from "../../model/footprint.ts";
import { insertAt, type Edit } from "../edits.ts";
import { operatorStart } from "../mutants/operators.ts";
import { nameOf } from "../scope.ts";
import { isLoop, statementsIn, type Loop, type Outline } from "../outline.ts";

export type Operation = Extract<AnyNode, { type: `${"Binary" | "Logical" | "Assignment"}Expression` }>;

/** What is known of a run that failed. */
export interface Clues {
  /** The variables around a node, as they last were. */
  variablesAt(node: AnyNode): ReadonlyMap<string, Glimpse>;
  /** Texts in the failing calls and in what they had to give, and the names in those. */
  strings: readonly string[];
  names: ReadonlySet<string>;
  /** What went wrong: loading, or a step that is or is not held to what it prints. */
  failed: "loading" | "printing" | "silence" | "call";
}

const GIVES: [Sort, RegExp][] = [
  [
    "number",
    /^(abs|floor|ceil|round|trunc|sqrt|pow|min|max|(last)?[iI]ndexOf|findIndex|c\w+At|parse(Int|Float)|Number)$/,
  ],
  [
    "string",
    /^(join|trim\w*|to\w+Case|toString|toFixed|substr(ing)?|replace(All)?|repeat|pad\w+|String|fromCharCode)$/,
  ],
  ["array", /^(split|map|filter|from|flat|flatMap|fill|sort|toSorted|reverse|toReversed|splice|Array)$/],
  ["boolean", /^(includes|has|some|every|test|startsWith|endsWith|is[A-Z]\w*)$/],
];
const MADE: Record<string, Sort> = { Map: "map", Set: "set", Array: "array", Promise: "promise" };
const PRIMARY = /^(Identifier|Literal|TemplateLiteral|(Member|Call|Array|This)Expression)$/;

/** One node of code that ran, with the means to ask about it and to edit it. */
export class Spot {
  readonly parent: AnyNode | undefined;

  constructor(
    readonly code: Outline,
    readonly node: AnyNode,
    readonly clues: Clues,
  ) {
    this.parent = code.parentOf(node);
  }

  get variables(): ReadonlyMap<string, Glimpse> {
    return this.clues.variablesAt(this.node);
  }

  namesOf(...sorts: (Sort | undefined)[]): string[] {
    return [...this.variables].flatMap(([name, { sort }]) => (sorts.includes(sort) ? [name] : []));
  }

  /** Whether its value is read: it is no name being declared, no target, no key and no function being called. */
  get isValue(): boolean {
    const { node, parent, code } = this;
    if (!parent || !/Expression$|^Identifier$|Literal$/.test(node.type) || this.isTarget) return false;
    if (node.type === "Identifier" && !code.isVariable(node)) return false;
    if ("callee" in parent) return parent.callee !== node;
    if ("params" in parent) return parent.body === node;
    if ("key" in parent) return parent.key !== node || ("computed" in parent && parent.computed);
    return !("id" in parent && parent.id === node) && !/Pattern$|Specifier$|^(Catch|Rest)/.test(parent.type);
  }

  get isTarget(): boolean {
    const { node, parent } = this;
    return parent?.type === "UpdateExpression" || (parent?.type === "AssignmentExpression" && parent.left === node);
  }

  /** Whether only its truth counts. */
  get isCondition(): boolean {
    const { node, parent } = this;
    if (parent?.type === "LogicalExpression") return this.at(parent).isCondition;
    if (parent?.type === "UnaryExpression") return parent.operator === "!";
    return parent !== undefined && parent.type !== "SwitchCase" && "test" in parent && parent.test === node;
  }

  /** Those in a row with this statement. */
  get siblings(): AnyNode[] {
    return statementsIn(this.parent)?.filter(this.code.isOwn) ?? [];
  }

  get loop(): Loop | undefined {
    return this.code.enclosing(this.node, isLoop);
  }

  at(node: AnyNode): Spot {
    return new Spot(this.code, node, this.clues);
  }

  text({ start, end }: { start: number; end: number } = this.node): string {
    return this.code.text.slice(start, end);
  }

  /** Its text, safe beside any operator. */
  operand(node: AnyNode = this.node): string {
    return PRIMARY.test(node.type) ? this.text(node) : `(${this.text(node)})`;
  }

  /** Undefined where neither the run nor the code tells. */
  sortOf(node: AnyNode = this.node): Sort | undefined {
    switch (node.type) {
      case "Identifier":
        return this.variables.get(node.name)?.sort;
      case "Literal":
        return (["number", "string", "boolean"] as const).find((sort) => sort === typeof node.value);
      case "TemplateLiteral":
        return "string";
      case "ArrayExpression":
        return "array";
      case "ObjectExpression":
        return "object";
      case "NewExpression":
        return MADE[nameOf(node.callee) ?? ""] ?? "object";
      case "UnaryExpression":
        return node.operator === "!" ? "boolean" : node.operator === "typeof" ? "string" : "number";
      case "BinaryExpression": {
        if (node.operator !== "+") return /^([<>]=?|[!=]==?|in.*)$/.test(node.operator) ? "boolean" : "number";
        const sorts = [this.sortOf(node.left), this.sortOf(node.right)];
        return sorts.includes("string") ? "string" : sorts.includes("number") ? "number" : undefined;
      }
      case "MemberExpression":
        return node.computed ? this.itemSortOf(node.object) : this.fieldSort(nameOf(node));
      case "CallExpression": {
        const { name = nameOf(node.callee) ?? "", on } = methodOf(node) ?? {};
        if (on && /^(slice|concat)$/.test(name)) return this.sortOf(on);
        if (on && /^(at|pop|shift|charAt)$/.test(name)) return this.itemSortOf(on);
        return GIVES.find(([, names]) => names.test(name))?.[0];
      }
      default:
        return undefined;
    }
  }

  itemSortOf(node: AnyNode): Sort | undefined {
    if (this.sortOf(node) === "string" || methodOf(node)?.name === "split") return "string";
    return node.type === "Identifier" ? this.variables.get(node.name)?.holds : undefined;
  }

  replace(text: string, { start, end }: { start: number; end: number } = this.node): Edit {
    return { start, end, text };
  }

  wrap(before: string, after: string, node: AnyNode = this.node): Edit[] {
    return [insertAt(node.start, before), insertAt(node.end, after)];
  }

  /** Adds `.member` to it. */
  append(member: string, node: AnyNode = this.node): Edit[] {
    return PRIMARY.test(node.type) ? [insertAt(node.end, member)] : this.wrap("(", `)${member}`, node);
  }

  swap(first: AnyNode, second: AnyNode, textOf = (node: AnyNode): string => this.text(node)): Edit[] {
    return [this.replace(textOf(second), first), this.replace(textOf(first), second)];
  }

  /** Where the operator stands. */
  operator(node: Operation): { start: number; end: number } {
    const start = operatorStart(node, this.code.text);
    return { start, end: start + node.operator.length };
  }

  /** Puts statements after this one, which may be a body without braces. */
  follow(text: string, node: AnyNode = this.node): Edit[] {
    const end = `${this.text(node).endsWith(";") ? "" : ";"} ${text}`;
    return statementsIn(this.code.parentOf(node)) ? [insertAt(node.end, end)] : this.wrap("{ ", `${end} }`, node);
  }

  remove(node: AnyNode = this.node): Edit {
    return this.replace(statementsIn(this.code.parentOf(node)) ? "" : "{}", node);
  }

  private fieldSort(name: string | undefined): Sort | undefined {
    if (name === "length" || name === "size") return "number";
    for (const node of this.code.ownProperties.has(name ?? "") ? this.code.nodes : []) {
      const [target, value] =
        node.type === "AssignmentExpression"
          ? [node.left, node.right]
          : node.type === "PropertyDefinition"
            ? [node.key, node.value]
            : [];
      if (value && nameOf(target) === name && /^(Literal|(New|Array|Object)Expression)$/.test(value.type))
        return this.sortOf(value);
    }
    return undefined;
  }
}

export interface MethodCall {
  name: string;
  on: AnyNode;
  property: AnyNode;
  args: CallExpression["arguments"];
}

export function methodOf(node: AnyNode | null | undefined): MethodCall | undefined {
  if (node?.type !== "CallExpression" || node.callee.type !== "MemberExpression" || node.callee.computed)
    return undefined;
  const { object, property } = node.callee;
  return { name: nameOf(property) ?? "", on: object, property, args: node.arguments };
}
