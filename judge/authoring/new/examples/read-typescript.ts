import type { AnyNode } from "acorn";
import { statementsToJavaScript } from "../../../notations/typescript/expression.ts";
import { parseSnippet } from "../../../notations/typescript/snippet.ts";
import { outerNames, boundNames, declaredNames } from "../../../source/scope.ts";
import { isFunction, walk } from "../../../source/tree.ts";
import type { Reading, Term } from "./term.ts";

const NAMED: Record<string, string> = { undefined: "undefined", NaN: "number", Infinity: "number" };

export function readTypeScript(source: string): Reading {
  const program = parseSnippet(statementsToJavaScript(source));
  const outer = new Set<AnyNode>(outerNames(program).map(({ node }) => node));
  const reading: Reading = { terms: [], assigns: new Map(), locals: new Set() };
  const add = (node: AnyNode): Term => {
    reading.terms.push(termOf(node, outer));
    return reading.terms.at(-1) as Term;
  };
  for (const statement of program.body) {
    const expression = statement.type === "ExpressionStatement" ? statement.expression : undefined;
    reading.result = undefined;
    if (statement.type === "VariableDeclaration") {
      for (const { id, init } of statement.declarations) {
        const value = init ? add(init) : undefined;
        for (const name of boundNames(id)) reading.assigns.set(name, id.type === "Identifier" ? value : undefined);
      }
    } else if (
      expression?.type === "AssignmentExpression" &&
      expression.operator === "=" &&
      "name" in expression.left
    ) {
      reading.assigns.set(expression.left.name, add(expression.right));
    } else if (expression) {
      reading.result = add(expression);
    } else {
      add(statement);
      for (const name of declaredNames(statement)) reading.assigns.set(name, undefined);
    }
  }
  return reading;
}

function termOf(node: AnyNode, outer: Set<AnyNode>): Term {
  const one = (inner: AnyNode | null): Term => (inner ? termOf(inner, outer) : { kind: "other", parts: [] });
  switch (node.type) {
    case "ParenthesizedExpression":
    case "ChainExpression":
      return one(node.expression);
    case "Literal":
      if (typeof node.value === "string") return { kind: "literal", type: "string", text: node.value };
      return { kind: "literal", type: node.regex ? "RegExp" : node.value === null ? "null" : typeof node.value };
    case "TemplateLiteral":
      if (node.expressions.length === 0) return { kind: "literal", type: "string" };
      break;
    case "Identifier":
      if (Object.hasOwn(NAMED, node.name)) return { kind: "literal", type: NAMED[node.name] as string };
      if (outer.has(node)) return { kind: "name", name: node.name };
      break;
    case "UnaryExpression":
      if (node.operator === "-") return one(node.argument);
      break;
    case "ArrayExpression":
      return { kind: "array", parts: node.elements.map(one) };
    case "ObjectExpression": {
      const fields = node.properties.flatMap((field) => (field.type === "Property" && !field.computed ? field : []));
      if (fields.length < node.properties.length) break;
      const keys = fields.map(({ key }) => String("name" in key ? key.name : "value" in key && key.value));
      return { kind: "object", keys, parts: fields.map(({ value }) => one(value)) };
    }
    case "MemberExpression":
      if (node.computed) return { kind: "index", owner: one(node.object), key: one(node.property) };
      return { kind: "member", owner: one(node.object), name: "name" in node.property ? node.property.name : "" };
    case "AwaitExpression":
      return { kind: "await", parts: [one(node.argument)] };
    case "NewExpression":
    case "CallExpression": {
      const [callee, parts] = [one(node.callee), node.arguments.map(one)];
      return (
        collection(callee, parts) ?? { kind: "call", callee, parts, keywords: [], isNew: node.type === "NewExpression" }
      );
    }
  }
  const children: AnyNode[] = [];
  walk(node, (inner) => inner === node || children.push(inner) < 0);
  const parts = children.map(one);
  return isFunction(node) ? { kind: "function", arity: node.params.length, parts } : { kind: "other", parts };
}

function collection(callee: Term, [items = { kind: "array", parts: [] }]: Term[]): Term | undefined {
  if (callee.kind !== "name" || items.kind !== "array") return undefined;
  if (callee.name === "Set") return { kind: "set", parts: items.parts };
  const pairs = items.parts.flatMap((pair) => (pair.kind === "array" ? pair.parts : []));
  return callee.name === "Map" && pairs.length === 2 * items.parts.length ? { kind: "map", parts: pairs } : undefined;
}
