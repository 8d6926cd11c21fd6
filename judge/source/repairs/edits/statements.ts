import type { AnyNode, IfStatement } from "acorn";
import { insertAt } from "../../edits.ts";
import { holds } from "../../tree.ts";
import { isLoop, statementsIn } from "../../outline.ts";
import { atCost, type Repair } from "../repair.ts";
import type { Spot } from "../spot.ts";

const REMOVABLE = /^(Expression|If|Break|Continue|Return|Throw|For\w*|While)Statement$/;
const MAX_NAMES = 6;

/** A statement less, in another place, or one more. */
export function* statementEdits(spot: Spot): Iterable<Repair> {
  const { node, siblings } = spot;
  if (REMOVABLE.test(node.type)) yield* atCost(isLoop(node) ? 4 : 2.25, spot.remove());
  if (node.type === "BreakStatement") yield* atCost(2, spot.replace("continue;"));
  if (node.type === "ContinueStatement") yield* atCost(2, spot.replace("break;"));
  if (node.type === "WhileStatement")
    yield* atCost(3.5, spot.replace("if", { start: node.start, end: node.start + 5 }));
  if (node.type === "IfStatement") yield* otherBranches(spot, node);
  if (node.type === "ExpressionStatement" && spot.loop) yield* additions(spot);
  const next = siblings[siblings.indexOf(node) + 1];
  if (next && node.type === "ExpressionStatement" && next.type === node.type)
    yield* atCost(3.5, [spot.remove(), spot.remove(next)]);
  if (siblings.length > 0 && /Statement$|^VariableDeclaration$/.test(node.type) && !holds(node, isLoop))
    yield* moves(spot, next, siblings[siblings.indexOf(node) - 1]);
}

function* otherBranches(spot: Spot, node: IfStatement): Iterable<Repair> {
  const { consequent, alternate, test } = node;
  yield* atCost(3.25, spot.replace("true", test));
  if (!alternate) {
    if (statementsIn(spot.parent))
      yield* atCost(3.5, spot.replace("while", { start: node.start, end: node.start + 2 }));
    const previous = spot.siblings[spot.siblings.indexOf(node) - 1];
    if (previous?.type === "IfStatement")
      yield* atCost(3, spot.replace(" else ", { start: previous.end, end: node.start }));
    return;
  }
  const between = { start: consequent.end, end: alternate.start };
  yield* atCost(3, { ...spot.replace("\n", between) });
  if (alternate.type !== "IfStatement") return;
  // Which of two cases is asked first.
  if (!holds(node, isLoop))
    yield* atCost(3.5, [...spot.swap(test, alternate.test), ...spot.swap(consequent, alternate.consequent)]);
}

function* moves(spot: Spot, next: AnyNode | undefined, previous: AnyNode | undefined): Iterable<Repair> {
  const { node, parent, code } = spot;
  const text = `${spot.text().replace(/;$/, "")};`;
  const to = (cost: number, position: number): Repair[] =>
    atCost(cost, [spot.remove(), insertAt(position, ` ${text} `)]);
  const blockOf = (outer: AnyNode | undefined): AnyNode | undefined => {
    const body = isLoop(outer) ? outer.body : outer?.type === "IfStatement" ? outer.consequent : undefined;
    return body?.type === "BlockStatement" ? body : undefined;
  };
  if (next && next.type !== "ReturnStatement") yield* atCost(3.5, [spot.remove(), ...spot.follow(text, next)]);
  const [before, after] = [blockOf(previous), blockOf(next)];
  if (before) yield* to(3.75, before.end - 1);
  if (after) yield* to(3.5, after.start + 1);
  const outer = code.parentOf(parent);
  if (!outer || !blockOf(outer) || !statementsIn(code.parentOf(outer))) return;
  if (!next) yield* atCost(3.25, [spot.remove(), ...spot.follow(text, outer)]);
  if (!previous || node.type === "VariableDeclaration") yield* to(3.5, outer.start);
}

/** What a loop may have forgotten: to stop, to count, to start again, or to skip some. */
function* additions(spot: Spot): Iterable<Repair> {
  const { node, siblings, code } = spot;
  if (siblings.length > 0 && siblings.at(-1) !== node) return;
  const numbers = spot.namesOf("number").slice(0, MAX_NAMES);
  const routine = code.routineOf(node);
  const resets = (routine ? code.inside(routine) : code.nodes).flatMap((part) =>
    part.type === "VariableDeclarator" && part.init && /Literal|Array/.test(part.init.type)
      ? [`${spot.text(part)};`]
      : [],
  );
  const counts = numbers.flatMap((name) => [`${name}++;`, `${name}--;`]);
  yield* atCost(3.75, spot.follow("break;"));
  yield* atCost(4.5, ...[...resets.slice(0, MAX_NAMES), ...counts].map((text) => spot.follow(text)));
}
