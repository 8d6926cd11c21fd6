import type { AnyNode } from "acorn";
import { importCandidates, isRelative } from "../base/sources.ts";
import { parseModule, type ParsedModule } from "./module.ts";
import { stringOf, walk } from "./tree.ts";

export interface Import {
  /** Absent when it is computed. */
  specifier?: string;
  offset: number;
  /** A statement fails before anything runs; the others only when they are reached. */
  by: "statement" | "require" | "import()";
}

const found = new WeakMap<ParsedModule, Import[]>();

/** In the order of the text. */
export function importsOf(module: ParsedModule): Import[] {
  const known = found.get(module);
  if (known) return known;
  const imports: Import[] = [];
  walk(module.tree, (node) => {
    const [source, by] = sourceOf(node) ?? [];
    if (source && by) imports.push({ specifier: stringOf(source), offset: source.start, by });
  });
  found.set(module, imports);
  return imports;
}

function sourceOf(node: AnyNode): [AnyNode | null | undefined, Import["by"]] | undefined {
  if (node.type === "ImportExpression") return [node.source, "import()"];
  if ("source" in node) return [node.source, "statement"];
  if (node.type === "CallExpression" && isRequire(node.callee)) return [node.arguments[0], "require"];
  // TypeScript's `import x = require()` and `import().Type`.
  const { type, expression, argument } = node as { type: string; expression?: AnyNode; argument?: AnyNode };
  if (type === "TSExternalModuleReference") return [expression, "require"];
  return type === "TSImportType" ? [argument, "statement"] : undefined;
}

function isRequire(callee: AnyNode): boolean {
  const maker = callee.type === "CallExpression" ? callee.callee : undefined;
  return (
    (callee.type === "Identifier" && callee.name === "require") ||
    (maker?.type === "Identifier" && maker.name === "createRequire")
  );
}

/** The path that a relative import means, among those that exist. */
export function resolveImport(
  importer: string,
  specifier: string,
  exists: (path: string) => boolean,
): string | undefined {
  return isRelative(specifier) ? importCandidates(importer, specifier).find(exists) : undefined;
}

/** The other files that a file imports by a relative path, among those that exist. */
export function importedFiles(file: string, text: string, exists: (path: string) => boolean): string[] {
  // Only saves a parse: a relative path needs a quote and then a dot.
  if (!/["'`][.\\]/.test(text)) return [];
  const paths = importsOf(parseModule(file, text)).flatMap(
    ({ specifier = "" }) => resolveImport(file, specifier, exists) ?? [],
  );
  return [...new Set(paths)].filter((path) => path !== file);
}

/** The entry and all that it leads to, nearest first. */
export function reachedFrom(entry: string, files: Record<string, string>): string[] {
  const reached = new Set([entry]);
  const exists = (path: string): boolean => Object.hasOwn(files, path);
  for (const file of reached) for (const next of importedFiles(file, files[file] ?? "", exists)) reached.add(next);
  return [...reached];
}
