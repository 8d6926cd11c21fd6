import type { AnyNode, Identifier, Pattern, Program } from "acorn";
import { isFunction, stringOf, walk } from "./tree.ts";

/** The variables and the members that a pattern declares or assigns. */
export function targetsOf(pattern: AnyNode | null | undefined): AnyNode[] {
  switch (pattern?.type) {
    case "Identifier":
    case "MemberExpression":
      return [pattern];
    case "ArrayPattern":
      return pattern.elements.flatMap(targetsOf);
    case "ObjectPattern":
      return pattern.properties.flatMap((field) => targetsOf(field.type === "Property" ? field.value : field));
    case "RestElement":
      return targetsOf(pattern.argument);
    case "AssignmentPattern":
      return targetsOf(pattern.left);
    default:
      return [];
  }
}

const changes = new WeakMap<Program, ReadonlySet<AnyNode>>();

/** The variables and the members that are assigned or deleted. */
export function changedIn(tree: Program): ReadonlySet<AnyNode> {
  const known = changes.get(tree);
  if (known) return known;
  const patterns: AnyNode[] = [];
  walk(tree, (node) => {
    if (node.type === "AssignmentExpression" || node.type === "ForOfStatement" || node.type === "ForInStatement")
      patterns.push(node.left);
    else if (node.type === "UpdateExpression" || (node.type === "UnaryExpression" && node.operator === "delete"))
      patterns.push(node.argument);
  });
  const changed = new Set(patterns.flatMap(targetsOf));
  changes.set(tree, changed);
  return changed;
}

/** The variables that a pattern declares or assigns. */
export function boundNames(pattern: Pattern | null | undefined): string[] {
  return targetsOf(pattern).flatMap((target) => (target.type === "Identifier" ? [target.name] : []));
}

export function declaredNames(node: AnyNode | null | undefined): string[] {
  if (node?.type === "VariableDeclaration") return node.declarations.flatMap(({ id }) => boundNames(id));
  return node?.type === "FunctionDeclaration" || node?.type === "ClassDeclaration" ? boundNames(node.id) : [];
}

/** What an identifier, a key or the end of `a.b` is called. */
export function nameOf(node: AnyNode | null | undefined): string | undefined {
  if (node?.type === "MemberExpression") return node.computed ? stringOf(node.property) : nameOf(node.property);
  return node?.type === "Identifier" ? node.name : stringOf(node);
}

/** The `var`s of a function or a module, however deep in its blocks. */
function hoistedNames(body: AnyNode): string[] {
  const names: string[] = [];
  walk(body, (node) => {
    if (node.type === "VariableDeclaration" && node.kind === "var") names.push(...declaredNames(node));
    return !isFunction(node) && !node.type.endsWith("Expression");
  });
  return names;
}

/** The names that a statement at the top level declares or imports. */
export function bindingsOf(statement: AnyNode): string[] {
  if (statement.type === "ImportDeclaration") return statement.specifiers.map(({ local }) => local.name);
  const isExport = statement.type === "ExportNamedDeclaration" || statement.type === "ExportDefaultDeclaration";
  return isExport ? declaredNames(statement.declaration) : [...declaredNames(statement), ...hoistedNames(statement)];
}

export interface NameUse {
  node: Identifier;
  parent: AnyNode | undefined;
}

interface Scope {
  names: ReadonlySet<string>;
  outer: Scope | undefined;
}

/** Every use of a name that no function or block inside the program declares. */
export function outerNames(program: Program): NameUse[] {
  const uses: NameUse[] = [];
  const scopes = new Map<AnyNode | undefined, Scope>();
  walk(program, (node, parent) => {
    if (node.type === "Literal" || node.type === "ImportDeclaration" || ("exported" in node && node.exported))
      return false;
    let scope = scopes.get(parent);
    if (node.type === "Identifier") {
      while (scope && !scope.names.has(node.name)) scope = scope.outer;
      if (!scope && isVariable(node, parent)) uses.push({ node, parent });
      return false;
    }
    const names = namesScopedTo(node);
    if (names.length > 0) scope = { names: new Set(names), outer: scope };
    if (scope) scopes.set(node, scope);
    return true;
  });
  return uses;
}

const free = new WeakMap<Program, NameUse[]>();

/** Every use of a name that the program declares nowhere. */
export function freeNames(program: Program): NameUse[] {
  let uses = free.get(program);
  if (!uses) {
    const declared = new Set(program.body.flatMap(bindingsOf));
    free.set(program, (uses = outerNames(program).filter(({ node }) => !declared.has(node.name))));
  }
  return uses;
}

export function namesScopedTo(node: AnyNode): string[] {
  if (isFunction(node)) {
    return [
      "arguments",
      ...node.params.flatMap(boundNames),
      ...(node.body ? hoistedNames(node.body) : []),
      ...(node.type === "FunctionExpression" ? boundNames(node.id) : []),
    ];
  }
  switch (node.type) {
    case "BlockStatement":
    case "StaticBlock":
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

export function isVariable(node: Identifier, parent: AnyNode | undefined): boolean {
  if (!parent) return true;
  if (parent.type === "MemberExpression") return parent.computed || parent.object === node;
  if ("key" in parent && parent.key === node) return ("computed" in parent && parent.computed) || parent.value === node;
  return !("label" in parent && parent.label === node) && parent.type !== "MetaProperty";
}
