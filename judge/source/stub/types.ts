import type { Node } from "@oxc-project/types";
import type { Declared } from "../declarations.ts";
import { applyEdits, type Edit } from "../edits.ts";
import type { ParsedModule } from "../module.ts";
import { keyName, nodesIn } from "../typed.ts";
import { inferType } from "../types/functions.ts";
import type { Type } from "../types/types.ts";

export const NO_SCOPE = { declarations: (): Node[] => [], bound: new Map<string, Type>() };

/** Copies types out of the reference, and keeps track of the declarations that they name. */
export class TypeCopier {
  readonly named = new Set<string>();

  constructor(private readonly declared: Declared) {}

  /** The text of a node that holds only types, without comments and without anything that leads to a value. */
  copy(node: Node | null | undefined, { text: source, comments }: ParsedModule): string {
    if (!node) return "";
    const edits: Edit[] = [];
    const isFree = ({ start, end }: Edit | Node): boolean => !edits.some((e) => e.start <= start && end <= e.end);
    for (const part of nodesIn(node, true)) {
      if (!isFree(part)) continue;
      const text = this.replacement(part);
      if (text !== undefined) edits.push({ start: part.start, end: part.end, text });
      else if (part.type === "TSTypeReference") this.named.add(rootName(part.typeName));
      else if (part.type === "TSInterfaceHeritage" || part.type === "TSClassImplements")
        this.named.add(rootName(part.expression));
    }
    const remarks = comments.map(({ start, end }) => ({ start, end, text: "" }));
    const inside = remarks.filter((each) => each.start >= node.start && each.end <= node.end && isFree(each));
    const text = applyEdits(source.slice(0, node.end), [...edits, ...inside]).slice(node.start);
    return inside.length > 0 ? text.replace(/[ \t]*\n\s*\n|[ \t]+\n/g, "\n") : text;
  }

  /** The type that a value shows at first sight. */
  infer(value: Node | null | undefined, module: ParsedModule): string | undefined {
    const asserted = value?.type === "TSAsExpression" ? this.copy(value.typeAnnotation, module) : "const";
    if (asserted !== "const") return asserted;
    const owner = value?.type === "MemberExpression" ? (keyName(value.object) ?? "") : "";
    if (this.declared.byName.get(owner)?.[0]?.node.type === "TSEnumDeclaration") {
      this.named.add(owner);
      return owner;
    }
    const constant = value?.type === "TSAsExpression" || value?.type === "UnaryExpression" ? unwrap(value) : value;
    if (constant?.type === "ArrayExpression") return "any[]";
    return typeText(inferType(constant, NO_SCOPE));
  }

  private replacement(node: Node): string | undefined {
    if (node.type === "TSTypeQuery" || node.type === "TSImportType") return "any";
    if (node.type === "TSTypeReference" && node.typeName.type === "TSQualifiedName") {
      const owner = this.declared.byName.get(rootName(node.typeName))?.[0]?.node.type;
      const isKnown = owner === "TSEnumDeclaration" || owner === "ImportDeclaration";
      return isKnown || /^(NodeJS|Intl)$/.test(rootName(node.typeName)) ? undefined : "any";
    }
    if (node.type === "TSEnumMember" && node.initializer && unwrap(node.initializer).type !== "Literal")
      return keyName(node.id);
    if (node.type === "TSTypeOperator" && node.operator === "keyof") {
      const value = this.queried(node.typeAnnotation);
      if (value?.type !== "ObjectExpression") return undefined;
      return union(
        value.properties.map((each) => (each.type === "Property" && !each.computed ? keyName(each.key) : undefined)),
      );
    }
    if (node.type === "TSIndexedAccessType" && node.indexType.type === "TSNumberKeyword") {
      const value = this.queried(node.objectType, true);
      if (value?.type !== "ArrayExpression") return undefined;
      return union(value.elements.map((each) => (each?.type === "Literal" ? each.value : undefined)));
    }
    return undefined;
  }

  /** The value behind `typeof name`. */
  private queried(type: Node, onlyAsConst = false): Node | undefined {
    const query = type.type === "TSParenthesizedType" ? type.typeAnnotation : type;
    if (query.type !== "TSTypeQuery") return undefined;
    const variable = this.declared.byName.get(keyName(query.exprName) ?? "")?.[0]?.node;
    const value = variable?.type === "VariableDeclarator" ? variable.init : undefined;
    return value && (!onlyAsConst || value.type === "TSAsExpression") ? unwrap(value) : undefined;
  }
}

export function typeText(type: Type): string | undefined {
  if (/^(string|number|boolean|bigint)$/.test(type.kind)) return type.kind;
  if (!("item" in type) || !type.item) return undefined;
  const item = type.item.kind === "undefined" ? "void" : typeText(type.item);
  const key = "key" in type && type.key && typeText(type.key);
  if (type.kind === "map") return `Map<${key || "any"}, ${item ?? "any"}>`;
  if (type.kind === "array") return `${item ?? "any"}[]`;
  return type.kind === "set"
    ? `Set<${item ?? "any"}>`
    : type.kind === "promise"
      ? `Promise<${item ?? "any"}>`
      : undefined;
}

function unwrap(value: Node): Node {
  if (value.type === "UnaryExpression" && value.operator === "-") return value.argument;
  return value.type === "TSAsExpression" || value.type === "TSSatisfiesExpression" ? unwrap(value.expression) : value;
}

function union(values: unknown[]): string | undefined {
  const isLiteral = values.length > 0 && values.every((value) => /^(string|number)$/.test(typeof value));
  return isLiteral ? `(${values.map((value) => JSON.stringify(value)).join(" | ")})` : undefined;
}

function rootName(name: Node): string {
  if (name.type === "TSQualifiedName") return rootName(name.left);
  return name.type === "MemberExpression" ? rootName(name.object) : (keyName(name) ?? "");
}
