import { NotationError } from "../../notation.ts";
import type { Entry, Expression, ExpressionOf, Field, Keyword, Loop } from "./ast.ts";
import { readNumber, readQuoting, unescape } from "./literals.ts";
import { child, commaSeparated, splitAt, unsupported, type Node } from "./tree.ts";

const COMPREHENSIONS: Record<string, ExpressionOf<"comprehension">["makes"]> = {
  ArrayComprehensionExpression: "list",
  SetComprehensionExpression: "set",
  DictionaryComprehensionExpression: "dict",
  ComprehensionExpression: "generator",
};

export function readExpression(node: Node): Expression {
  const { children, text } = node;
  const at = (index: number): Expression => readExpression(child(children, index));
  const inside = children.slice(1, -1);
  if (isTest(node)) return readTest(flatten(node));
  switch (node.name) {
    case "None":
      return { kind: "none" };
    case "Boolean":
      return { kind: "bool", value: text === "True" };
    case "Number":
      return readNumber(text);
    case "String":
    case "FormatString":
      return readStrings([node]);
    case "ContinuedString":
      return readStrings(children);
    case "VariableName":
      return { kind: "name", name: text };
    case "ParenthesizedExpression":
      return readItem(inside);
    case "TupleExpression":
      return { kind: "tuple", items: commaSeparated(inside).map(readItem) };
    case "ArrayExpression":
      return { kind: "list", items: commaSeparated(inside).map(readItem) };
    case "SetExpression":
      return { kind: "set", items: commaSeparated(inside).map(readItem) };
    case "DictionaryExpression":
      return { kind: "dict", entries: commaSeparated(inside).map(readEntry) };
    case "MemberExpression":
      if (child(children, 1).name === "Subscript")
        return readSubscript(at(0), child(children, 1).children.slice(1, -1));
      return { kind: "attribute", owner: at(0), name: child(children, -1).text };
    case "CallExpression":
      return readCall(at(0), child(children, 1).children.slice(1, -1));
    case "UnaryExpression":
      return { kind: "unary", operator: child(children, 0).text as "-" | "+" | "~", operand: at(1) };
    case "BinaryExpression":
      return { kind: "binary", operator: child(children, 1).text, left: at(0), right: at(2) };
    case "ConditionalExpression":
      return { kind: "conditional", yes: at(0), test: at(2), no: at(4) };
    case "LambdaExpression": {
      const parameters = children.find(({ name }) => name === "ParamList")?.children ?? [];
      if (parameters.some(({ name }) => name !== "VariableName" && name !== ",")) unsupported([node]);
      return { kind: "lambda", parameters: commaSeparated(parameters).map((run) => child(run, 0).text), body: at(-1) };
    }
    default:
      return readComprehension(COMPREHENSIONS[node.name] ?? unsupported([node]), inside);
  }
}

function readItem(nodes: Node[]): Expression {
  if (nodes.length === 1) return readExpression(child(nodes, 0));
  if (nodes.length !== 2 || child(nodes, 0).text !== "*") unsupported(nodes);
  return { kind: "starred", value: readExpression(child(nodes, 1)) };
}

/** One expression, or with commas a tuple. */
export function readList(nodes: Node[]): Expression {
  if (!nodes.some(({ name }) => name === ",")) return readItem(nodes);
  return { kind: "tuple", items: commaSeparated(nodes).map(readItem), bare: true };
}

function readEntry(nodes: Node[]): Entry {
  const value = readExpression(child(nodes, -1));
  return nodes.length === 3 ? { key: readExpression(child(nodes, 0)), value } : { value };
}

function readSubscript(owner: Expression, nodes: Node[]): Expression {
  const first = child(nodes, 0);
  if (first.name !== "Slice" || nodes.length > 1) return { kind: "index", owner, index: readList(nodes) };
  const [start, stop, step] = splitAt(first.children, ":").map(([bound]) => bound && readExpression(bound));
  return { kind: "slice", owner, start, stop, step };
}

function readCall(callee: Expression, nodes: Node[]): Expression {
  if (nodes[1]?.name === "for") {
    return { kind: "call", callee, positional: [readComprehension("generator", nodes)], keywords: [] };
  }
  const positional: Expression[] = [];
  const keywords: Keyword[] = [];
  for (const run of commaSeparated(nodes)) {
    if (run[1]?.text === "=") keywords.push({ name: child(run, 0).text, value: readItem(run.slice(2)) });
    else if (keywords.length > 0) unsupported(run, "Put positional arguments before keyword arguments.");
    else positional.push(readItem(run));
  }
  return { kind: "call", callee, positional, keywords };
}

function readComprehension(makes: ExpressionOf<"comprehension">["makes"], nodes: Node[]): Expression {
  const [head = [], ...clauses] = splitAt(nodes, "for");
  const item: Expression =
    makes === "dict" ? { kind: "tuple", items: splitAt(head, ":").map(readItem) } : readItem(head);
  const loops = clauses.map((clause): Loop => {
    const [target = [], rest = []] = splitAt(clause, "in");
    const [source = [], ...conditions] = splitAt(rest, "if");
    return { target: readList(target), source: readItem(source), conditions: conditions.map(readItem) };
  });
  return { kind: "comprehension", makes, item, loops };
}

const TEST_OPERATORS = ["or", "and", "not", "in", "is", "CompareOp"];
const isTestOperator = ({ name }: Node): boolean => TEST_OPERATORS.includes(name);

function isTest({ name, children }: Node): boolean {
  return (name === "BinaryExpression" || name === "UnaryExpression") && children.some(isTestOperator);
}

function flatten(node: Node): Node[] {
  return isTest(node) ? node.children.flatMap(flatten) : [node];
}

/** The grammar lets `not` swallow a following `and`, and nests comparisons, so these are grouped again. */
function readTest(nodes: Node[]): Expression {
  for (const operator of ["or", "and"] as const) {
    const runs = splitAt(nodes, operator);
    if (runs.length > 1)
      return runs.map(readTest).reduce((left, right) => ({ kind: "logical", operator, left, right }));
  }
  if (nodes[0]?.name === "not") return { kind: "unary", operator: "not", operand: readTest(nodes.slice(1)) };
  const links: ExpressionOf<"compare">["links"] = [];
  let words: string[] = [];
  for (const node of nodes.slice(1)) {
    if (isTestOperator(node)) {
      words.push(node.text);
      continue;
    }
    const operator = words.join(" ");
    if (!/^([<>]=?|[=!]=|(not )?in|is( not)?)$/.test(operator)) unsupported(nodes);
    links.push({ operator, operand: readExpression(node) });
    words = [];
  }
  const first = readExpression(child(nodes, 0));
  return links.length === 0 ? first : { kind: "compare", first, links };
}

function readStrings(nodes: Node[]): Expression {
  const parts = nodes.flatMap(readString);
  if (parts.every((part) => typeof part === "string")) return { kind: "string", value: parts.join("") };
  return { kind: "fstring", parts };
}

function readString({ name, text, from, children }: Node): (string | Field)[] {
  const { raw, opening, closing } = readQuoting(text);
  const literal = (start: number, end: number): string => {
    const plain = name === "String" ? text.slice(start, end) : text.slice(start, end).replace(/([{}])\1/g, "$1");
    return raw ? plain : unescape(plain);
  };
  const parts: (string | Field)[] = [];
  let position = opening;
  for (const field of children.filter((part) => part.name === "FormatReplacement")) {
    parts.push(literal(position, field.from - from), ...readField(field));
    position = field.from - from + field.text.length;
  }
  return [...parts, literal(position, text.length - closing)];
}

function readField(field: Node): (string | Field)[] {
  const inside = field.children.slice(1, -1);
  const marks = inside.filter(({ name }) => /^Format(SelfDoc|Conversion|Spec)$/.test(name));
  const find = (name: string): Node | undefined => marks.find((node) => node.name === name);
  const spec = find("FormatSpec")?.text.slice(1) ?? "";
  const written = find("FormatConversion")?.text.slice(1);
  if (spec.includes("{") || written === "a") {
    throw new NotationError(`cannot translate ${field.text}`, { remedy: "Use a fixed format, and !r or !s." });
  }
  const value = readList(inside.filter((node) => !marks.includes(node)));
  const conversion = written as Field["conversion"];
  if (!find("FormatSelfDoc")) return [{ value, conversion, spec }];
  const label = field.text.slice(1, (marks[1] ?? child(field.children, -1)).from - field.from);
  return [label, { value, conversion: conversion ?? (spec ? undefined : "r"), spec }];
}
