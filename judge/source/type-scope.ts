import type { Node } from "@oxc-project/types";
import type { AnyNode, Comment, Identifier, Pattern } from "acorn";
import { isBuiltin } from "node:module";
import { spellings } from "../base/names.ts";
import { isGlobal, isLanguageGlobal } from "./globals.ts";
import { importsOf } from "./imports.ts";
import type { ParsedModule } from "./module.ts";
import { Outline } from "./outline.ts";
import { boundNames } from "./scope.ts";
import { keyName, nodesIn, typedTree } from "./typed.ts";

/** TypeScript's nodes in which a name refers to a declaration. In its others, a name is a label. */
const REFERS =
  /^TS(TypeReference|TypeQuery|TypeAssertion|ExpressionWithTypeArguments|ExportAssignment|InterfaceHeritage|ClassImplements|\w+Expression)$/;

function namesDeclaredBy(statement: Node): string[] {
  const node = statement.type.startsWith("Export") && "declaration" in statement ? statement.declaration : statement;
  if (node?.type === "VariableDeclaration") return node.declarations.flatMap(({ id }) => boundNames(id as Pattern));
  if (node?.type === "ImportDeclaration") return node.specifiers.map(({ local }) => local.name);
  return node && node.type.match(/Declaration$|^TSDeclareFunction$/) && "id" in node && node.id?.type === "Identifier"
    ? [node.id.name]
    : [];
}

export function isReference(node: AnyNode, code: Outline): node is Identifier {
  if (!code.isVariable(node)) return false;
  const parent = code.parentOf(node) as Node | undefined;
  return parent?.type === "TSQualifiedName"
    ? parent.left === (node as Node)
    : !parent?.type.startsWith("TS") || REFERS.test(parent.type);
}

/** The values and types that TypeScript code takes from outside. */
export function outerNamesOfTypeScript(module: ParsedModule): string[] {
  const code = new Outline(module, () => true);
  const own = typedTree(module).body.flatMap(namesDeclaredBy);
  for (const node of code.nodes as Node[]) if (node.type === "TSTypeParameter") own.push(node.name.name);
  const uses = code.nodes.flatMap((node) =>
    isReference(node, code) && !code.namesAt(node).includes(node.name) ? [node.name] : [],
  );
  return [...new Set(uses)].filter((name) => !own.includes(name) && name !== "const");
}

/** In JavaScript, the compiler exports these. */
function typedefsIn({ type, value }: Comment): string[] {
  const tags =
    type === "Block" && value.startsWith("*")
      ? value.split("@").filter((tag) => /^(typedef|callback)\s/.test(tag))
      : [];
  return tags.flatMap(
    (tag) => /[\w$]+/.exec(tag.slice(tag.includes("{") ? tag.lastIndexOf("}") : tag.search(/\s/)))?.[0] ?? [],
  );
}

/** Where a name is to be had: a local name of a module, or one of its exports. */
export interface TypeOffer {
  file: string;
  local?: string;
  exported?: string;
}

/** Whether it is exported or not, and in either casing. The earlier modules come first. */
export function offerOf(modules: readonly ParsedModule[], name: string): TypeOffer | undefined {
  for (const spelling of spellings(name)) {
    for (const { file, tree, comments, language } of modules) {
      if (language === "javascript" && comments.some((each) => typedefsIn(each).includes(spelling)))
        return { file, exported: spelling };
      const { body } = typedTree({ tree });
      const specifiers = body.flatMap((node) => (node.type === "ExportNamedDeclaration" ? node.specifiers : []));
      if (specifiers.some(({ exported }) => keyName(exported) === spelling)) return { file, exported: spelling };
      if (body.flatMap(namesDeclaredBy).includes(spelling)) return { file, local: spelling };
    }
  }
  return undefined;
}

function blocksIn(module: ParsedModule): Node[] {
  return typedTree(module).body.filter((statement) => {
    const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    return node?.type === "TSModuleDeclaration" && (node.global || node.id.type === "Literal");
  });
}

export function augmentsOthers(module: ParsedModule): boolean {
  return blocksIn(module).length > 0;
}

/** What reaches into other modules: `declare global`, `declare module` and `/// <reference>`. */
export function augmentationsIn(module: ParsedModule): { start: number; end: number }[] {
  const blocks = blocksIn(module);
  const first = module.tree.body[0]?.start ?? Infinity;
  const references = module.comments.filter(
    ({ type, value, start }) => type === "Line" && value.startsWith("/") && start < first,
  );
  return [...blocks, ...references];
}

/** Whether its types may depend on Node's declarations. */
export function usesNodeTypes(module: ParsedModule): boolean {
  const isNodes = (name = ""): boolean =>
    name === "NodeJS" || (isGlobal(name) && !isLanguageGlobal(name) && name !== "console");
  return (
    importsOf(module).some(({ specifier = "" }) => isBuiltin(specifier)) ||
    nodesIn(typedTree(module), true).some((node) => node.type === "Identifier" && isNodes(node.name))
  );
}
