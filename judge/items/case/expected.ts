import type { AnyNode } from "acorn";
import { withDeadline } from "../../base/deadline.ts";
import { nearest } from "../../base/nearest.ts";
import { messageOf } from "../../base/problem.ts";
import { mayVary, type Code } from "../../model/code.ts";
import { NotationError } from "../../notations/notation.ts";
import { spellingIn } from "../../notations/python/names.ts";
import { toCode, type Scope } from "../../notations/typescript/code.ts";
import { lastExpression, parenthesised, parseJson } from "../../notations/typescript/expression.ts";
import { QUOTE_OR_BAR } from "../../notations/typescript/translate.ts";
import { valueIn } from "../../source/declarations.ts";
import { isCallable } from "../../source/typed.ts";
import { encode } from "../../values/encode.ts";
import { contains, isCut, kindOf, type Value } from "../../values/value.ts";
import type { Context } from "../planning/context.ts";

const TIMEOUT_MS = 2000;

/** An expected value, or the code that gives it beside the reference. Throws a `NotationError`. */
export function expectedValue(context: Context, expression: string, scope: Scope): { value: Value } | { code: Code } {
  const json = parseJson(expression);
  if (json !== undefined) return { value: comparable(json) };
  const javascript = parenthesised(expression);
  const tree = lastExpression(javascript) as AnyNode;
  if (isLiteral(tree, scope)) return { value: comparable(evaluate(javascript, context.helpers)) };
  // Here a global can only mean Node's own, because no submission is asked.
  const code = toCode(javascript, { ...scope, asksFor: (name) => scope.asksFor(name) ?? false });
  for (const name of code.needs) checkName(context, name, scope, tree.type === "Identifier");
  if (code.needs.length > 0 || code.reads.length > 0 || code.awaits || code.usesSurroundings) return { code };
  if (mayVary(code.effects)) context.varies = "plan";
  return { value: inUtc(() => comparable(evaluate(javascript, context.helpers, TIMEOUT_MS))) };
}

function checkName({ declared, notation, hasReference }: Context, name: string, scope: Scope, isAlone: boolean): void {
  const found = spellingIn([...declared.offered], name);
  const node = declared.byName.get(found ?? "")?.at(-1)?.node;
  if (isAlone && (isCallable(node && valueIn(node)) || node?.type === "ClassDeclaration"))
    throw new NotationError("the expected value is a function", { remedy: QUOTE_OR_BAR });
  if (found !== undefined) return;
  const meant = nearest(name, [...scope.variables, ...declared.offered]);
  let remedy = meant ? `Did you mean ${meant}? If not: ${QUOTE_OR_BAR}` : QUOTE_OR_BAR;
  if (notation === "python") remedy = "Put a string in quotes.";
  else if (/^(True|False|None)$/.test(name))
    remedy = "For a Python doctest, put `notation: python` at the top of the spec.";
  else if (/\w(Error|Exception)$/.test(name)) remedy = `Write an exception as \`Uncaught ${name}\`.`;
  const owners = hasReference ? "this case or of the reference" : "this case, and there is no solution.ts";
  throw new NotationError(`the expected value uses ${name}, which is not a name of ${owners}`, { remedy });
}

const LITERAL_NAMES = new Set(["undefined", "NaN", "Infinity", "Set", "Map", "$py"]);

/** Whether it surely ends at once and needs no reference. A timeout costs a thread, which is more than most values do. */
function isLiteral(node: AnyNode | null, scope: Scope): boolean {
  const all = (nodes: (AnyNode | null)[]): boolean => nodes.every((inner) => isLiteral(inner, scope));
  switch (node?.type) {
    case "Literal":
      return true;
    case "Identifier":
      return LITERAL_NAMES.has(node.name) && !scope.variables.has(node.name) && !scope.asksFor(node.name);
    case "UnaryExpression":
      return all([node.argument]);
    case "ArrayExpression":
      return all(node.elements);
    case "ObjectExpression":
      return all(node.properties);
    case "Property":
      return !node.computed && all([node.value]);
    case "MemberExpression":
      return "name" in node.property && /^(expectedDict|set)$/.test(node.property.name) && all([node.object]);
    case "NewExpression":
    case "CallExpression":
      return all([node.callee, ...node.arguments]);
    default:
      return false;
  }
}

/** The spec is the instructor's and is trusted; the timeout is for mistakes. */
function evaluate(javascript: string, helpers: unknown, timeout?: number): unknown {
  try {
    // Strict mode refuses 012, which would otherwise be ten.
    const compute = new Function("$py", `"use strict"; return ${javascript}`).bind(undefined, helpers) as () => unknown;
    return timeout === undefined ? compute() : withDeadline(timeout, compute);
  } catch (error) {
    const remedy = error instanceof SyntaxError ? QUOTE_OR_BAR : undefined;
    throw new NotationError(`the expected value cannot be computed: ${messageOf(error)}`, { remedy });
  }
}

/** Submissions run in UTC, so `new Date(2024, 0, 1)` must mean the same here. */
function inUtc<Result>(run: () => Result): Result {
  const { TZ } = process.env;
  process.env.TZ = "UTC";
  try {
    return run();
  } finally {
    if (TZ === undefined) delete process.env.TZ;
    else process.env.TZ = TZ;
  }
}

function comparable(result: unknown): Value {
  // Left unhandled, a rejection would end the judge.
  if (result instanceof Promise) result.catch(() => {});
  const value = encode(result);
  if (typeof value !== "object") return value;
  if (kindOf(value) === "function")
    throw new NotationError("the expected value is a function", { remedy: QUOTE_OR_BAR });
  if (isCut(value)) {
    const remedy = "Expect something smaller, such as its length or a slice.";
    throw new NotationError("the expected value is too large or too deep to compare", { remedy });
  }
  if (contains(value, (part) => kindOf(part) === "opaque")) {
    const remedy = "Write what a promise resolves to, and spread an iterator into an array.";
    throw new NotationError("the expected value holds something that cannot be compared", { remedy });
  }
  return value;
}
