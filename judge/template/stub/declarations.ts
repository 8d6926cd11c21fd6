import { isBuiltin } from "node:module";
import type { Node } from "oxc-parser";
import { keyName } from "../../source/types/annotations.ts";

export interface Found {
  name: string;
  /** A string is the name that this one stands for. */
  node: Node | string;
  exported?: boolean;
}

/** The names that a top-level statement declares, imports or exports, in any style of module. */
export function declarationsIn(node: Node | null): Found[] {
  switch (node?.type) {
    case undefined:
      return [];
    case "ImportDeclaration":
      return node.specifiers.map((specifier) => {
        const { name } = specifier.local;
        if (isBuiltin(node.source.value)) return { name, node: { ...node, specifiers: [specifier] } };
        return { name, node: (specifier.type === "ImportSpecifier" && keyName(specifier.imported)) || name };
      });
    case "ExportNamedDeclaration":
      return [
        ...declarationsIn(node.declaration),
        ...node.specifiers.map(({ local, exported }) => ({
          name: keyName(exported) ?? "",
          node: keyName(local) ?? "",
        })),
      ].map(asExport);
    case "ExportDefaultDeclaration":
      return exportsIn(node.declaration);
    case "VariableDeclaration":
      return node.declarations.flatMap((each) =>
        each.id.type === "Identifier" ? { name: each.id.name, node: each } : [],
      );
    case "ExpressionStatement": {
      const { expression } = node;
      if (expression.type !== "AssignmentExpression" || expression.left.type !== "MemberExpression") return [];
      const { object, property } = expression.left;
      if (keyName(object) === "module") return exportsIn(expression.right);
      const owner = object.type === "MemberExpression" ? object.property : object;
      return keyName(owner) === "exports" ? exportAs(property, expression.right) : [];
    }
    default:
      return node && "id" in node && node.id?.type === "Identifier" ? [{ name: node.id.name, node }] : [];
  }
}

function exportsIn(value: Node): Found[] {
  if (value.type === "Identifier") return exportAs(value, value);
  if (value.type !== "ObjectExpression") return declarationsIn(value).map(asExport);
  return value.properties.flatMap((field) => (field.type === "Property" ? exportAs(field.key, field.value) : []));
}

function exportAs(key: Node, value: Node): Found[] {
  const name = keyName(key);
  return name === undefined ? [] : [asExport({ name, node: value.type === "Identifier" ? value.name : value })];
}

function asExport(found: Found): Found {
  return { ...found, exported: true };
}
