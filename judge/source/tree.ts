import type { AnyNode } from "acorn";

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

/** Whether any node passes the test. `enter` can keep the search out of a node. */
export function holds(root: AnyNode, test: (node: AnyNode) => boolean, enter?: (node: AnyNode) => boolean): boolean {
  let found = false;
  walk(root, (node) => !(found ||= test(node)) && (enter?.(node) ?? true));
  return found;
}

export function awaitsAtTopLevel(root: AnyNode): boolean {
  const awaits = (node: AnyNode): boolean =>
    node.type === "AwaitExpression" ||
    (node.type === "ForOfStatement" && node.await) ||
    (node.type === "VariableDeclaration" && node.kind === "await using");
  return holds(root, awaits, (node) => !isFunction(node));
}

/** `new Set<string>([])` is valid JavaScript too, where it is a comparison. */
export function mayHaveTypeArguments(javascript: AnyNode): boolean {
  return holds(javascript, (node) => node.type === "BinaryExpression" && ["<", "<<"].includes(node.operator));
}

/** The text of a string, or of a template without holes. */
export function stringOf(node: AnyNode | null | undefined): string | undefined {
  if (node?.type === "TemplateLiteral" && node.expressions.length === 0)
    return node.quasis[0]?.value.cooked ?? undefined;
  return node?.type === "Literal" && typeof node.value === "string" ? node.value : undefined;
}
