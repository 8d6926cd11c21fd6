import type { AnyNode, CallExpression } from "acorn";
import type { Edit } from "../../edits.ts";
import { parseModule } from "../../module.ts";
import { freeNames, nameOf } from "../../scope.ts";
import { known, type Repair } from "../repair.ts";
import { methodOf, type Spot } from "../spot.ts";

const NAMES = new Map(
  Object.entries({
    True: "true",
    False: "false",
    None: "null",
    self: "this",
    print: "console.log",
    str: "String",
    int: "parseInt",
    float: "Number",
    list: "Array.from",
    set: "new Set",
    dict: "new Map",
    len: "((items) => items.length ?? items.size)",
    sum: "((items) => [...items].reduce((a, b) => a + b, 0))",
    sorted: "((items) => [...items].sort((a, b) => (a < b ? -1 : Number(a > b))))",
    range: "((a, b) => Array.from({ length: b === undefined ? a : b - a }, (_, i) => (b === undefined ? i : a + i)))",
    math: "Math",
    ValueError: "Error",
    Exception: "Error",
    ...Object.fromEntries(["abs", "min", "max", "round", "pow"].map((name) => [name, `Math.${name}`])),
  }),
);
const METHODS = new Map(
  Object.entries({
    append: "push",
    upper: "toUpperCase",
    lower: "toLowerCase",
    strip: "trim",
    lstrip: "trimStart",
    rstrip: "trimEnd",
    startswith: "startsWith",
    endswith: "endsWith",
    index: "indexOf",
    items: "entries",
    copy: "slice",
    discard: "delete",
    __init__: "constructor",
    __str__: "toString",
    __repr__: "toString",
  }),
);
const WITHOUT_TWIN = /^(extend|insert|remove|count|isdigit|isalpha|isupper|islower|splitlines|format)$/;

/** What means something in Python, and nothing or something else here. */
export function* pythonHabits(spot: Spot): Iterable<Repair> {
  const { node, code } = spot;
  if (node.type === "CallExpression") yield* inCall(spot, node);
  if (code.isUnknown(node) && NAMES.has(node.name) && spot.parent?.type !== "UnaryExpression")
    yield* known("python", { quoted: node.name, isSure: true }, spot.replace(NAMES.get(node.name) ?? ""));
  if (node.type === "MethodDefinition") {
    const name = nameOf(node.key) ?? "";
    const twin = name.startsWith("__") ? METHODS.get(name) : undefined;
    if (twin) yield* known("python", { quoted: name, isSure: name === "__init__" }, [spot.replace(twin, node.key)]);
    const [first, second] = node.value.params;
    if (first && nameOf(first) === "self") {
      const uses = code.inside(node.value.body).filter((part) => code.isVariable(part) && part.name === "self");
      const dropped = spot.replace("", { start: first.start, end: second?.start ?? first.end });
      yield* known("python", { quoted: "self", isSure: true }, [
        dropped,
        ...uses.map((use) => spot.replace("this", use)),
      ]);
    }
  }
  yield* floorDivision(spot);
}

function* inCall(spot: Spot, node: CallExpression): Iterable<Repair> {
  const [first] = node.arguments;
  if (spot.code.isUnknown(node.callee) && node.callee.name === "len" && first)
    yield* known("python", { quoted: "len", isSure: true }, spot.replace(`${spot.operand(first)}.length`));
  for (const argument of node.arguments) {
    if (argument.type !== "AssignmentExpression" || argument.left.type !== "Identifier") continue;
    const { start, right } = argument;
    yield* known("keywordArgument", { cost: 0.5 }, spot.replace("", { start, end: right.start }));
  }
  const method = methodOf(node);
  if (!method || spot.code.ownProperties.has(method.name)) return;
  const { name, on, property } = method;
  const details = { quoted: name, mark: property, isSure: /^(array|string|set|map)$/.test(spot.sortOf(on) ?? "") };
  const twin = METHODS.get(name);
  if (twin) yield* known("python", details, spot.replace(twin, property));
  if (WITHOUT_TWIN.test(name)) yield* known("python", details);
  if (name === "join" && first && on.type === "Literal")
    yield* known(
      "python",
      { ...details, quoted: `${spot.text(on)}.join(…)` },
      spot.swap(on, first, (part) => spot.operand(part)),
    );
}

/** `a // 2` ends in a comment. */
function* floorDivision(spot: Spot): Iterable<Repair> {
  const { node, code } = spot;
  const value = lastValueOf(node);
  const comment = value && code.comments.find(({ start }) => start >= node.end);
  if (!value || comment?.type !== "Line" || spot.text({ start: node.end, end: comment.start }).includes("\n")) return;
  const { tree, problem } = parseModule("divisor.js", comment.value);
  const [only] = tree.body;
  if (problem || only?.type !== "ExpressionStatement" || tree.body.length > 1) return;
  const names = code.namesAt(node);
  if (!freeNames(tree).every((use) => names.includes(use.node.name))) return;
  const divisor = comment.value.slice(only.expression.start, only.expression.end);
  const repair: Edit[] = [...spot.wrap("Math.floor((", `) / ${divisor})`, value), spot.replace("", comment)];
  const last = value.type === "BinaryExpression" ? [spot.wrap("Math.floor(", ` / ${divisor})`, value.right)] : [];
  yield* known("floorDivision", {}, repair, ...last);
}

function lastValueOf(statement: AnyNode): AnyNode | null | undefined {
  if (statement.type === "VariableDeclaration") return statement.declarations.at(-1)?.init;
  if (statement.type === "ReturnStatement") return statement.argument;
  const expression = statement.type === "ExpressionStatement" ? statement.expression : undefined;
  return expression?.type === "AssignmentExpression" ? expression.right : undefined;
}
