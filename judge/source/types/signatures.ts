import type { Node } from "@oxc-project/types";
import type { Sources } from "../../base/sources.ts";
import { isType, readDeclared, valueIn, type Declaration } from "../declarations.ts";
import { importsOf } from "../imports.ts";
import { modulesOf } from "../module.ts";
import { isCallable, keyName, nodesIn, typedTree } from "../typed.ts";
import { resolveType, type TypeScope } from "./annotations.ts";
import { readClass, withInherited, type ClassSignature } from "./classes.ts";
import { inferType, readFunction } from "./functions.ts";
import { UNKNOWN, type FunctionSignature, type Type } from "./types.ts";

export type { ClassSignature, Members } from "./classes.ts";
export type { FunctionSignature, Parameter, Type } from "./types.ts";

/** What a reference declares at the top level of its modules. */
export interface Signatures {
  functions: Map<string, FunctionSignature>;
  classes: Map<string, ClassSignature>;
  constants: Map<string, Type>;
  /** Every name in its code, such as `console` or `TypeError`, and every module that it imports. */
  words: Set<string>;
}

/** Reads what it can of a module with a syntax error: compiling it reports the error. */
export function readSignatures(reference: Sources | undefined): Signatures {
  const words = (reference ? modulesOf(reference) : []).flatMap((module) => [
    ...nodesIn(typedTree(module), true).flatMap((node) =>
      node.type === "Identifier" ? node.name : (nameGivenBy(node) ?? []),
    ),
    ...importsOf(module).flatMap(({ specifier }) => specifier ?? []),
  ]);
  const signatures: Signatures = {
    functions: new Map(),
    classes: new Map(),
    constants: new Map(),
    words: new Set(words),
  };
  const declared = readDeclared(reference).byName;
  const scope: TypeScope = {
    declarations: (name) => declared.get(name)?.map(({ node }) => node) ?? [],
    bound: new Map(),
  };
  for (const [name, declarations] of declared) add(signatures, name, declarations, scope);
  const classes = [...signatures.classes].map(([name, own]) => [name, withInherited(own, signatures.classes)] as const);
  return { ...signatures, classes: new Map(classes) };
}

/** The text in `name: "…"` or `this.name = "…"`, by which an error goes. */
function nameGivenBy(node: Node): string | undefined {
  const [key, value] =
    node.type === "AssignmentExpression"
      ? [node.left, node.right]
      : "key" in node && "value" in node
        ? [node.key, node.value]
        : [];
  const isName = key && keyName(key.type === "MemberExpression" ? key.property : key) === "name";
  return isName && value ? keyName(value) : undefined;
}

function add(signatures: Signatures, name: string, declarations: Declaration[], scope: TypeScope): void {
  const values = declarations.filter(({ node }) => !isType(node) && node.type !== "ImportDeclaration");
  const last = values.at(-1);
  if (!last) return;
  const [node, source, value] = [last.node, last.module.text, valueIn(last.node)];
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
