import type { Expression, Statement } from "../../../notations/python/syntax/ast.ts";
import { parseStatements } from "../../../notations/python/syntax/parse.ts";
import { partsOf } from "../../../notations/python/translate/context.ts";
import type { Reading, Term } from "./term.ts";

const LITERALS = { none: "null", bool: "boolean", int: "number", float: "number" };

const namesOf = (target: object): string[] =>
  partsOf(target).flatMap((part) => (part.kind === "name" ? part.name : []));

export function readPython(source: string): Reading {
  const statements = parseStatements(source);
  const reading: Reading = { terms: [], assigns: new Map(), locals: new Set() };
  const add = (expression: Expression): Term => {
    reading.terms.push(termOf(expression, reading.locals));
    return reading.terms.at(-1) as Term;
  };
  const visit = (statement: Statement): void => {
    if (statement.kind === "assign") {
      const value = add(statement.value);
      for (const target of statement.targets) {
        if (target.kind === "name") reading.assigns.set(target.name, value);
        else if ("items" in target) for (const name of namesOf(target)) reading.assigns.set(name, undefined);
        else add(target);
      }
    } else if (statement.kind === "import") {
      if (statement.module === "math")
        for (const name of statement.names ?? ["math"]) reading.assigns.set(name, undefined);
    } else if (statement.kind === "for") {
      for (const name of namesOf(statement.target)) reading.locals.add(name);
      add({ kind: "call", callee: { kind: "name", name: "list" }, positional: [statement.source], keywords: [] });
    } else if (statement.kind === "update") [statement.target, statement.value].forEach(add);
    else if (statement.kind === "delete") statement.targets.forEach(add);
    else if (statement.kind === "expression") add(statement.value);
    else if ("test" in statement) add(statement.test);
    if ("body" in statement) statement.body.forEach(visit);
    if ("otherwise" in statement) statement.otherwise.forEach(visit);
  };
  statements.forEach(visit);
  return statements.at(-1)?.kind === "expression" ? { ...reading, result: reading.terms.at(-1) } : reading;
}

function termOf(node: Expression, locals: Set<string>): Term {
  const one = (inner: Expression): Term => termOf(inner, locals);
  switch (node.kind) {
    case "none":
    case "bool":
    case "float":
      return { kind: "literal", type: LITERALS[node.kind] };
    case "int":
      return { kind: "literal", type: Number.isSafeInteger(Number(node.value)) ? "number" : "bigint" };
    case "string":
      return { kind: "literal", type: "string", text: node.value };
    case "name":
      return node;
    case "list":
    case "set":
    case "tuple":
      if ("bare" in node) break;
      return { kind: node.kind === "list" ? "array" : node.kind, parts: node.items.map(one) };
    case "dict":
      return { kind: "map", parts: node.entries.flatMap(({ key, value }) => [key ?? value, value]).map(one) };
    case "attribute":
      return { kind: "member", owner: one(node.owner), name: node.name };
    case "index":
      return { kind: "index", owner: one(node.owner), key: one(node.index) };
    case "call": {
      const parts = [...node.positional, ...node.keywords.map(({ value }) => value)].map(one);
      const isNew = node.callee.kind === "name" && /^\p{Lu}/u.test(node.callee.name);
      return { kind: "call", callee: one(node.callee), parts, keywords: node.keywords.map(({ name }) => name), isNew };
    }
    case "unary":
      if (node.operator === "-") return one(node.operand);
      break;
    case "lambda":
      for (const name of node.parameters) locals.add(name);
      return { kind: "function", arity: node.parameters.length, parts: [one(node.body)] };
    case "comprehension":
      for (const name of namesOf(node.loops.map(({ target }) => target))) locals.add(name);
  }
  return { kind: "other", parts: childrenOf(node).map(one) };
}

function childrenOf(node: object): Expression[] {
  const objects = Object.values(node).filter((part): part is object => typeof part === "object");
  return objects.flatMap((part) => ("kind" in part ? [part as Expression] : childrenOf(part)));
}
