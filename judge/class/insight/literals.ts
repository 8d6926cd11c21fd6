import type { AnyNode } from "acorn";
import { writeValue } from "../../authoring/transcript.ts";
import { lastExpression, parenthesised } from "../../notations/typescript/expression.ts";
import { NotationError } from "../../notations/notation.ts";
import { parseSnippet } from "../../notations/typescript/snippet.ts";
import { applyEdits, type Edit } from "../../source/edits.ts";
import { walk } from "../../source/tree.ts";
import { UNDEFINED, type Value } from "../../values/value.ts";

// Reads back what a report prints. That text may have come from another machine, so it is never evaluated.

/** Undefined unless the text is a literal. */
export function readValue(text: string): Value | undefined {
  return orNothing(() => valueOf(lastExpression(parenthesised(text))));
}

/** The statements of a call, one for each prompt. */
export function statementsOf(code: string): string[] {
  const statements = orNothing(() => parseSnippet(code).body.map(({ start, end }) => code.slice(start, end)));
  return (statements ?? [code]).map((statement) => statement.replace(/;$/, ""));
}

/** Turns the literals, `const`, `new` and `await` of a statement into Python. The rest may or may not read as such. */
export function toPython(statement: string): string {
  const edits: Edit[] = [];
  const visit = (node: AnyNode): boolean => {
    const value = valueOf(node);
    const text = value === undefined ? undefined : writeValue(value, "python");
    if (text !== undefined) edits.push({ start: node.start, end: node.end, text });
    const keyword = /^(const|let|new|await)\s+/.exec(statement.slice(node.start, node.end))?.[0];
    if (text === undefined && keyword && /^(VariableDeclaration|NewExpression|AwaitExpression)$/.test(node.type)) {
      edits.push({ start: node.start, end: node.start + keyword.length, text: "" });
    }
    return text === undefined;
  };
  orNothing(() => walk(parseSnippet(statement), visit));
  return applyEdits(statement, edits);
}

function orNothing<Made>(make: () => Made): Made | undefined {
  try {
    return make();
  } catch (error) {
    if (error instanceof NotationError) return undefined;
    throw error;
  }
}

function valuesOf(nodes: (AnyNode | null | undefined)[]): Value[] | undefined {
  const values = nodes.map(valueOf);
  return values.includes(undefined) ? undefined : (values as Value[]);
}

function valueOf(node: AnyNode | null | undefined): Value | undefined {
  switch (node?.type) {
    case "Literal":
      if (node.bigint !== undefined) return { t: "bigint", text: node.bigint };
      return node.regex ? undefined : (node.value as Value);
    case "Identifier":
      if (node.name === "undefined") return UNDEFINED;
      return node.name === "NaN" || node.name === "Infinity" ? { t: "number", text: node.name } : undefined;
    case "UnaryExpression": {
      const value = node.operator === "-" ? valueOf(node.argument) : undefined;
      if (typeof value === "number") return value === 0 ? { t: "number", text: "-0" } : -value;
      return value && typeof value === "object" && "text" in value ? { ...value, text: `-${value.text}` } : undefined;
    }
    case "ArrayExpression":
      return valuesOf(node.elements);
    case "ObjectExpression": {
      const fields = node.properties.flatMap((field) => (field.type === "Property" && !field.computed ? [field] : []));
      const keys = fields.map(({ key }) => (key.type === "Identifier" ? key.name : String(valueOf(key))));
      const items = valuesOf(fields.map(({ value }) => value));
      return items?.length === node.properties.length ? { t: "object", keys, items } : undefined;
    }
    case "NewExpression": {
      const name = node.callee.type === "Identifier" ? node.callee.name : "";
      const items = node.arguments.length === 0 ? [] : valueOf(node.arguments[0]);
      if (!Array.isArray(items)) return undefined;
      if (name === "Set") return { t: "set", items };
      if (name !== "Map" || !items.every((pair) => Array.isArray(pair) && pair.length === 2)) return undefined;
      const pairs = items as [Value, Value][];
      return { t: "map", keys: pairs.map(([key]) => key), items: pairs.map(([, item]) => item) };
    }
    default:
      return undefined;
  }
}
