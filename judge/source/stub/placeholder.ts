import type { Node } from "@oxc-project/types";
import type { AnyNode } from "acorn";
import { TEMPLATE_WORDS } from "../../messages/template.ts";
import type { ParsedModule } from "../module.ts";
import { stringOf } from "../tree.ts";
import { isCallable, keyName, nodesIn, typedTree } from "../typed.ts";

// What a stub has where the student's code is to come. Starter repositories stay around, so these never change.

export const NOT_IMPLEMENTED = "not implemented";
const EXIT_CODE = 70;

export const THROWS = [`throw new Error("${NOT_IMPLEMENTED}");`];
export const EXITS = [`console.error("${NOT_IMPLEMENTED}");`, `process.exit(${EXIT_CODE});`];

/** Only saves a parse. */
export function mayHoldPlaceholder(text: string): boolean {
  return text.includes(NOT_IMPLEMENTED) || /undefined|unknown|enum/.test(text);
}

/** Whether the statements are `THROWS` or `EXITS`. */
export function isPlaceholder(statements: readonly Node[]): boolean {
  const [first, second, third] = statements.filter(({ type }) => type !== "EmptyStatement");
  if (!second) return isThrow(first);
  const isExit = soleArgument(second, "process.exit") === String(EXIT_CODE);
  return !third && isExit && soleArgument(first, "console.error") === NOT_IMPLEMENTED;
}

export function throwsPlaceholder(module: ParsedModule): boolean {
  return nodesIn(typedTree(module), true).some(isThrow);
}

/** A stub that was changed, but of which the program or else every function still ends in the placeholder. */
export function isUnfilled(module: ParsedModule): boolean {
  const tree = typedTree(module);
  const ends = (statements: Node[]): boolean => [-1, -2].some((from) => isPlaceholder(statements.slice(from)));
  if (ends(tree.body)) return true;
  const bodies = nodesIn(tree).flatMap((node) => (isCallable(node) && node.body) || []);
  const isOpen = (body: Node): boolean =>
    body.type === "BlockStatement" && ends(body.body) && !nodesIn(body).some(({ type }) => type === "ReturnStatement");
  return bodies.length > 0 && bodies.every(isOpen);
}

/** The start for a student's own tests, in any language. */
export function isTestsStub(module: ParsedModule): boolean {
  const [only, other] = typedTree(module).body.filter(({ type }) => !/^(ImportDeclaration|EmptyStatement)$/.test(type));
  const title = soleArgument(only, "test.todo");
  return !other && Object.values(TEMPLATE_WORDS).some(({ writeTests }) => writeTests === title);
}

export function isUndefined(node: Node | null | undefined): boolean {
  if (node?.type === "TSNonNullExpression") return isUndefined(node.expression);
  if (node?.type === "UnaryExpression") return node.operator === "void" && node.argument.type === "Literal";
  return node?.type === "Identifier" && node.name === "undefined";
}

export function withoutExport(statement: Node): Node {
  return (statement.type === "ExportNamedDeclaration" && statement.declaration) || statement;
}

function isThrow(node: Node | undefined): boolean {
  return node?.type === "ThrowStatement" && soleArgument(node.argument, "Error") === NOT_IMPLEMENTED;
}

/** The one literal that a call or a `new` gives to `callee`, as text. */
function soleArgument(node: Node | undefined, callee: string): string | undefined {
  const call = node?.type === "ExpressionStatement" ? node.expression : node;
  if (call?.type !== "CallExpression" && call?.type !== "NewExpression") return undefined;
  const parts = call.callee.type === "MemberExpression" ? [call.callee.object, call.callee.property] : [call.callee];
  const [argument, other] = call.arguments;
  if (!argument || other || parts.map(keyName).join(".") !== callee) return undefined;
  return argument.type === "Literal" ? String(argument.value) : stringOf(argument as AnyNode);
}
