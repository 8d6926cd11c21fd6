import type { Expression } from "acorn";
import { NotationError } from "../notation.ts";
import { parseSnippet, stripTypes } from "./snippet.ts";

/** In parentheses `{ a: 1 }` is an object, not a block. The line break ends any comment. */
export const parenthesised = (expression: string): string => `(${expression}\n)`;

/** The expression that statements end with, if they do. */
export function lastExpression(javascript: string): Expression | undefined {
  const last = parseSnippet(javascript).body.at(-1);
  if (last?.type !== "ExpressionStatement") return undefined;
  let { expression } = last;
  while (expression.type === "ParenthesizedExpression") expression = expression.expression;
  return expression as Expression;
}

/** One TypeScript expression as JavaScript, without comments around it. Throws a `NotationError`. */
export function expressionToJavaScript(typescript: string): string {
  const javascript = stripTypes(parenthesised(typescript.trim().replace(/;$/, "")));
  const expression = lastExpression(javascript);
  if (!expression || parseSnippet(javascript).body.length > 1) throw new NotationError("this is not one expression");
  // The comma operator would silently drop all but the last.
  if (expression.type === "SequenceExpression") throw new NotationError("values with commas between them need [ ]");
  return javascript.slice(expression.start, expression.end);
}

/** TypeScript statements as JavaScript. As in Node's REPL, braces around it all make an object if they can. */
export function statementsToJavaScript(typescript: string): string {
  if (typescript.startsWith("{")) {
    try {
      return stripTypes(parenthesised(typescript));
    } catch {
      // It is a block after all.
    }
  }
  return stripTypes(typescript);
}

/** Most expected values are JSON, which needs neither a syntax tree nor an evaluation. */
export function parseJson(text: string): unknown {
  if (!/^["[\d-]|^\{\s*["}]|^(true|false|null)$/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
