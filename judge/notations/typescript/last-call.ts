import type { AnyNode, Program } from "acorn";
import { nameOf } from "../../source/scope.ts";
import { stringOf } from "../../source/tree.ts";

export interface LastCall {
  /** With a dot before that of a method. */
  name: string;
  receiver?: AnyNode | undefined;
  arguments: AnyNode[];
}

/** The call whose result is that of the step. */
export function lastCall(program: Program): LastCall | undefined {
  const node = resultOf(program);
  if (node?.type !== "CallExpression" && node?.type !== "NewExpression") return undefined;
  const { callee, arguments: given } = node;
  if (callee.type === "Identifier") return { name: callee.name, arguments: given };
  if (callee.type !== "MemberExpression" || callee.object.type === "Super") return undefined;
  // Python notation calls a method through its helpers, which find the other spelling.
  if (nameOf(callee.object) === "$py")
    return nameOf(callee) === "call"
      ? { name: `.${stringOf(given[1])}`, receiver: given[0], arguments: given.slice(2) }
      : undefined;
  const { property } = callee;
  const name = property.type === "CallExpression" ? stringOf(property.arguments[1]) : nameOf(callee);
  return { name: `.${name}`, receiver: callee.object, arguments: given };
}

/** For a step that ends in something else than a call: the names that it needs, and the member or variable it reads. */
export function subjectOf(program: Program, needs: readonly string[]): string {
  const node = resultOf(program);
  const read = node?.type === "CallExpression" ? [nameOf(node.callee), ...node.arguments.map(nameOf)] : [nameOf(node)];
  return `${needs.join()}:${read.join()}`;
}

/** How V8 writes an expression in a message such as `a.b(...).c is not a function`. */
export function asInErrors(node: AnyNode): string {
  if (node.type === "ParenthesizedExpression" || node.type === "ChainExpression") return asInErrors(node.expression);
  if (node.type === "CallExpression") return `${asInErrors(node.callee)}(...)`;
  if (node.type === "Literal") return JSON.stringify(typeof node.value === "bigint" ? Number(node.value) : node.value);
  if (node.type !== "MemberExpression") return node.type === "Identifier" ? node.name : "(intermediate value)";
  const name = nameOf(node);
  return (
    asInErrors(node.object) +
    (name === undefined ? `[${asInErrors(node.property)}]` : `${node.optional ? "?." : "."}${name}`)
  );
}

function resultOf({ body }: Program): AnyNode | undefined {
  const last = body.at(-1);
  let node: AnyNode | undefined = last?.type === "ExpressionStatement" ? last.expression : undefined;
  while (node?.type === "ParenthesizedExpression" || node?.type === "AwaitExpression")
    node = node.type === "AwaitExpression" ? node.argument : node.expression;
  return node;
}
