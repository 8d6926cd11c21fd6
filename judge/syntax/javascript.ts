import type { AnyNode, Pattern } from "acorn";

/** Visits every node, parents first. Returning false skips what is inside a node. It does not recurse. */
export function walk(root: AnyNode, visit: (node: AnyNode, parent: AnyNode | undefined) => boolean | void): void {
  const pending: [AnyNode, AnyNode | undefined][] = [[root, undefined]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, parent] = next;
    if (visit(node, parent) === false) continue;
    const fields: unknown[] = Object.values(node);
    // Backwards, because what is pushed last is visited first.
    for (let index = fields.length - 1; index >= 0; index--) {
      const field = fields[index];
      if (isNode(field)) pending.push([field, node]);
      else if (Array.isArray(field))
        for (let item = field.length - 1; item >= 0; item--) if (isNode(field[item])) pending.push([field[item], node]);
    }
  }
}

function isNode(value: unknown): value is AnyNode {
  return typeof value === "object" && value !== null && "type" in value;
}

export function isFunction(node: AnyNode): node is Extract<AnyNode, { params: unknown }> {
  return "params" in node;
}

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

export function awaitsAtTopLevel(root: AnyNode): boolean {
  let found = false;
  walk(root, (node) => {
    found ||= node.type === "AwaitExpression" || (node.type === "ForOfStatement" && node.await);
    return !found && !isFunction(node);
  });
  return found;
}

export interface Edit {
  start: number;
  end: number;
  text: string;
}

export const insertAt = (position: number, text: string): Edit => ({ start: position, end: position, text });

/** Applies edits that do not overlap. Insertions at one position keep their order. */
export function applyEdits(source: string, edits: readonly Edit[]): string {
  let result = "";
  let position = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += source.slice(position, start) + text;
    position = end;
  }
  return result + source.slice(position);
}

/** `new Set<string>([])` is also valid JavaScript, with another meaning, so parsing alone cannot tell. */
export function mayHaveTypeArguments(source: string): boolean {
  return /[\w$]<[\w$\s,.|[\]<>"']{1,200}>\(/.test(source);
}
