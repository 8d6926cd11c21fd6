import type { Node } from "@oxc-project/types";
import type { AnyNode } from "acorn";
import { spellings } from "../base/names.ts";
import { isExports } from "./declarations.ts";
import { applyEdits } from "./edits.ts";
import { isImportMeta } from "./format.ts";
import { importsOf } from "./imports.ts";
import type { ParsedModule } from "./module.ts";
import { bindingsOf, freeNames, nameOf } from "./scope.ts";
import { holds, walk } from "./tree.ts";

const DECLARES_TESTS = ["describe", "suite", "test", "it"];
const TEST_WORDS = [...DECLARES_TESTS, "beforeAll", "beforeEach", "afterAll", "afterEach", "expect", "vi"];
/** They need vite's own loader, or files beside the tests. */
const UNSUPPORTED =
  /^(vi\.((do)?(un)?mock|importActual|importMock|mockObject|resetModules)|to\w*Snapshot|import\.meta\.(env|vitest))$/i;

/** Whether it imports vitest, or calls `test` and the like without defining them. */
export function holdsTests(module: ParsedModule): boolean {
  const isCalled = ({ node, parent }: { node: AnyNode; parent: AnyNode | undefined }): boolean =>
    DECLARES_TESTS.includes(nameOf(node) ?? "") &&
    (parent?.type === "CallExpression" ? parent.callee === node : parent?.type === "MemberExpression");
  return (
    importsOf(module).some(({ specifier }) => specifier === "vitest") ||
    freeNames(module.tree).some(isCalled) ||
    unsupportedIn(module)?.name === "import.meta.vitest"
  );
}

/** Of a file that holds a solution and its tests, the solution. All keeps its place. */
export function withoutTests(module: ParsedModule): string {
  const { body } = module.tree;
  const imports = importsOf(module).filter(({ specifier }) => specifier === "vitest");
  const importing = body.filter(({ start, end }) => imports.some(({ offset }) => offset >= start && offset < end));
  const names = [
    ...TEST_WORDS.filter((name) => freeNames(module.tree).some(({ node }) => node.name === name)),
    ...importing.flatMap(bindingsOf),
  ];
  const usesOne = (statement: AnyNode): boolean =>
    holds(statement, (node) => node.type === "CallExpression" && names.includes(rootOf(node.callee) ?? ""));
  return blanked(
    module,
    body.filter((statement) => importing.includes(statement) || usesOne(statement)),
  );
}

/** The same file without the declarations of these names, and without its exports. */
export function withoutSolution(module: ParsedModule, names: readonly string[]): string {
  const isOwn = (name: string): boolean => names.some((each) => spellings(each).includes(name));
  const isSolution = (statement: AnyNode): boolean => {
    const typed = statement as Node;
    if (
      statement.type === "ImportDeclaration" ||
      importsOf({ tree: { ...module.tree, body: [statement as never] } }).length > 0
    )
      return false;
    if (typed.type === "ExportDefaultDeclaration" || (typed.type === "ExportNamedDeclaration" && !typed.declaration))
      return true;
    if (typed.type === "ExpressionStatement" && typed.expression.type === "AssignmentExpression") {
      const { left } = typed.expression;
      return isExports(left) || (left.type === "MemberExpression" && isExports(left.object));
    }
    const declared = typed.type === "ExportNamedDeclaration" ? typed.declaration : typed;
    return declared?.type === "TSDeclareFunction" || bindingsOf(statement).some(isOwn);
  };
  return blanked(module, module.tree.body.filter(isSolution));
}

/** The first use of a part of vitest that the judge lacks. */
export function unsupportedIn({ tree }: ParsedModule): { name: string; offset: number } | undefined {
  let found: { name: string; offset: number } | undefined;
  walk(tree, (node) => {
    if (node.type !== "MemberExpression") return;
    const name = [
      `${isImportMeta(node.object) ? "import.meta" : nameOf(node.object)}.${nameOf(node)}`,
      nameOf(node) ?? "",
    ].find((each) => UNSUPPORTED.test(each));
    if (name !== undefined) found ??= { name, offset: node.property.start };
  });
  return found;
}

/** `test` in `test.each(table)("name")`. */
export function rootOf(node: AnyNode): string | undefined {
  if (node.type === "MemberExpression") return rootOf(node.object);
  if (node.type === "TaggedTemplateExpression") return rootOf(node.tag);
  return node.type === "CallExpression" ? rootOf(node.callee) : node.type === "Identifier" ? node.name : undefined;
}

function blanked({ text }: ParsedModule, statements: readonly AnyNode[]): string {
  const blank = ({ start, end }: AnyNode): string => `;${text.slice(start + 1, end).replace(/[^\n]/g, " ")}`;
  return applyEdits(
    text,
    statements.map((each) => ({ start: each.start, end: each.end, text: blank(each) })),
  );
}
