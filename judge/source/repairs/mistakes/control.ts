import type { AnyNode, ForStatement, VariableDeclaration } from "acorn";
import { insertAt } from "../../edits.ts";
import { declaredNames, nameOf } from "../../scope.ts";
import { holds, isFunction } from "../../tree.ts";
import { isLoop, type Loop } from "../../outline.ts";
import { known, type Repair } from "../repair.ts";
import type { Spot } from "../spot.ts";

const MAX_ROUTINES = 4;

/** Loops and branches that run otherwise than they read, and variables that live too long or too short. */
export function* controlMistakes(spot: Spot): Iterable<Repair> {
  const { node, parent, code } = spot;
  if (isLoop(node)) yield* inLoop(spot, node);
  if (node.type === "VariableDeclaration") yield* inDeclaration(spot, node);
  const body = node.type === "IfStatement" ? node.consequent : isLoop(node) ? node.body : undefined;
  const next = spot.siblings[spot.siblings.indexOf(node) + 1];
  if (body?.type === "EmptyStatement" && body.end === node.end && next) {
    // Over all of the next statement, because the counter before it would become the body.
    const joined = spot.replace(` ${spot.text(next)}`, { start: body.start, end: next.end });
    yield* known("emptyBody", { isSure: node.type === "IfStatement", mark: body }, joined);
  }
  if (
    parent?.type === "SwitchCase" &&
    spot.siblings.at(-1) === node &&
    !/^(Break|Return|Throw|Continue)/.test(node.type)
  )
    yield* known("fallsThrough", { mark: node }, spot.follow("break;"));
  const outerLoop = node.type === "BreakStatement" && !node.label && spot.loop && spot.at(spot.loop).loop;
  if (outerLoop)
    yield* known("innerBreak", { cost: 0.5, mark: node }, [
      insertAt(outerLoop.start, "outer: "),
      spot.replace("break outer;"),
    ]);
  const isAtTop = spot.siblings.length > 0 && !code.isOwn(parent ?? node);
  if (
    isAtTop &&
    spot.clues.failed === "call" &&
    node.type === "ExpressionStatement" &&
    node.expression.type === "CallExpression"
  )
    yield* known("demoLeavesState", { cost: 1 }, spot.remove());
  if (
    isAtTop &&
    spot.clues.failed === "printing" &&
    node.type === "FunctionDeclaration" &&
    node.id &&
    node.params.length === 0
  ) {
    const { name } = node.id;
    const isUsed = code.nodes.some((part) => part !== node.id && code.isVariable(part) && part.name === name);
    if (!isUsed)
      yield* known("neverCalled", { quoted: name, mark: node }, spot.follow(`${name}();`, spot.siblings.at(-1)));
  }
}

function* inLoop(spot: Spot, node: Loop): Iterable<Repair> {
  if (node.type === "ForStatement") yield* inCounting(spot, node);
  if (node.type === "WhileStatement" && node.body.type === "BlockStatement") {
    const counters = spot.code
      .inside(node.test)
      .filter((part) => spot.code.isVariable(part) && spot.sortOf(part) === "number");
    const end = node.body.end - 1;
    for (const name of counters.map((counter) => spot.text(counter))) {
      if (holds(node, (part) => spot.at(part).isTarget && nameOf(part) === name)) continue;
      yield* known(
        "neverChanges",
        { quoted: name, mark: node },
        insertAt(end, `; ${name}++; `),
        insertAt(end, `; ${name}--; `),
      );
    }
  }
  if (node.type !== "ForInStatement" && node.type !== "ForOfStatement") return;
  const { left, right } = node;
  const sort = spot.sortOf(right);
  const keyword = (text: string): Repair["edits"] => [spot.replace(` ${text} `, { start: left.end, end: right.start })];
  if (node.type === "ForInStatement" && sort !== "object") {
    const indexes = [...keyword("of"), ...spot.wrap("Array.from(", ").keys()", right)];
    const keys = [...keyword("of"), ...spot.append(".keys()", right)];
    yield* known("forIn", { isSure: sort === "set" || sort === "map" }, keyword("of"), sort === "map" ? keys : indexes);
  }
  if (node.type === "ForOfStatement" && sort === "object") {
    const parts = ["entries", "values"].map((name) => spot.wrap(`Object.${name}(`, ")", right));
    yield* known("forOfObject", {}, keyword("in"), ...parts);
  }
  if (node.type === "ForOfStatement" && sort === "map")
    yield* known("forOfMap", {}, spot.append(".keys()", right), spot.append(".values()", right));
}

function* inCounting(spot: Spot, { init, test, update }: ForStatement): Iterable<Repair> {
  const [own] = declaredNames(init);
  if (own === undefined) return;
  const counted =
    update?.type === "UpdateExpression"
      ? update.argument
      : update?.type === "AssignmentExpression"
        ? update.left
        : undefined;
  const compared = test?.type === "BinaryExpression" ? test.left : undefined;
  const mentions = (part: AnyNode | null | undefined): boolean =>
    !!part && holds(part, (inner) => nameOf(inner) === own);
  for (const [variable, part] of [
    [counted, update],
    [compared, test],
  ]) {
    if (variable?.type === "Identifier" && !mentions(part))
      yield* known("otherCounter", { quoted: variable.name }, spot.replace(own, variable));
  }
}

function* inDeclaration(spot: Spot, node: VariableDeclaration): Iterable<Repair> {
  const { code, parent } = spot;
  const routine = code.routineOf(node);
  for (const { id, init } of node.declarations) {
    if (id.type !== "Identifier") continue;
    const quoted = id.name;
    if (!init && spot.siblings.length > 0)
      yield* known("noStart", { quoted }, ...["0", '""', "[]", "1"].map((start) => insertAt(id.end, ` = ${start}`)));
    if (!init || node.declarations.length > 1 || spot.siblings.length === 0) continue;
    const outer = code.parentOf(parent);
    if (outer && code.isOwn(outer) && code.namesAt(outer).includes(quoted))
      yield* known("shadows", { quoted }, spot.replace("", { start: node.start, end: id.start }));
    if (!/Literal|^(Array|Object|New)Expression$/.test(init.type)) continue;
    if (spot.loop)
      yield* known("startsAgain", { quoted, cost: 1 }, [spot.remove(), insertAt(spot.loop.start, `${spot.text()}; `)]);
    if (routine || code.isOwn(parent ?? node)) continue;
    const users = code.nodes.filter(
      (part) => isFunction(part) && !code.routineOf(part) && holds(part, (inner) => nameOf(inner) === quoted),
    );
    const own = ` ${spot.text().replace(/^export\s+|;$/g, "")};`;
    const moved = users.flatMap((user) =>
      isFunction(user) && user.body.type === "BlockStatement" ? [insertAt(user.body.start + 1, own)] : [],
    );
    yield* known("keptBetweenCalls", { quoted, mark: node, cost: 0.5 }, ...moved.slice(0, MAX_ROUTINES));
  }
}
