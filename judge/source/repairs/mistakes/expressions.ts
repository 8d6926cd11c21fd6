import type { AnyNode, BinaryExpression, SequenceExpression } from "acorn";
import { insertAt } from "../../edits.ts";
import { nameOf } from "../../scope.ts";
import { known, type Repair } from "../repair.ts";
import { methodOf, type Spot } from "../spot.ts";

const ORDERS = /^[<>]=?$/;
const ROUNDINGS = ["floor", "ceil", "round", "trunc"];
const EQUALS = /^[!=]==?$/;

/** Operators that do something else than they do in mathematics or in Python. */
export function* expressionMistakes(spot: Spot): Iterable<Repair> {
  const { node } = spot;
  if (node.type === "BinaryExpression") yield* inArithmetic(spot, node);
  if (node.type === "BinaryExpression") yield* inComparison(spot, node);
  if (node.type === "SequenceExpression") yield* inSequence(spot, node);
  if (methodOf(node)?.name === "toFixed") yield* known("fixedIsText", {}, spot.wrap("Number(", ")"));
  const rounding = methodOf(node);
  if (rounding && ROUNDINGS.includes(rounding.name) && nameOf(rounding.on) === "Math")
    yield* known("rounding", { cost: 1.5 }, ...ROUNDINGS.map((other) => spot.replace(other, rounding.property)));
  if (node.type === "Literal" && typeof node.value === "string" && /\$\{[^{}]+\}/.test(node.value))
    yield* known("plainQuotes", {}, spot.replace(`\`${spot.text().slice(1, -1)}\``));
  if (
    node.type === "SwitchStatement" &&
    spot.sortOf(node.discriminant) === "string" &&
    node.cases.some(({ test }) => test && spot.sortOf(test) === "number")
  )
    yield* known("textNumber", { quoted: spot.text(node.discriminant) }, spot.wrap("Number(", ")", node.discriminant));
  if (node.type === "LogicalExpression" && node.left.type !== "Literal" && node.right.type === "Literal") {
    const first = [...spot.code.inside(node)].find(
      (part) => part.type === "BinaryExpression" && EQUALS.test(part.operator),
    );
    if (first?.type === "BinaryExpression" && first.start >= node.start && typeof node.right.value !== "boolean") {
      const repair = insertAt(node.right.start, `${spot.operand(first.left)} ${first.operator} `);
      yield* known("bareConstant", { quoted: spot.text(node.right), isSure: spot.isCondition }, repair);
    }
  }
  if (node.type !== "AssignmentExpression") return;
  const { left, right, operator } = node;
  const sign = spot.operator(node);
  if (operator === "=" && spot.isCondition) {
    const isSure = right.type === "Literal";
    yield* known("assignsInCondition", { isSure }, spot.replace("===", sign), spot.replace("==", sign));
  }
  if (operator === "=" && right.type === "UnaryExpression" && /^[+-]$/.test(right.operator))
    yield* known(
      "signAfterEquals",
      { quoted: `=${right.operator}` },
      spot.replace(`${right.operator}= `, { start: sign.start, end: right.start + 1 }),
    );
  if (operator !== "+=") return;
  // By the last round of a loop, the array has become text.
  if (spot.sortOf(left) === "array" || spot.sortOf(right) === "array")
    yield* known("arrayPlus", {}, spot.replace(`${spot.text(left)} = ${spot.text(left)}.concat(${spot.text(right)})`));
  if (spot.sortOf(right) !== "number" && right.type !== "Literal")
    yield* known("textNumber", { quoted: spot.text(right), cost: 1 }, spot.wrap("Number(", ")", right));
}

function* inArithmetic(spot: Spot, node: BinaryExpression): Iterable<Repair> {
  const { left, right, operator } = node;
  const sorts = [spot.sortOf(left), spot.sortOf(right)];
  const onLeft = (name: string): Repair["edits"] => [
    spot.replace(`${spot.operand(left)}.${name}(${spot.text(right)})`),
  ];
  if (operator === "^")
    yield* known(
      "caret",
      {},
      spot.replace(`(${spot.operand(left)} ** ${spot.operand(right)})`),
      ...tightPower(spot, node),
    );
  if (operator === "/" && !isRounded(spot)) yield* known("fraction", { cost: 1.25 }, spot.wrap("Math.floor(", ")"));
  if (operator === "%") {
    const repair = spot.wrap("((", ` + ${spot.operand(right)}) % ${spot.operand(right)})`);
    yield* known("negativeRemainder", { cost: 2.25 }, repair);
  }
  if (operator === "+" && !sorts.includes("number") && (sorts.includes("array") || !sorts.includes("string")))
    yield* known("arrayPlus", { isSure: sorts.every((sort) => sort === "array") }, [
      spot.replace(`[...${spot.text(left)}, ...${spot.text(right)}]`),
    ]);
  if (operator === "*" && left.type === "ArrayExpression" && left.elements[0])
    yield* known(
      "repeats",
      { isSure: true },
      spot.replace(`Array(${spot.text(right)}).fill(${spot.text(left.elements[0])})`),
    );
  if (operator === "*" && sorts[0] === "string") yield* known("repeats", {}, onLeft("repeat"));
  if (operator !== "+" && !ORDERS.test(operator) && !/^[!=]==$/.test(operator)) return;
  const texts = [left, right].filter((side, index) => sorts[index] === "string" && side.type !== "Literal");
  const converted = texts.map((side) => spot.wrap("Number(", ")", side));
  if (texts[0]) yield* known("textNumber", { quoted: spot.text(texts[0]), cost: 1 }, converted.flat());
}

function isRounded({ code, node }: Spot): boolean {
  return [...code.around(node)].some((outer) => [...ROUNDINGS, "toFixed"].includes(methodOf(outer)?.name ?? ""));
}

/** `^` binds more loosely than `+`, so `a ^ 2 + b ^ 2` is only mended in its text. */
function tightPower(spot: Spot, node: BinaryExpression): Repair["edits"][] {
  const carets = spot.code.inside(node).filter((part) => part.type === "BinaryExpression" && part.operator === "^");
  return [carets.map((caret) => spot.replace("**", spot.operator(caret as BinaryExpression)))];
}

function* inComparison(spot: Spot, node: BinaryExpression): Iterable<Repair> {
  const { left, right, operator } = node;
  if (!ORDERS.test(operator) && !EQUALS.test(operator)) return;
  const isBare = (side: AnyNode): boolean => side.start === node.start;
  if (
    left.type === "BinaryExpression" &&
    isBare(left) &&
    [ORDERS, EQUALS].some((kind) => kind.test(operator) && kind.test(left.operator))
  ) {
    const repair = insertAt(left.end, ` && ${spot.text(left.right)}`);
    yield* known("chained", { isSure: ORDERS.test(operator) }, repair);
  }
  if (operator === "<=" && /^(length|size)$/.test(nameOf(right) ?? "") && spot.parent?.type.endsWith("Statement"))
    yield* known("pastEnd", {}, spot.replace("<", spot.operator(node)));
  if (!EQUALS.test(operator)) return;
  const not = operator.startsWith("!") ? "!" : "";
  if (nameOf(right) === "NaN")
    yield* known("equalsNaN", { isSure: true }, spot.replace(`${not}Number.isNaN(${spot.text(left)})`));
  if (/^(null|undefined)$/.test(spot.text(right)) && spot.sortOf(left) === "string")
    yield* known("emptyIsNotNull", {}, spot.replace('""', right));
  if (/^(null|undefined)$/.test(spot.text(right)) && operator.length === 3)
    yield* known("nullOrUndefined", { cost: 1 }, spot.replace(operator.slice(0, 2), spot.operator(node)));
  if (right.type === "Literal" && typeof right.value === "number" && spot.sortOf(left) === "string")
    yield* known(
      "textNumber",
      { quoted: spot.text(left), isSure: operator.length === 3 },
      spot.wrap("Number(", ")", left),
    );
  if (left.type === "UnaryExpression" && left.operator === "!" && isBare(left))
    yield* known("precedence", {}, [insertAt(left.start + 1, "("), insertAt(node.end, ")")]);
}

function* inSequence(spot: Spot, node: SequenceExpression): Iterable<Repair> {
  const { parent } = spot;
  const [first, second, third] = node.expressions;
  if (parent?.type === "MemberExpression" && parent.property === node)
    return yield* known(
      "comma",
      { isSure: true },
      spot.replace(node.expressions.map((part) => spot.text(part)).join("][")),
    );
  if (parent?.type === "ExpressionStatement" && first && second?.type === "AssignmentExpression" && third) {
    const sign = spot.operator(second);
    const repair = [insertAt(node.start, "["), spot.replace("] = [", sign), insertAt(node.end, "]")];
    return yield* known("comma", { isSure: first.type !== "AssignmentExpression" }, repair);
  }
  const isIdle = first !== undefined && /^(Identifier|Literal|(Member|Binary)Expression)$/.test(first.type);
  if (parent?.type !== "ExpressionStatement" && isIdle) yield* known("comma", { isSure: true }, spot.wrap("[", "]"));
}
