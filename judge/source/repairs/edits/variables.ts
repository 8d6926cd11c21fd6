import type { AnyNode, Identifier } from "acorn";
import { nameOf } from "../../scope.ts";
import { atCost, known, type Repair } from "../repair.ts";
import { methodOf, type Spot } from "../spot.ts";

const MAX_OTHERS = 8;
const RETURNED = ["-1", "0", "1", "true", "false", "null", '""', "[]"];

/** Another variable, a length or an item of one, or one more or less. */
export function* variableEdits(spot: Spot): Iterable<Repair> {
  const { node, parent, code } = spot;
  const as = (texts: string[]): Repair["edits"] => texts.slice(0, MAX_OTHERS).map((text) => spot.replace(text));
  const isUse = spot.isValue || spot.isTarget;
  if (isUse && code.isVariable(node)) yield* otherVariables(spot, node);
  if (node.type === "MemberExpression" && !node.computed && code.ownProperties.has(nameOf(node) ?? "")) {
    const others = [...code.ownProperties].filter((name) => name !== "constructor").slice(0, MAX_OTHERS);
    yield* atCost(3, ...others.map((name) => spot.replace(name, node.property)));
  }
  if (!spot.isValue || node.type === "Literal") return;

  const sort = spot.sortOf();
  const lists = spot.namesOf("array", "string");
  const isSimple = node.type === "Identifier" || node.type === "MemberExpression";
  if (sort && node.type !== "Identifier") yield* atCost(isSimple ? 3.25 : 4.5, ...as(spot.namesOf(sort)));
  if (sort === "number" && node.type === "Identifier") {
    yield* atCost(3.25, ...as(lists.map((name) => `${name}.length`)));
    yield* atCost(3.5, ...as(lists.map((name) => `${name}[${node.name}]`)));
    yield* atCost(4.5, ...as(["0", "1", "2", `-${node.name}`]));
  }
  if (node.type === "MemberExpression" && node.computed) yield* atCost(3.25, spot.replace(spot.text(node.property)));
  if (node.type === "Identifier" && (sort === "array" || sort === "string") && parent?.type !== "MemberExpression")
    yield* atCost(3.75, ...as([`${node.name}.length`, ...spot.namesOf("number").map((at) => `${node.name}[${at}]`)]));
  if (parent?.type === "ReturnStatement" && node.type === "Identifier") yield* atCost(3.75, ...as(RETURNED));
  if (sort === "number" || (sort === undefined && isSimple && parent?.type !== "MemberExpression")) {
    const isBare =
      parent?.type !== "UnaryExpression" && !(parent && "operator" in parent && /^[*/%-]+$/.test(parent.operator));
    const steps = [" + 1", " - 1"].map((step) => (isBare ? spot.wrap("", step) : spot.wrap("(", `${step})`)));
    yield* known("offByOne", { cost: (isBound(spot) ? 2.5 : 3.75) + (sort ? 0 : 1) }, ...steps);
  }
}

function* otherVariables(spot: Spot, node: Identifier): Iterable<Repair> {
  const sort = spot.sortOf();
  if (sort === "function" || (sort === undefined && !spot.code.namesAt(node).includes(node.name))) return;
  const alike = spot.namesOf(sort).filter((name) => name !== node.name);
  const others = spot.namesOf("number", "string", "array", "boolean", "nothing", "set", "map", "object");
  yield* atCost(2.5, ...alike.slice(0, MAX_OTHERS).map((name) => spot.replace(name)));
  yield* atCost(4.5, ...others.slice(0, MAX_OTHERS).map((name) => spot.replace(name)));

  const whole = [...spot.code.around(node)].findLast((outer, index, all) =>
    all.slice(0, index + 1).every(({ type }) => !/Statement$|Declaration$|Function/.test(type)),
  );
  const uses = (name: string): AnyNode[] =>
    spot.code.inside(whole ?? node).filter((part) => spot.code.isVariable(part) && part.name === name);
  const own = uses(node.name);
  if (own[0] !== node) return;
  for (const name of alike.slice(0, MAX_OTHERS)) {
    const renamed = own.map((use) => spot.replace(name, use));
    if (own.length > 1) yield* atCost(3, renamed);
    if (uses(name).length > 0) yield* atCost(3, [...renamed, ...uses(name).map((use) => spot.replace(node.name, use))]);
  }
}

/** Whether it is compared, or says where in a list. */
function isBound({ node, parent, ...spot }: Pick<Spot, "node" | "parent" | "code">): boolean {
  if (parent?.type === "MemberExpression") return parent.property === node;
  if (parent?.type === "BinaryExpression") return /^[<>]/.test(parent.operator) && parent.right === node;
  if (parent?.type === "VariableDeclarator")
    return spot.code.parentOf(spot.code.parentOf(parent))?.type === "ForStatement";
  return /^(at|slice|splice|substr(ing)?|charAt|repeat)$/.test(methodOf(parent)?.name ?? "");
}
