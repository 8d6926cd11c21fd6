import type { AnyNode, Program } from "acorn";
import { initSync, parse as lex } from "cjs-module-lexer";
import { importsOf } from "../source/imports.ts";
import { parseModule } from "../source/module.ts";
import { bindingsOf, nameOf } from "../source/scope.ts";
import { walk } from "../source/tree.ts";
import type { Unit } from "./unit.ts";

type Units = ReadonlyMap<string, Unit>;

/**
 * What ES modules can import by name from a CommonJS module. Node has a lexer guess it before the module runs. An
 * importer that is not held to Node's rules also gets what that guess misses, as from TypeScript's tools.
 */
export function commonJsExports(unit: Unit, units: Units, source: string): string[] {
  const uses = [...units.values()].flatMap((importer) =>
    importsOf(importer)
      .filter(({ specifier = "", by }) => by !== "require" && importer.targets.get(specifier) === unit.file)
      .map(({ names }) => ({ names, importer })),
  );
  const isComputed = [...units.values()].some((importer) =>
    importsOf(importer).some(({ specifier, by }) => by === "import()" && specifier === undefined),
  );
  if (uses.length === 0 && !isComputed) return [];
  const lenient = uses.filter(({ importer }) => !importer.isExact);
  const { exported, mentioned } = unit.file.endsWith(".json") ? keysOfJson(source) : keysOf(unit.tree);
  const missed = lenient.flatMap(({ names, importer }) => [
    ...(names ? [] : exported),
    ...(names ?? [...keysOf(importer.tree).mentioned]).filter(
      (name): name is string => name !== undefined && mentioned.has(name),
    ),
  ]);
  return [...new Set([...lexed(unit, units), ...missed])].filter((name) => name !== "default");
}

function lexed(first: Unit, units: Units): string[] {
  initSync();
  const names: string[] = [];
  const chain = new Set([first]);
  for (const { text, targets } of chain) {
    try {
      const { exports, reexports } = lex(text);
      names.push(...exports);
      for (const specifier of reexports) chain.add(units.get(targets.get(specifier) ?? "") ?? first);
    } catch {
      // As in Node, a module that the lexer cannot follow has only its default export.
    }
  }
  return names;
}

interface Keys {
  exported: string[];
  mentioned: ReadonlySet<string | undefined>;
}

function keysOf(tree: Program): Keys {
  const keys = { exported: [] as string[], mentioned: new Set<string | undefined>() };
  walk(tree, (node, parent) => {
    if (node.type === "MemberExpression") keys.mentioned.add(nameOf(node));
    if ("key" in node) keys.mentioned.add(nameOf(node.key));
    if (
      node.type === "ObjectExpression" &&
      parent?.type === "AssignmentExpression" &&
      nameOf(parent.left) === "exports"
    )
      keys.exported.push(
        ...node.properties.flatMap((field) => ("key" in field && !field.computed && nameOf(field.key)) || []),
      );
  });
  return keys;
}

function keysOfJson(text: string): Keys {
  try {
    const data: unknown = JSON.parse(text);
    const exported = typeof data === "object" && !Array.isArray(data) ? Object.keys(data ?? {}) : [];
    return { exported, mentioned: new Set(exported) };
  } catch {
    return { exported: [], mentioned: new Set() };
  }
}

/** A file is compiled on its own, so `export { Shape } from "./types"` survives although `Shape` is only a type. */
export function erasedExports(unit: Unit, units: Units, source: string): string[] {
  if (!unit.isTypeScript || units.size === 1) return [];
  const importers = [...units.values()].filter(({ isTypeScript }) => isTypeScript);
  const asked = new Set(
    importers.flatMap(importsOf).flatMap(({ by, names = [] }) => (by === "statement" ? names : [])),
  );
  for (const name of unit.tree.body.flatMap(exportedBy)) asked.delete(name);
  if (asked.size === 0) return [];
  return [...new Set(parseModule(unit.file, source).tree.body.flatMap(exportedBy))].filter((name) => asked.has(name));
}

function exportedBy(node: AnyNode): string[] {
  if (node.type === "ExportDefaultDeclaration") return ["default"];
  if (node.type !== "ExportNamedDeclaration") return [];
  const id = node.declaration && "id" in node.declaration ? node.declaration.id : undefined;
  return [
    ...bindingsOf(node),
    ...[id, ...node.specifiers.map(({ exported }) => exported)].flatMap((name) => nameOf(name) ?? []),
  ];
}
