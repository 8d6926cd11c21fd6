import type { AnyNode, Identifier, Pattern, Program } from "acorn";
import { isFunction, walk } from "./tree.ts";

/** The variables that a pattern declares or assigns. */
export function boundNames(pattern: Pattern | null | undefined): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ArrayPattern":
      return pattern.elements.flatMap(boundNames);
    case "ObjectPattern":
      return pattern.properties.flatMap((field) => boundNames(field.type === "Property" ? field.value : field));
    case "RestElement":
      return boundNames(pattern.argument);
    case "AssignmentPattern":
      return boundNames(pattern.left);
    default:
      return [];
  }
}

export function declaredNames(node: AnyNode | null | undefined): string[] {
  if (node?.type === "VariableDeclaration") return node.declarations.flatMap(({ id }) => boundNames(id));
  return node?.type === "FunctionDeclaration" || node?.type === "ClassDeclaration" ? boundNames(node.id) : [];
}

export interface NameUse {
  node: Identifier;
  parent: AnyNode | undefined;
}

/** Every use of a name that no function or block inside the snippet declares. */
export function outerNames(program: Program): NameUse[] {
  const uses: NameUse[] = [];
  const scopes: { start: number; end: number; names: string[] }[] = [];
  walk(program, (node, parent) => {
    if (node.type === "Literal") return false;
    const names = namesScopedTo(node);
    if (names.length > 0) scopes.push({ start: node.start, end: node.end, names });
    if (node.type !== "Identifier" || !isVariable(node, parent)) return true;
    const inner = scopes.some(
      (scope) => scope.start <= node.start && node.end <= scope.end && scope.names.includes(node.name),
    );
    if (!inner) uses.push({ node, parent });
    return false;
  });
  return uses;
}

function namesScopedTo(node: AnyNode): string[] {
  if (isFunction(node)) {
    return [
      "arguments",
      ...node.params.flatMap(boundNames),
      ...(node.type === "FunctionExpression" ? boundNames(node.id) : []),
    ];
  }
  switch (node.type) {
    case "BlockStatement":
      return node.body.flatMap(declaredNames);
    case "SwitchStatement":
      return node.cases.flatMap(({ consequent }) => consequent.flatMap(declaredNames));
    case "ForStatement":
      return declaredNames(node.init);
    case "ForOfStatement":
    case "ForInStatement":
      return declaredNames(node.left);
    case "CatchClause":
      return boundNames(node.param);
    case "ClassExpression":
      return boundNames(node.id);
    default:
      return [];
  }
}

function isVariable(node: Identifier, parent: AnyNode | undefined): boolean {
  if (!parent) return true;
  if (parent.type === "MemberExpression") return parent.computed || parent.object === node;
  if ("key" in parent && parent.key === node) return ("computed" in parent && parent.computed) || parent.value === node;
  return !("label" in parent && parent.label === node) && parent.type !== "MetaProperty";
}
