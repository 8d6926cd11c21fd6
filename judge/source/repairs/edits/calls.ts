import type { AnyNode, CallExpression, NewExpression } from "acorn";
import type { Sort } from "../../../model/footprint.ts";
import { atCost, type Repair } from "../repair.ts";
import { methodOf, type Spot } from "../spot.ts";

const FAMILIES = [
  "min max",
  "floor ceil round trunc",
  "some every",
  "map filter flatMap",
  "find findLast findIndex filter some",
  "startsWith endsWith includes",
  "toLowerCase toUpperCase",
  "indexOf lastIndexOf",
  "push unshift",
  "pop shift",
  "padStart padEnd",
  "trim trimStart trimEnd",
  "keys values entries",
  "slice substring substr",
  "reduce reduceRight",
  "log error",
  "parseInt parseFloat Number",
  "Error RangeError TypeError",
].map((names) => names.split(" "));

/** What is forgotten on a value of each sort, with `$` for the value. */
const FORGOTTEN: Partial<Record<Sort, string[]>> = {
  number: ["Math.abs($)", "Math.floor($)", "Math.round($)", "Math.ceil($)", "String($)"],
  string: ["$.toLowerCase()", "$.toUpperCase()", "$.trim()", "$.slice(1)", '[...$].reverse().join("")'],
  array: [
    "$.toSorted((a, b) => a - b)",
    "$.toSorted()",
    "$.toReversed()",
    "[...new Set($)]",
    "$.slice(1)",
    "$.slice(0, -1)",
    '$.join("")',
  ],
  set: ["[...$]"],
};

/** Another function, a call more or less, or its arguments in another order. */
export function* callEdits(spot: Spot): Iterable<Repair> {
  const { node, parent } = spot;
  if (node.type === "CallExpression" || node.type === "NewExpression") yield* otherCalls(spot, node);
  if (node.type === "ArrayExpression")
    yield* otherLists(
      spot,
      node.elements.flatMap((item) => item ?? []),
    );
  if (!spot.isValue || node.type === "Literal" || parent?.type === "ExpressionStatement") return;
  const sort = spot.sortOf();
  const isResult = parent?.type === "ReturnStatement" || parent?.type === "VariableDeclarator";
  const isComputed = node.type === "BinaryExpression" || node.type === "CallExpression";
  const cost = 4.5 - (isResult ? 0.75 : 0) - (isComputed ? 0.5 : 0) - (sort === "number" ? 0 : 0.5);
  const forms = sort ? (FORGOTTEN[sort] ?? []) : isResult ? Object.values(FORGOTTEN).flat() : [];
  const twin = twinOf(spot);
  for (const form of forms) {
    const [before = "", after = ""] = form.split("$");
    const on = (part: AnyNode): Repair["edits"] => (before ? spot.wrap(before, after, part) : spot.append(after, part));
    yield* atCost(cost + (sort ? 0 : 1), on(node), ...(twin ? [[...on(node), ...on(twin)]] : []));
  }
  if (sort === "string" && node.type === "Identifier")
    yield* atCost(4.5, ...spot.namesOf("number").map((name) => spot.append(`.slice(${name})`)));
}

/** Its counterpart on the right of a comparison whose sides have one shape. */
function twinOf({ code, node }: Spot): AnyNode | undefined {
  const comparison = code.enclosing(node, (outer) => outer.type === "BinaryExpression");
  if (!comparison || !/^([<>]=?|[!=]==?)$/.test(comparison.operator)) return undefined;
  const [left, right] = [code.inside(comparison.left), code.inside(comparison.right)];
  const isAlike = left.length === right.length && left.every(({ type }, index) => type === right[index]?.type);
  return isAlike ? right[left.indexOf(node)] : undefined;
}

function* otherCalls(spot: Spot, node: CallExpression | NewExpression): Iterable<Repair> {
  const method = methodOf(node);
  const callee = method?.property ?? node.callee;
  const name = spot.text(callee);
  const relatives = FAMILIES.filter((family) => family.includes(name)).flat();
  yield* atCost(2, ...relatives.map((other) => spot.replace(other, callee)));
  if (spot.sortOf(callee) === "function") {
    const declared = spot.code.nodes.flatMap((part) => (part.type === "FunctionDeclaration" && part.id?.name) || []);
    const others = [...new Set([...spot.namesOf("function"), ...declared])].slice(0, 10);
    yield* atCost(3, ...others.map((other) => spot.replace(other, callee)));
  }
  if (method && !/^[A-Z]|^console$/.test(spot.text(method.on))) {
    const start = spot.code.text.lastIndexOf(".", method.property.start);
    yield* atCost(2.25, spot.replace("", { start, end: node.end }));
  }
  const [first] = node.arguments;
  if (first && first.type !== "SpreadElement" && !("params" in first) && spot.parent?.type !== "ExpressionStatement")
    yield* atCost(method && !/^[A-Z]/.test(spot.text(method.on)) ? 4 : 2.25, spot.replace(spot.operand(first)));
  yield* otherLists(spot, node.arguments);
  // An argument that was not passed on.
  if (spot.sortOf(callee) !== "function" || !first) return;
  const last = node.arguments.at(-1) as AnyNode;
  const parameters = spot.code.routineOf(node)?.params.map((part) => spot.text("left" in part ? part.left : part));
  yield* atCost(3, ...(parameters ?? []).map((parameter) => spot.wrap("", `, ${parameter}`, last)));
}

function* otherLists(spot: Spot, items: readonly AnyNode[]): Iterable<Repair> {
  for (const [index, item] of items.slice(0, 6).entries()) {
    const next = items[index + 1];
    const range = next
      ? { start: item.start, end: next.start }
      : { start: items[index - 1]?.end ?? item.start, end: item.end };
    yield* atCost(3.5, spot.replace("", range));
    if (next) yield* atCost(2.25, spot.swap(item, next));
  }
}
