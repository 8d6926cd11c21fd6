import type { AnyNode } from "acorn";
import { insertAt } from "../../edits.ts";
import { atCost, known, type Repair } from "../repair.ts";
import type { Operation, Spot } from "../spot.ts";

const BOUNDARY: Record<string, string> = { "<": "<=", "<=": "<", ">": ">=", ">=": ">" };
const OPPOSITE: Record<string, string[]> = {
  "<": [">", ">="],
  "<=": [">=", ">"],
  ">": ["<", "<="],
  ">=": ["<=", "<"],
  "==": ["!="],
  "!=": ["=="],
  "===": ["!=="],
  "!==": ["==="],
  "+": ["-"],
  "-": ["+"],
  "*": ["/", "+"],
  "/": ["*", "%"],
  "%": ["/"],
  "&&": ["||"],
  "||": ["&&", "??"],
  "??": ["||"],
  "=": ["+="],
  "+=": ["=", "-="],
  "-=": ["+=", "="],
  "*=": ["+=", "="],
};
const FAMILIES = [
  ["<", "<=", ">", ">=", "===", "!=="],
  ["==", "!=", "<", "<=", ">", ">=", "==="],
  ["+", "-", "*", "/", "%", "**"],
  ["=", "+=", "-=", "*=", "/=", "%="],
  ["&", "|", "^", "<<", ">>"],
];
const ORDER_MATTERS = /^(-|\/|%|\*\*|<<|>>|in)$/;
const ADDS = /^[+-]$/;

/** Another operator, an operand less, or other brackets. */
export function* operatorEdits(spot: Spot): Iterable<Repair> {
  const { node } = spot;
  if (node.type === "UpdateExpression")
    yield* atCost(2, spot.replace(spot.text().replace(node.operator, node.operator === "++" ? "--" : "++")));
  if (node.type === "UnaryExpression" && /^[!-]$/.test(node.operator))
    yield* atCost(2, spot.replace(spot.operand(node.argument)));
  if (node.type === "ConditionalExpression") {
    yield* atCost(2, spot.swap(node.consequent, node.alternate));
    yield* atCost(3, ...[node.consequent, node.alternate].map((branch) => spot.replace(spot.operand(branch))));
  }
  if (spot.isCondition && node.type !== "UnaryExpression" && spot.parent?.type !== "UnaryExpression")
    yield* atCost(node.type === "BinaryExpression" ? 3.5 : 2.5, spot.replace(`!${spot.operand()}`));
  if (node.type === "BinaryExpression" || node.type === "LogicalExpression" || node.type === "AssignmentExpression")
    yield* otherOperators(spot, node);
  if (node.type === "BinaryExpression" || node.type === "LogicalExpression") yield* otherOperands(spot, node);
}

function* otherOperators(spot: Spot, node: Operation): Iterable<Repair> {
  const { operator } = node;
  const as = (text: string, of: Operation = node): Repair["edits"][number] => spot.replace(text, spot.operator(of));
  const boundary = BOUNDARY[operator];
  if (boundary) yield* known("boundary", { cost: 1.5 }, as(boundary));
  yield* atCost(1.5, ...(OPPOSITE[operator] ?? []).map((other) => as(other)));
  const family = FAMILIES.find((members) => members.includes(operator)) ?? [];
  yield* atCost(2.75, ...family.map((other) => as(other)));
  if (node.type !== "LogicalExpression" || spot.parent?.type === "LogicalExpression") return;
  // The same slip in every link of a chain.
  const parts = linksOf(node);
  for (const type of ["LogicalExpression", "BinaryExpression"]) {
    const links = parts.filter((part) => part.type === type);
    const flipped = links.flatMap((link) => OPPOSITE[link.operator]?.slice(0, 1).map((other) => as(other, link)) ?? []);
    if (links.length > 1) yield* atCost(type === "LogicalExpression" ? 1.5 : 3, flipped);
  }
}

function linksOf(node: AnyNode): Operation[] {
  if (node.type === "BinaryExpression") return [node];
  return node.type === "LogicalExpression" ? [...linksOf(node.left), node, ...linksOf(node.right)] : [];
}

function* otherOperands(spot: Spot, node: Operation): Iterable<Repair> {
  const { left, right, operator } = node;
  const { start, end } = spot.operator(node);
  const isComparison = node.type === "BinaryExpression" && spot.sortOf() === "boolean";
  const beforeOperator = spot.text({ start: 0, end: start }).trimEnd().length;
  yield* atCost(isComparison ? 4 : 2, spot.replace("", { start: beforeOperator, end: node.end }));
  yield* atCost(isComparison ? 5 : 2.25, spot.replace("", { start: node.start, end }));
  if (ORDER_MATTERS.test(operator) || (operator === "+" && spot.sortOf() !== "number"))
    yield* atCost(
      2.25,
      spot.swap(left, right, (part) => spot.operand(part)),
    );
  const isLoose = ADDS.test(operator) || operator === "||";
  if (isLoose && (right.type === "BinaryExpression" || right.type === "LogicalExpression"))
    yield* known("precedence", { cost: 2.75 }, [insertAt(node.start, "("), insertAt(right.left.end, ")")]);
  if (left.type === node.type && "operator" in left && !isComparison)
    yield* known("precedence", { cost: 2.75 }, [
      insertAt((left as Operation).right.start, "("),
      insertAt(node.end, ")"),
    ]);
}
