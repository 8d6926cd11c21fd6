import { isBuiltin } from "node:module";
import type { AnyNode, ExportDefaultDeclaration, ImportDeclaration, Program } from "acorn";
import { applyEdits, insertAt, type Edit } from "../source/edits.ts";
import { isImportMeta, usesThis } from "../source/format.ts";
import { importedName, importsOf } from "../source/imports.ts";
import { bindingsOf, declaredNames, freeNames, nameOf } from "../source/scope.ts";
import { awaitsAtTopLevel, holds, walk } from "../source/tree.ts";
import {
  COMMONJS_NAMES,
  OWN_SPECIFIER,
  WRAPPER_PARAMETERS,
  type CommonJsModule,
  type EsModule,
  type LoneModule,
  type Module,
} from "./program.ts";
import type { Unit } from "./unit.ts";

const DEFAULT = "$default";

/** `exports` are the names that an ES module may import from it. */
export function wrapCommonJs(unit: Unit, exports: string[]): CommonJsModule {
  const { tree, isStrict } = unit;
  const edits: Edit[] = [];
  // Only an exercise's own code, which is turned into CommonJS, can hold it.
  if (unit.wasConverted)
    walk(tree, (node) => void (isImportMeta(node) && edits.push({ ...node, text: "$assay.meta " })));
  const isLexical = (node: AnyNode): boolean =>
    node.type === "ClassDeclaration" || ("kind" in node && node.kind !== "var");
  const taken = tree.body.filter(isLexical).flatMap(declaredNames);
  const prologue = `${isStrict ? '"use strict";' : ""}${declaration(tree.body.flatMap(bindingsOf))}`;
  const given = COMMONJS_NAMES.filter((name) => !taken.includes(name));
  return { kind: "commonjs", ...facts(tree), exports, code: asFunction(unit, given, prologue, edits) };
}

/** `types` are exports that only existed as types, and that another module passes on. */
export function wrapEsModule(unit: Unit, types: string[]): EsModule {
  const { tree } = unit;
  const takes = new Map<string, string[] | undefined>();
  for (const { specifier = "", by, names } of importsOf(unit)) {
    const earlier = takes.has(specifier) ? takes.get(specifier) : [];
    if (by === "statement" && isBuiltin(specifier)) takes.set(specifier, earlier && names && [...earlier, ...names]);
  }
  const prologue = [
    `import { ${["$assay", ...borrowedNames(unit)].join()} } from "${OWN_SPECIFIER}";`,
    types.length > 0 ? `var $type; export { ${types.map((name) => `$type as ${name}`).join()} };` : "",
    declaration(tree.body.flatMap(bindingsOf)),
  ];
  return {
    kind: "module",
    ...facts(tree),
    takes: Object.fromEntries([...takes].flatMap(([specifier, names]) => (names ? [[specifier, names]] : []))),
    code: `${prologue.join("")}\n${bodyOf(unit, [])}`,
  };
}

/** Whether a module that is a whole program needs nothing that only V8's linker gives. */
export function standsAlone(unit: Unit): boolean {
  const needsLinker = (node: AnyNode): boolean =>
    isImportMeta(node) || (node.type !== "ImportDeclaration" && "source" in node && Boolean(node.source));
  const importsNodeOnly = importsOf(unit).every(({ specifier = "" }) => isBuiltin(specifier));
  return importsNodeOnly && !awaitsAtTopLevel(unit.tree) && !holds(unit.tree, needsLinker);
}

export function wrapLoneModule(unit: Unit): LoneModule {
  const { tree, text } = unit;
  const edits: Edit[] = [];
  const exports: LoneModule["exports"] = [];
  // The semicolon keeps the statements on either side apart.
  const blank = (start: number, end: number): number =>
    edits.push({ start, end, text: `;${text.slice(start + 1, end).replace(/./g, " ")}` });
  for (const node of tree.body) {
    if (node.type === "ImportDeclaration") blank(node.start, node.end);
    if (node.type === "ExportNamedDeclaration") {
      for (const name of bindingsOf(node)) exports.push([name, name]);
      for (const { exported, local } of node.specifiers) exports.push([nameOf(exported) ?? "", nameOf(local) ?? ""]);
      blank(node.start, node.declaration?.start ?? node.end);
    }
    if (node.type === "ExportDefaultDeclaration") {
      const [name] = bindingsOf(node);
      exports.push(["default", name ?? DEFAULT]);
      if (name === undefined) edits.push(...asVariable(node, text));
      else blank(node.start, node.declaration.start);
    }
  }
  const imports = tree.body.flatMap((node) => (node.type === "ImportDeclaration" ? asConstants(node) : []));
  const locals = [...tree.body.flatMap(bindingsOf), ...exports.map(([, local]) => local)];
  const prologue = `"use strict";${imports.join("")}${declaration(locals)}`;
  const borrowed = borrowedNames(unit);
  const code = asFunction(unit, borrowed, prologue, edits);
  return { kind: "lone", ...facts(tree), exports, borrows: borrowed.length > 0, code };
}

function asConstants({ source, specifiers }: ImportDeclaration): string[] {
  const parts = (part: ImportDeclaration["specifiers"][number]): string =>
    JSON.stringify([source.value, importedName(part) ?? []].flat());
  return specifiers.map((part) => `const ${part.local.name} = $assay.take(...${parts(part)});`);
}

/** As a property, an anonymous function is named `default`, like the export. */
function asVariable({ start, end, declaration }: ExportDefaultDeclaration, text: string): Edit[] {
  // Parentheses are no nodes, so they stand on either side of the expression.
  const keywords = /export(?:\s|\/\/.*|\/\*[^]*?\*\/)+default/y;
  keywords.lastIndex = start;
  keywords.test(text);
  const lineEnds = text.slice(start, keywords.lastIndex).replace(/./g, "");
  const last = end > declaration.end && text[end - 1] === ";" ? end - 1 : end;
  return [
    { start, end: keywords.lastIndex, text: `;const ${DEFAULT} = {default:${lineEnds}` },
    insertAt(last, "}.default;"),
  ];
}

/**
 * The CommonJS names that an ES module uses and gets, as under the tools that courses run TypeScript with. A file
 * that says that it is a module, or that asks whether a name exists, gets what Node gives it.
 */
function borrowedNames({ tree, isExact, isTypeScript }: Unit): string[] {
  if (isExact) return [];
  return COMMONJS_NAMES.filter((name) => {
    const uses = freeNames(tree).filter(({ node }) => node.name === name);
    const isProbed = uses.some(({ parent }) => parent?.type === "UnaryExpression" && parent.operator === "typeof");
    return uses.length > 0 && (isTypeScript || !isProbed);
  });
}

function facts(tree: Program): Pick<Module, "names" | "awaits" | "usesThis"> {
  const isOwn = (node: AnyNode): boolean => node.type !== "ImportDeclaration" || !isBuiltin(String(node.source.value));
  const names = [...new Set(tree.body.filter(isOwn).flatMap(bindingsOf))];
  return { names, awaits: awaitsAtTopLevel(tree), usesThis: usesThis(tree) };
}

function declaration(names: string[]): string {
  const cases = [...new Set(names)].map((name) => `case ${JSON.stringify(name)}: return ${name};`);
  return `$assay.declare(($name) => { switch ($name) { ${cases.join("")} } });`;
}

function asFunction(unit: Unit, given: readonly string[], prologue: string, edits: Edit[]): string {
  const parameters = WRAPPER_PARAMETERS.map((name) => (name === "$assay" || given.includes(name) ? name : `$${name}`));
  const keyword = awaitsAtTopLevel(unit.tree) ? "async function" : "function";
  return `(${keyword} (${parameters.join()}) {${prologue}\n${bodyOf(unit, edits)}\n})`;
}

function bodyOf({ text }: Unit, edits: Edit[]): string {
  return applyEdits(text, text.startsWith("#!") ? [{ start: 0, end: 2, text: "//" }, ...edits] : edits);
}
