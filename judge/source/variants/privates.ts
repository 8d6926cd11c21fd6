import type { Node } from "@oxc-project/types";
import type { DeclaredClass } from "../classes/members.ts";
import { insertAt, type Edit } from "../edits.ts";
import type { ParsedModule } from "../module.ts";
import { keyName, nodesIn, pairsIn, typedTree, type Callable } from "../typed.ts";
import { prelude } from "./prelude.ts";

/** Gives every member that is not public another name, and turns `#x` into an ordinary field. */
export function withOtherPrivates(module: ParsedModule, classes: readonly DeclaredClass[]): Edit[] {
  const owners: Record<string, string[]> = Object.create(null);
  const hidden = new Set<Node>();
  for (const { name: owner, members } of classes) {
    for (const { name, node, isPublic, kind } of members) {
      if (isPublic || kind === "constructor") continue;
      hidden.add(node);
      if (!name.startsWith("#")) (owners[name] ??= []).push(owner);
    }
  }
  // A name that is computed, or copied from an object, cannot be followed.
  const isDynamic = nodesIn(typedTree(module), true).some((node) =>
    node.type === "CallExpression"
      ? node.arguments[0]?.type === "ThisExpression" &&
        node.callee.type === "MemberExpression" &&
        keyName(node.callee.object) === "Object"
      : node.type === "MemberExpression" &&
        node.computed &&
        node.object.type === "ThisExpression" &&
        node.property.type !== "MemberExpression",
  );
  if (isDynamic) return [];
  const isHidden = (key: Node): boolean => key.type === "Identifier" && key.name in owners;
  const edits = pairsIn(typedTree(module)).flatMap(([node, parent]): Edit[] => {
    const suffixed = (key: Node, text = "$"): Edit[] => [insertAt(key.start + (keyName(key)?.length ?? 0), text)];
    if (node.type === "PrivateIdentifier") {
      const name = `_${node.name}$`;
      return [{ start: node.start, end: node.end, text: parent?.type === "BinaryExpression" ? `"${name}"` : name }];
    }
    if (node.type === "MemberExpression")
      return !node.computed && isHidden(node.property) ? suffixed(node.property) : [];
    if (node.type === "Property" && parent?.type === "ObjectPattern" && !node.computed && isHidden(node.key))
      return suffixed(node.key, node.shorthand ? `$: ${keyName(node.key)}` : "$");
    if (!hidden.has(node)) return [];
    if ("key" in node) return isHidden(node.key) ? suffixed(node.key) : [];
    if (node.type !== "TSParameterProperty") return [];
    const parameter = node.parameter.type === "AssignmentPattern" ? node.parameter.left : node.parameter;
    const [name, { body }] = [keyName(parameter), parent as Callable];
    return [...suffixed(parameter), insertAt((body?.start ?? 0) + 1, `let ${name} = ${name}$;`)];
  });
  return edits.length > 0 ? [prelude(module, `(${forwardOthers})(${JSON.stringify(owners)})`), ...edits] : [];
}

/** Runs inside the variant. Without types, `x.size` may be a Map's too, so there the new name leads to the old. */
function forwardOthers(owners: Record<string, string[]>): void {
  for (const [name, classes] of Object.entries(owners)) {
    Object.defineProperty(Object.prototype, `${name}$`, {
      configurable: true,
      get(this: Record<string, unknown>) {
        return this[name];
      },
      set(this: Record<string, unknown>, value: unknown) {
        if (!classes.includes(this.constructor.name)) this[name] = value;
        else Object.defineProperty(this, `${name}$`, { value, writable: true, enumerable: true, configurable: true });
      },
    });
  }
}
