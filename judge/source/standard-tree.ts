import type { Program } from "acorn";
import { walk } from "./tree.ts";

type Fields = Record<string, unknown> & { type: string; start: number };

function move(from: Fields, old: string, to: Fields, name = old): void {
  if (from[old] === undefined) return;
  const value = from[old];
  delete from[old];
  to[name] = value;
}

/**
 * The TypeScript plugin of acorn names some nodes and fields in a way of its own. This gives those that the judge
 * reads the form of TS-ESTree, which has type declarations.
 */
export function standardise(tree: Program): Program {
  walk(tree, (visited, parent) => {
    const node = visited as unknown as Fields;
    switch (node.type) {
      case "TSTypeParameter":
        node["name"] = { type: "Identifier", name: node["name"], start: node.start, end: node.start };
        break;
      case "TSMappedType":
        return move(node["typeParameter"] as Fields, "constraint", node);
      case "TSExpressionWithTypeArguments":
        node.type = parent?.type.startsWith("Class") ? "TSClassImplements" : "TSInterfaceHeritage";
        return move(node, "typeParameters", node, "typeArguments");
      case "ClassDeclaration":
      case "ClassExpression":
        return move(node, "superTypeParameters", node, "superTypeArguments");
      case "MethodDefinition":
        move(node, "typeParameters", node["value"] as Fields);
        if (node["abstract"]) node.type = "TSAbstractMethodDefinition";
        break;
      case "PropertyDefinition":
        if (node["abstract"]) node.type = "TSAbstractPropertyDefinition";
        break;
      case "TSDeclareMethod":
        node.type = "TSEmptyBodyFunctionExpression";
        break;
      case "TSEnumDeclaration":
        return move(node, "members", (node["body"] = { type: "TSEnumBody", start: node.start, end: visited.end }));
    }
  });
  return tree;
}
