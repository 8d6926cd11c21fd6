import { dirname, join, resolve } from "node:path";
import type { AnyNode, Statement } from "acorn";
import { isRelative } from "../../../base/sources.ts";
import { isExports } from "../../../source/declarations.ts";
import { applyEdits, type Edit } from "../../../source/edits.ts";
import { importedName, importsOf, resolveImport } from "../../../source/imports.ts";
import { modulesOf, type ParsedModule } from "../../../source/module.ts";
import { bindingsOf, nameOf, outerNames } from "../../../source/scope.ts";
import { isFile, readText } from "../../../spec/disk.ts";
import { MAX_SPEC_BYTES } from "../../../spec/limits.ts";
import type { Solution } from "../solution/solution.ts";
import { replacing } from "./code.ts";

const FRAMEWORKS = ["vitest", "@jest/globals", "node:test", "bun:test"];
/** Stands for the export's name where a test takes the whole module. */
const WHOLE = "*";

export interface Unlinked {
  /** A script with the same lines, in which the solution's names are in scope as they are in a spec. */
  text: string;
  /** Names that come from a module that the exercise will not have, with that module. */
  foreign: Map<string, string>;
}

export function withoutImports(file: string, module: ParsedModule, solution: Solution): Unlinked {
  const { tree, text } = module;
  const edits: Edit[] = [];
  const foreign = new Map<string, string>();
  const renamed = new Map<string, string>();
  const main = mainExport(solution);
  for (const statement of tree.body) {
    const { start, end } = statement;
    const emptied = `;${text.slice(start, end).replace(/[^\n]/g, "")}`;
    if (Reflect.get(statement, "declare") === true || Reflect.get(statement, "global") === true) {
      edits.push({ start, end, text: emptied });
      continue;
    }
    if (statement.type === "ExportNamedDeclaration")
      edits.push({ start, end: statement.declaration?.start ?? end, text: "" });
    const [specifier, taken] = [importsOf({ tree: { ...tree, body: [statement] } })[0]?.specifier, takenBy(statement)];
    if (specifier === undefined || !taken) continue;
    const path = resolveImport("test", specifier, (each) => isFile(join(dirname(file), each)));
    const isSolution = path !== undefined && resolve(dirname(file), path) === resolve(solution.file);
    const exported = (name: string): string => (name === "default" || name === WHOLE ? WHOLE : name);
    // The file beside the test may be the students' stub. Types are among the names, and are not offered.
    const mayBeSolution = taken.some(([, name]) => exported(name) === WHOLE || solution.names.includes(name));
    let replacement = "";
    if (path?.endsWith(".json")) {
      const data = readText(join(dirname(file), path), MAX_SPEC_BYTES).replace(/\s*\n\s*/g, " ");
      const field = (name: string): string => (exported(name) === WHOLE ? "" : `[${JSON.stringify(name)}]`);
      replacement = taken.map(([local, name]) => `const ${local} = (${data})${field(name)};`).join(" ");
    } else if (FRAMEWORKS.includes(specifier)) {
      for (const [local, name] of taken) if (exported(name) !== WHOLE) renamed.set(local, name);
    } else if (isSolution || (isRelative(specifier) && (mayBeSolution || path === undefined))) {
      const isNamespace = (name: string): boolean => name === WHOLE && statement.type === "ImportDeclaration";
      for (const [local, name] of taken)
        renamed.set(local, isNamespace(name) ? WHOLE : exported(name) === WHOLE ? main(local) : name);
    } else for (const local of bindingsOf(statement)) foreign.set(local, specifier);
    edits.push({ start, end, text: `;${replacement}${emptied}` });
  }
  const isKept = (node: AnyNode): boolean => !edits.some(({ start, end }) => node.start >= start && node.end <= end);
  const renames = outerNames(tree).flatMap(({ node, parent }): Edit | never[] => {
    const name = renamed.get(node.name);
    if (name === undefined || name === node.name || !isKept(node)) return [];
    if (name !== WHOLE) return replacing(node, parent, name);
    const member = parent?.type === "MemberExpression" && parent.object === node ? nameOf(parent) : undefined;
    return parent && member ? replacing(parent, undefined, member) : [];
  });
  const distinct = new Map(renames.map((edit) => [edit.start, edit]));
  return { text: applyEdits(text, [...edits, ...distinct.values()]), foreign };
}

/** Each local name with the export that it stands for. Undefined for a statement that does more than import. */
function takenBy(statement: AnyNode | Statement): [string, string][] | undefined {
  if (statement.type === "ImportDeclaration")
    return statement.specifiers.map((part) => [part.local.name, importedName(part) ?? WHOLE]);
  if (statement.type !== "VariableDeclaration" || statement.declarations.length !== 1) return undefined;
  const { id, init } = statement.declarations[0] ?? {};
  const loaded =
    init?.type === "MemberExpression" ? init.object : init?.type === "AwaitExpression" ? init.argument : init;
  if (loaded?.type !== "ImportExpression" && (loaded?.type !== "CallExpression" || nameOf(loaded.callee) !== "require"))
    return undefined;
  if (id?.type === "Identifier") return [[id.name, (init?.type === "MemberExpression" && nameOf(init)) || WHOLE]];
  if (id?.type !== "ObjectPattern") return undefined;
  return id.properties.flatMap((field): [string, string][] =>
    field.type === "Property" ? [[nameOf(field.value) ?? "", nameOf(field.key) ?? ""]] : [],
  );
}

/** What a default import is called in a spec. Without a name of its own, the export takes the test's. */
function mainExport({ reference }: Solution): (local: string) => string {
  const [value] = (modulesOf(reference)[0]?.tree.body ?? []).flatMap((statement): AnyNode | never[] => {
    if (statement.type === "ExportDefaultDeclaration") return statement.declaration as AnyNode;
    const expression = statement.type === "ExpressionStatement" ? statement.expression : undefined;
    return expression?.type === "AssignmentExpression" && isExports(expression.left as never) ? expression.right : [];
  });
  if (!value || value.type === "ObjectExpression") return () => WHOLE;
  return (local) => nameOf("id" in value ? value.id : value) ?? local;
}
