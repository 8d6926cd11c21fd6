import { isBuiltin } from "node:module";
import type { Node } from "@oxc-project/types";
import type { Pattern } from "acorn";
import { spellings } from "../base/names.ts";
import type { Sources } from "../base/sources.ts";
import { resolveImport } from "./imports.ts";
import { mendedTree, modulesOf, parseModule, type ParsedModule } from "./module.ts";
import { boundNames } from "./scope.ts";
import { keyName, nodesIn, typedTree } from "./typed.ts";

/** A name that a statement declares, imports or exports. */
export interface Binding {
  name: string;
  /** A string is the name that this one stands for. */
  node: Node | string;
  exported?: boolean;
  /** Set for a name that comes from another module. */
  from?: string;
}

export interface Declaration {
  node: Node;
  module: ParsedModule;
  /** Where its statement starts, `export` included. */
  start: number;
}

/** What a program declares at the top level of its modules. */
export interface Declared {
  /** In order. Where modules disagree, the entry's names win. */
  byName: Map<string, Declaration[]>;
  /** The names of the entry and of what it passes on whole, apart from what it takes from Node. */
  offered: Set<string>;
  exported: Set<string>;
}

export function readDeclared(sources: Sources | undefined): Declared {
  const declared: Declared = { byName: new Map(), offered: new Set(), exported: new Set() };
  if (!sources) return declared;
  const offering = offeringFiles(sources);
  for (const module of modulesOf(sources).reverse()) {
    const own = new Map<string, Declaration[]>();
    const found = typedTree({ tree: mendedTree(module) }).body.flatMap((statement) =>
      bindingsIn(statement).map((binding) => ({ ...binding, start: statement.start })),
    );
    for (const { name, node, start } of found)
      if (typeof node !== "string") own.set(name, [...(own.get(name) ?? []), { node, module, start }]);
    for (const [name, declarations] of own) declared.byName.set(name, declarations);
    for (const { name, node, exported, from = "" } of found) {
      const original = typeof node === "string" ? declared.byName.get(node) : undefined;
      if (original) declared.byName.set(name, original);
      if (!offering.has(module.file)) continue;
      if (exported) declared.exported.add(name);
      if (!isBuiltin(from) && !isType(node)) declared.offered.add(name);
    }
  }
  return declared;
}

function offeringFiles({ entry, files }: Sources): Set<string> {
  const offering = new Set([entry]);
  for (const file of offering)
    for (const node of typedTree(parseModule(file, files[file] ?? "")).body)
      if (node.type === "ExportAllDeclaration" && !node.exported)
        offering.add(resolveImport(file, node.source.value, (path) => Object.hasOwn(files, path)) ?? file);
  return offering;
}

/** The bindings of values in one module. In one that does not parse, a lost brace may have moved them inside. */
export function bindingsOfModule(module: ParsedModule): Binding[] {
  const tree = typedTree({ tree: mendedTree(module) });
  const top = new Set<Node>(tree.body);
  const counts = (node: Node, { exported }: Binding): boolean =>
    top.has(node) || exported === true || (module.problem !== undefined && node.type.endsWith("Declaration"));
  const bindings = nodesIn(tree, true)
    .filter(({ type }) => /(Declaration|Statement)$/.test(type))
    .flatMap((node) => bindingsIn(node).filter((binding) => counts(node, binding) && !isType(binding.node)));
  // An object that is exported by its name offers its members, as one that is written in place does.
  const exported = new Set(
    bindings.flatMap(({ node, exported }) => (exported && typeof node === "string" ? node : [])),
  );
  const members = bindings.flatMap(({ name, node }) => {
    const value = typeof node !== "string" && exported.has(name) ? valueIn(node) : undefined;
    return value?.type === "ObjectExpression" ? exportsIn(value) : [];
  });
  return [...bindings, ...members];
}

/** The wanted names that a file gives a meaning of its own, in any spelling. Passing a name on does not. */
export function definedIn(file: string, text: string, wanted: readonly string[]): string[] {
  // Only saves a parse.
  const mentioned = wanted.filter((name) => spellings(name).some((spelling) => text.includes(spelling)));
  const bindings = mentioned.length > 0 ? bindingsOfModule(parseModule(file, text)) : [];
  const defined = new Set(bindings.filter(({ name, node }) => node !== name).map(({ name }) => name));
  return mentioned.filter((name) => spellings(name).some((spelling) => defined.has(spelling)));
}

export function isType(node: Node | string): boolean {
  return typeof node !== "string" && /^TS(TypeAlias|Interface)Declaration$/.test(node.type);
}

/** What a declaration gives its name. */
export function valueIn(node: Node): Node | null | undefined {
  return node.type === "VariableDeclarator" ? node.init : node;
}

/** In any style of module. */
function bindingsIn(node: Node | null | undefined): Binding[] {
  switch (node?.type) {
    case undefined:
      return [];
    case "ImportDeclaration":
      return node.specifiers.map((specifier) => {
        const [{ name }, from] = [specifier.local, node.source.value];
        if (isBuiltin(from)) return { name, from, node: { ...node, specifiers: [specifier] } };
        return { name, from, node: (specifier.type === "ImportSpecifier" && keyName(specifier.imported)) || name };
      });
    case "ExportNamedDeclaration":
      return [
        ...bindingsIn(node.declaration),
        ...node.specifiers.map(({ local, exported }) => ({
          name: keyName(exported) ?? "",
          node: keyName(local) ?? "",
        })),
      ].map(asExport);
    case "ExportAllDeclaration":
      return node.exported ? exportAs(node.exported, node) : [];
    case "ExportDefaultDeclaration":
      return exportsIn(node.declaration);
    case "TSExportAssignment":
      return exportsIn(node.expression);
    case "VariableDeclaration":
      return node.declarations.flatMap(variablesIn);
    case "ExpressionStatement":
      return assignedBy(node.expression);
    default:
      return node && "id" in node && node.id?.type === "Identifier" ? [{ name: node.id.name, node }] : [];
  }
}

function variablesIn(declarator: Node & { type: "VariableDeclarator" }): Binding[] {
  const { id, init } = declarator;
  const from = importedBy(init?.type === "MemberExpression" ? init.object : init);
  if (id.type === "Identifier") {
    const member = init?.type === "MemberExpression" && !init.computed ? keyName(init.property) : undefined;
    if (from !== undefined && !isBuiltin(from)) return [{ name: id.name, from, node: member ?? id.name }];
    return [{ name: id.name, from, node: declarator }];
  }
  const keyOf = (name: string): string | undefined => {
    const fields = id.type === "ObjectPattern" && from !== undefined ? id.properties : [];
    const field = fields.find((each) => each.type === "Property" && keyName(each.value) === name);
    return field?.type === "Property" ? keyName(field.key) : undefined;
  };
  return boundNames(id as Pattern).map((name) => ({ name, from, node: keyOf(name) ?? id }));
}

/** The module that an expression loads. */
function importedBy(value: Node | null | undefined): string | undefined {
  if (value?.type === "AwaitExpression") return importedBy(value.argument);
  if (value?.type === "ImportExpression") return keyName(value.source);
  const isRequire = value?.type === "CallExpression" && keyName(value.callee) === "require";
  return isRequire && value.arguments[0] ? keyName(value.arguments[0]) : undefined;
}

function assignedBy(expression: Node): Binding[] {
  if (expression.type === "CallExpression") {
    const [target, fields] = expression.arguments;
    return target && isExports(target) && fields?.type === "ObjectExpression" ? exportsIn(fields) : [];
  }
  if (expression.type !== "AssignmentExpression" || expression.operator !== "=") return [];
  const { left, right } = expression;
  if (isExports(left)) return [...exportsIn(right), ...assignedBy(right)];
  if (left.type === "Identifier")
    return /(Function|Class)Expression$/.test(right.type) ? [{ name: left.name, node: right }] : [];
  if (left.type !== "MemberExpression") return [];
  const isOffered = isExports(left.object) || /^global(This)?$/.test(keyName(left.object) ?? "");
  return isOffered ? exportAs(left.property, right) : [];
}

export function isExports(node: Node): boolean {
  if (node.type !== "MemberExpression") return node.type === "Identifier" && node.name === "exports";
  return keyName(node.object) === "module" && keyName(node.property) === "exports";
}

function exportsIn(value: Node): Binding[] {
  if (value.type === "Identifier") return exportAs(value, value);
  if (value.type !== "ObjectExpression") return bindingsIn(value).map(asExport);
  return value.properties.flatMap((field) => (field.type === "Property" ? exportAs(field.key, field.value) : []));
}

function exportAs(key: Node, value: Node): Binding[] {
  const name = keyName(key);
  return name === undefined ? [] : [asExport({ name, node: value.type === "Identifier" ? value.name : value })];
}

function asExport(binding: Binding): Binding {
  return { ...binding, exported: true };
}
