import type { AnyNode, ExportSpecifier, Identifier, ImportDeclaration, MemberExpression, Program } from "acorn";
import { importCandidates, isRelative } from "../base/sources.ts";
import { mendedTree, parseModule, type ParsedModule } from "./module.ts";
import { nameOf } from "./scope.ts";
import { stringOf, walk } from "./tree.ts";

export interface Import {
  /** Absent when it is computed, and for a `createRequire`, whose result may be given anything. */
  specifier?: string;
  offset: number;
  /** A statement fails before anything runs; the others only when they are reached. */
  by: "statement" | "require" | "import()";
  /** The exports that it takes by name. Absent when it takes the whole module. */
  names?: string[];
  /** The variable that gets the module or its default export and nothing else, or the one member that is taken. */
  holder?: Identifier | MemberExpression | undefined;
}

const found = new WeakMap<Program, Import[]>();

/** In the order of the text. */
export function importsOf({ tree }: Pick<ParsedModule, "tree">): Import[] {
  const known = found.get(tree);
  if (known) return known;
  const imports: Import[] = [];
  walk(tree, (node, parent) => {
    const [source, by] = sourceOf(node) ?? [];
    if (!source || !by) return;
    const [names, holder] = [taken(node, parent), holderOf(node, parent)];
    imports.push({ specifier: stringOf(source), offset: source.start, by, names, holder });
  });
  found.set(tree, imports);
  return imports;
}

/** The export that one part of an import statement stands for. Undefined for `* as`. */
export function importedName(part: ImportDeclaration["specifiers"][number] | ExportSpecifier): string | undefined {
  if (part.type === "ImportDefaultSpecifier") return "default";
  if (part.type === "ExportSpecifier") return nameOf(part.local);
  return part.type === "ImportSpecifier" ? nameOf(part.imported) : undefined;
}

function taken(node: AnyNode, parent: AnyNode | undefined): string[] | undefined {
  let names: (string | undefined)[] = [undefined];
  if ("specifiers" in node) names = node.specifiers.map(importedName);
  else if (node.type !== "CallExpression") return undefined;
  else if (parent?.type === "MemberExpression") names = [nameOf(parent)];
  else if (parent?.type === "VariableDeclarator" && parent.id.type === "ObjectPattern")
    names = parent.id.properties.map((part) =>
      part.type === "Property" && !part.computed ? nameOf(part.key) : undefined,
    );
  return names.every((name) => name !== undefined) ? names : undefined;
}

function holderOf(node: AnyNode, parent: AnyNode | undefined): Import["holder"] {
  if (node.type === "CallExpression" && parent?.type === "MemberExpression") return parent;
  if (node.type === "CallExpression" && parent?.type === "VariableDeclarator")
    return parent.id.type === "Identifier" ? parent.id : undefined;
  const [only, other] = node.type === "ImportDeclaration" ? node.specifiers : [];
  return other || only?.type === "ImportSpecifier" ? undefined : only?.local;
}

function sourceOf(node: AnyNode): [AnyNode | null | undefined, Import["by"]] | undefined {
  if (node.type === "ImportExpression") return [node.source, "import()"];
  if ("source" in node) return [node.source, "statement"];
  if (node.type === "CallExpression" && nameOf(node.callee) === "createRequire") return [node, "require"];
  if (node.type === "CallExpression" && isRequire(node.callee)) return [node.arguments[0], "require"];
  // TypeScript's `import x = require()` and `import().Type`.
  const { type, expression, argument } = node as { type: string; expression?: AnyNode; argument?: AnyNode };
  if (type === "TSExternalModuleReference") return [expression, "require"];
  return type === "TSImportType" ? [argument, "statement"] : undefined;
}

function isRequire(callee: AnyNode): boolean {
  if (callee.type === "CallExpression") return nameOf(callee.callee) === "createRequire";
  return callee.type === "Identifier" && callee.name === "require";
}

/** The path that a relative import means, among those that exist. */
export function resolveImport(
  importer: string,
  specifier: string,
  exists: (path: string) => boolean,
): string | undefined {
  return isRelative(specifier) ? importCandidates(importer, specifier).find(exists) : undefined;
}

/** The file that an import would mean on Windows or macOS, where the case of letters does not count. */
export function importInOtherCase(importer: string, specifier: string, files: readonly string[]): string | undefined {
  const byLowerCase = new Map(files.map((file) => [file.toLowerCase(), file]));
  const path = resolveImport(importer, specifier, (candidate) => byLowerCase.has(candidate.toLowerCase()));
  return byLowerCase.get(path?.toLowerCase() ?? "");
}

/** Only saves a parse: a relative path needs a quote and then a dot. */
export function mayImportFiles(text: string): boolean {
  return /["'`][.\\]/.test(text);
}

export function specifiersIn(file: string, text: string): string[] {
  const imports = mayImportFiles(text) ? importsOf({ tree: mendedTree(parseModule(file, text)) }) : [];
  return imports.flatMap(({ specifier }) => specifier ?? []);
}

/** The other files that a file imports by a relative path, among those that exist. */
export function importedFiles(file: string, text: string, exists: (path: string) => boolean): string[] {
  const paths = specifiersIn(file, text).flatMap((specifier) => resolveImport(file, specifier, exists) ?? []);
  return [...new Set(paths)].filter((path) => path !== file);
}

/** The entry and all that it leads to, nearest first. */
export function reachedFrom(entry: string, files: Record<string, string>): string[] {
  const reached = new Set([entry]);
  const exists = (path: string): boolean => Object.hasOwn(files, path);
  for (const file of reached) for (const next of importedFiles(file, files[file] ?? "", exists)) reached.add(next);
  return [...reached];
}
