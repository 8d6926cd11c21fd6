import type { AnyNode } from "acorn";
import { nameOf } from "../../../source/scope.ts";
import { assertedBy, isExpectCall } from "./code.ts";

/** `expect(subject).not.resolves.matcher(...given)`. */
export interface Assertion {
  subject: AnyNode;
  matcher: string;
  given: AnyNode[];
  isNegated: boolean;
  settles?: "resolves" | "rejects" | undefined;
}

const ALIASES: Record<string, string> = { toThrowError: "toThrow", toStrictEqual: "toEqual" };

/** The matcher for each function of Node's `assert`, and whether it is negated. */
const ASSERTS: Record<string, [string, true?]> = {
  ok: ["toBeTruthy"],
  equal: ["toBe"],
  strictEqual: ["toBe"],
  notStrictEqual: ["toBe", true],
  deepEqual: ["toEqual"],
  deepStrictEqual: ["toEqual"],
  throws: ["toThrow"],
};

export function assertionIn(expression: AnyNode): Assertion | undefined {
  const call = expression.type === "AwaitExpression" ? expression.argument : expression;
  if (call.type !== "CallExpression") return undefined;
  const [actual, ...rest] = call.arguments;
  const [twin, isOpposite] = ASSERTS[assertedBy(call) ?? ""] ?? [];
  if (twin && actual)
    return {
      subject: actual,
      matcher: twin,
      given: twin === "toBeTruthy" ? [] : rest.slice(0, 1),
      isNegated: isOpposite === true,
    };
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
