import type { AnyNode } from "acorn";
import { applyEdits, type Edit } from "../../../source/edits.ts";
import { parseModule } from "../../../source/module.ts";
import { bindingsOf, freeNames, nameOf, type NameUse } from "../../../source/scope.ts";
import { holds, walk } from "../../../source/tree.ts";

/** One statement of a test, which can be parsed by itself. */
export interface Piece {
  code: string;
  /** In the test file. */
  line: number;
}

const PRIMARY = /^(Identifier|(Template)?Literal|(Array|Call|Member|New|Object)Expression)$/;

export const treeOf = (code: string): ReturnType<typeof parseModule>["tree"] => parseModule("step.ts", code).tree;
export const statementOf = ({ code }: Piece): AnyNode | undefined => treeOf(code).body[0];
export const declaredBy = ({ code }: Piece): string[] => treeOf(code).body.flatMap(bindingsOf);
export const readBy = (code: string): string[] => usesIn(code).map(({ node }) => node.name);

/** A shorthand property is one use, and a type is none. */
export function usesIn(code: string): NameUse[] {
  const uses = freeNames(treeOf(code)).filter(({ node, parent }) => {
    const type: string = parent?.type ?? "";
    return !type.startsWith("TS") || (type.endsWith("Expression") && Reflect.get(parent ?? {}, "expression") === node);
  });
  return [...new Map(uses.map((use) => [use.node.start, use])).values()];
}

export function expressionOf(code: string): AnyNode | undefined {
  const [statement] = treeOf(`(${code}\n)`).body;
  return statement?.type === "ExpressionStatement" ? bare(statement.expression) : undefined;
}

/** Without `as`, `satisfies` and `!`. */
export function bare(node: AnyNode): AnyNode {
  const isCast = /^TS(As|Satisfies|NonNull)Expression$/.test(node.type);
  return isCast ? bare(Reflect.get(node, "expression") as AnyNode) : node;
}

/** A node's text, moved to the left margin. Line breaks in its templates become escapes, so that they stay the same. */
export function textOf(source: string, node: AnyNode): string {
  const edits: Edit[] = [];
  walk(node, ({ type, start, end }) => {
    if (type === "TemplateElement")
      edits.push({
        start: start - node.start,
        end: end - node.start,
        text: source.slice(start, end).replace(/\\[^]|\n/g, (part) => ({ "\\\n": "", "\n": "\\n" })[part] ?? part),
      });
  });
  const [first = "", ...rest] = applyEdits(source.slice(node.start, node.end), edits).split("\n");
  const margin = /^[ \t]*/.exec(source.slice(source.lastIndexOf("\n", node.start) + 1))?.[0] ?? "";
  const moved = rest
    .filter((line) => line.trim())
    .map((line) => line.slice(line.startsWith(margin) ? margin.length : 0));
  return [first, ...moved].join("\n");
}

/** In brackets, unless it can stand before a dot or beside an operator as it is. */
export function operand(code: string): string {
  const node = treeOf(`(${code}\n)`).body[0];
  const value = node?.type === "ExpressionStatement" ? node.expression : undefined;
  return value && value.type !== "ObjectExpression" && PRIMARY.test(value.type) ? code : `(${code})`;
}

/** Puts an expression in the place of a node. */
export function replacing(node: AnyNode, parent: AnyNode | undefined, code: string): Edit {
  const { start, end } = node;
  if (parent?.type === "Property" && parent.shorthand && node.type === "Identifier")
    return { start, end, text: `${node.name}: ${code}` };
  const isListed = parent && "arguments" in parent && parent.callee !== node;
  const standsAlone = isListed || /^(ArrayExpression|Property|VariableDeclarator)$/.test(parent?.type ?? "");
  const isNumberBeforeDot = parent?.type === "MemberExpression" && parent.object === node && /^\d/.test(code);
  return { start, end, text: standsAlone ? code : isNumberBeforeDot ? `(${code})` : operand(code) };
}

export function isExpectCall(node: AnyNode): boolean {
  if (node.type !== "CallExpression") return false;
  const { callee } = node;
  const isSoft = callee.type === "MemberExpression" && "name" in callee.property && callee.property.name === "soft";
  const name = isSoft ? callee.object : callee;
  return name.type === "Identifier" && name.name === "expect";
}

/** `equal` for `assert.equal(…)`, and `ok` for `assert(…)`. */
export function assertedBy(node: AnyNode): string | undefined {
  if (node.type !== "CallExpression") return undefined;
  const { callee } = node;
  if (callee.type === "MemberExpression") return nameOf(callee.object) === "assert" ? nameOf(callee) : undefined;
  return nameOf(callee) === "assert" ? "ok" : undefined;
}

export const asserts = (root: AnyNode): boolean =>
  holds(root, (node) => isExpectCall(node) || assertedBy(node) !== undefined);

/** The statements that a function's body or a loop's body runs. A `return` of a test only waits for its value. */
export function bodyOf(source: string, body: AnyNode, lineOf: (node: AnyNode) => number): Piece[] {
  const statements: AnyNode[] = body.type === "BlockStatement" ? body.body : [body];
  return statements.flatMap((node) => {
    if (node.type === "EmptyStatement" || /^TS(Interface|TypeAlias)Declaration$/.test(node.type)) return [];
    const returned = node.type === "ReturnStatement" ? node.argument : undefined;
    const code = returned ? `await ${textOf(source, returned)}` : textOf(source, node);
    return { code: code.replace(/\s*;$/, ""), line: lineOf(node) };
  });
}
