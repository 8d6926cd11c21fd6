import type { AnyNode } from "acorn";
import { nameOf } from "../../../source/scope.ts";
import { isExpectCall } from "./code.ts";

/** `expect(subject).not.resolves.matcher(...given)`. */
export interface Assertion {
  subject: AnyNode;
  matcher: string;
  given: AnyNode[];
  isNegated: boolean;
  settles?: "resolves" | "rejects" | undefined;
}

const ALIASES: Record<string, string> = { toThrowError: "toThrow", toStrictEqual: "toEqual" };

export function assertionIn(expression: AnyNode): Assertion | undefined {
  const call = expression.type === "AwaitExpression" ? expression.argument : expression;
  if (call.type !== "CallExpression") return undefined;
  const words: string[] = [];
  let node: AnyNode = call.callee;
  for (; node.type === "MemberExpression"; node = node.object) words.push(nameOf(node) ?? "");
  const [matcher, ...modifiers] = words;
  const subject = node.type === "CallExpression" && isExpectCall(node) ? node.arguments[0] : undefined;
  if (!subject || matcher === undefined) return undefined;
  return {
    subject,
    matcher: modifiers.every((word) => /^(not|resolves|rejects)$/.test(word))
      ? (ALIASES[matcher] ?? matcher)
      : words.toReversed().join("."),
    given: call.arguments,
    isNegated: modifiers.includes("not"),
    settles: modifiers.find((word) => word === "resolves" || word === "rejects"),
  };
}
