import type { Node } from "@oxc-project/types";
import { spellings } from "../base/names.ts";
import { bindingsOfModule, isExports, type Binding } from "./declarations.ts";
import { importsOf } from "./imports.ts";
import { parseModule, type ParsedModule } from "./module.ts";
import { isCallable, keyName, nodesIn, typedTree } from "./typed.ts";

/** What one file of a folder does for the names that an exercise wants. */
export interface Offers {
  /** Those whose meaning comes from this file. */
  defines: string[];
  /** Whether it exports one that it got elsewhere, or exports what cannot be told from its tree. */
  passesOn: boolean;
  usesOthers: boolean;
}

/** `reach` has each file with all that it leads to. */
export function offersOf(
  files: Record<string, string>,
  reach: ReadonlyMap<string, ReadonlySet<string>>,
  wanted: readonly string[],
): Map<string, Offers> {
  const modules = [...reach.keys()].map((file) => parseModule(file, files[file] ?? ""));
  const bindings = new Map(modules.map((module) => [module.file, wanted.length > 0 ? bindingsOfModule(module) : []]));
  const binds = (file: string, name: string, test: (binding: Binding) => unknown): boolean =>
    bindings.get(file)?.some((binding) => spellings(name).includes(binding.name) && test(binding)) === true;
  const isMadeAmong = (among: Iterable<string>, name: string): boolean =>
    [...among].some((file) => binds(file, name, isOwn));
  const hasSoleAnswer = wanted.length === 1 && modules.flatMap(wholeExports).some(isAnonymous);
  const isMadeAtAll = new Set(wanted.filter((name) => hasSoleAnswer || isMadeAmong(reach.keys(), name)));

  return new Map(
    modules.map((module) => {
      const { file } = module;
      const wholes = wholeExports(module);
      const isSoleAnswer = (name: string): boolean =>
        wanted.length === 1 && wholes.some(isAnonymous) && !isMadeAmong(reach.get(file) ?? [], name);
      // A name that no file makes itself may still be taken from an object, or be given to an import.
      const defines = wanted.filter(
        (name) => binds(file, name, isMadeAtAll.has(name) ? isOwn : Boolean) || isSoleAnswer(name),
      );
      const passesOn = wanted.some((name) => binds(file, name, ({ exported }) => exported)) || wholes.some(isOpaque);
      const usesOthers = (reach.get(file)?.size ?? 0) > 1 || importsOf(module).some(({ specifier }) => !specifier);
      return [file, { defines, passesOn, usesOthers }];
    }),
  );
}

/** Not `const { add } = calc`, `const add = calc.add` or `let add`, which only pick up what is made elsewhere. */
function isOwn({ name, node }: Binding): boolean {
  if (typeof node === "string") return node !== name;
  const value = node.type === "VariableDeclarator" ? node.init : node;
  return (
    !!value &&
    value.type !== "ObjectPattern" &&
    !(value.type === "MemberExpression" && keyName(value.property) === name)
  );
}

/** What it gives to `export *`, `export default` and `module.exports`. */
function wholeExports(module: ParsedModule): Node[] {
  return nodesIn(typedTree(module)).flatMap((node) => {
    if (node.type === "ExportDefaultDeclaration") return node.declaration;
    if (node.type === "AssignmentExpression") return isExports(node.left) ? node.right : [];
    const isMerge = node.type === "CallExpression" && node.arguments.some(isExports);
    return isMerge || node.type === "ExportAllDeclaration" ? node : [];
  });
}

function isAnonymous(node: Node): boolean {
  return isRoutine(node) && !("id" in node && node.id);
}

function isOpaque(node: Node): boolean {
  return node.type === "ObjectExpression"
    ? node.properties.some(({ type }) => type === "SpreadElement")
    : !isRoutine(node) && node.type !== "Identifier";
}

function isRoutine(node: Node): boolean {
  return isCallable(node) || node.type.startsWith("Class");
}
