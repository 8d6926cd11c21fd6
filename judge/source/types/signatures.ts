import type { Node } from "oxc-parser";
import { requireDependency } from "../../base/installation.ts";
import { CODE_EXTENSIONS, type Sources } from "../../base/sources.ts";
import { keyName, resolveType, type TypeScope } from "./annotations.ts";
import { readClass, withInherited, type ClassSignature } from "./classes.ts";
import { inferType, isCallable, nodesIn, readFunction } from "./functions.ts";
import { UNKNOWN, type FunctionSignature, type Type } from "./types.ts";

export type { ClassSignature, Members } from "./classes.ts";
export type { FunctionSignature, Parameter, Type } from "./types.ts";

/** What a reference declares at the top level of its modules. */
export interface Signatures {
  functions: Map<string, FunctionSignature>;
  classes: Map<string, ClassSignature>;
  constants: Map<string, Type>;
  /** Every identifier and string in its code, such as `console` or `TypeError`. */
  words: Set<string>;
}

interface Declaration {
  name: string;
  node: Node;
  source: string;
}

/** Reads what it can of a module with a syntax error: compiling it reports the error. */
export function readSignatures(reference: Sources | undefined): Signatures {
  const signatures: Signatures = { functions: new Map(), classes: new Map(), constants: new Map(), words: new Set() };
  const declared = new Map<string, Declaration[]>();
  for (const { program, source } of parseModules(reference)) {
    const own = program.body.flatMap(declarationsIn).map(([name, node]) => ({ name, node, source }));
    const named = (name: string): Declaration[] => own.filter((declaration) => declaration.name === name);
    for (const { name } of own) declared.set(name, named(name));
    for (const node of nodesIn(program, true)) {
      const word = keyName(node);
      if (word !== undefined) signatures.words.add(word);
      if (node.type === "ExportSpecifier") {
        const local = keyName(node.local) ?? "";
        declared.set(keyName(node.exported) ?? "", declared.get(local) ?? []);
      }
    }
  }
  const scope: TypeScope = {
    declarations: (name) => declared.get(name)?.map(({ node }) => node) ?? [],
    bound: new Map(),
  };
  for (const [name, declarations] of declared) add(signatures, name, declarations, scope);
  const classes = [...signatures.classes].map(([name, own]) => [name, withInherited(own, signatures.classes)] as const);
  return { ...signatures, classes: new Map(classes) };
}

/** The entry comes last, so that its names win. */
function parseModules(reference: Sources | undefined): { program: Node & { type: "Program" }; source: string }[] {
  if (!reference) return [];
  const { parseSync } = requireDependency("oxc-parser") as typeof import("oxc-parser");
  const { entry, files } = reference;
  const others = Object.keys(files).filter(
    (path) => path !== entry && CODE_EXTENSIONS.some((end) => path.endsWith(end)),
  );
  return [...others, entry].map((path) => {
    const source = files[path] ?? "";
    return { source, program: parseSync(path, source, { lang: "ts", preserveParens: false }).program };
  });
}

function declarationsIn(node: Node | null): [string, Node][] {
  switch (node?.type) {
    case undefined:
      return [];
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return declarationsIn(node.declaration);
    case "VariableDeclaration":
      return node.declarations.flatMap((declarator) =>
        declarator.id.type === "Identifier" ? [[declarator.id.name, declarator] as [string, Node]] : [],
      );
    case "ObjectExpression":
      return node.properties.flatMap((field) => (field.type === "Property" ? exportedAs(field.key, field.value) : []));
    case "ExpressionStatement": {
      const { expression } = node;
      if (expression.type !== "AssignmentExpression" || expression.left.type !== "MemberExpression") return [];
      const { object, property } = expression.left;
      if (keyName(object) === "module") return declarationsIn(expression.right);
      const owner = object.type === "MemberExpression" ? object.property : object;
      return keyName(owner) === "exports" ? exportedAs(property, expression.right) : [];
    }
    default:
      return node && "id" in node && node.id?.type === "Identifier" ? [[node.id.name, node]] : [];
  }
}

/** A name that is only passed on keeps its own declaration. */
function exportedAs(key: Node, value: Node): [string, Node][] {
  const name = keyName(key);
  return name === undefined || value.type === "Identifier" ? [] : [[name, value]];
}

function add(signatures: Signatures, name: string, declarations: Declaration[], scope: TypeScope): void {
  const values = declarations.filter(({ node }) => !/^TS(TypeAlias|Interface)Declaration$/.test(node.type));
  const last = values.at(-1);
  if (!last) return;
  const { node, source } = last;
  const value = node.type === "VariableDeclarator" ? node.init : node;
  if (isCallable(value)) {
    const overloads = values.map((declaration) => declaration.node).filter(isCallable);
    signatures.functions.set(name, readFunction(value === node ? overloads : [value], source, scope));
  } else if (value?.type === "ClassDeclaration" || value?.type === "ClassExpression") {
    signatures.classes.set(name, readClass(name, value, source, scope));
  } else if (node.type === "VariableDeclarator" && node.id.typeAnnotation) {
    signatures.constants.set(name, resolveType(node.id.typeAnnotation, scope));
  } else {
    signatures.constants.set(name, value ? inferType(value, scope) : UNKNOWN);
  }
}
