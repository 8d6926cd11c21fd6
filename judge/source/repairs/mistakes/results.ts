import type { AnyNode, CallExpression, ReturnStatement } from "acorn";
import { insertAt } from "../../edits.ts";
import { nameOf } from "../../scope.ts";
import { isFunction } from "../../tree.ts";
import type { Routine } from "../../outline.ts";
import { known, type Repair } from "../repair.ts";
import { methodOf, type Spot } from "../spot.ts";

const MAX_RETURNED = 6;
const AWAITABLE = /^(all\w*|race|any|then|catch|json|text|readFile|writeFile|resolve)$/;

/** A result that never reaches the caller: it is not returned, not awaited or not thrown. */
export function* resultMistakes(spot: Spot): Iterable<Repair> {
  const { node, parent, code } = spot;
  const routine = code.routineOf(node);
  if (node.type === "ReturnStatement") yield* inReturn(spot, node, routine);
  if (node.type === "CallExpression") yield* inTimer(spot, node);
  if (methodOf(node)?.name === "map" && parent?.type === "AwaitExpression")
    yield* known("awaitsArray", { mark: parent }, spot.wrap("Promise.all(", ")"));
  if (node.type === "CallExpression" && parent?.type !== "AwaitExpression") yield* notAwaited(spot, node, routine);
  if (node.type === "NewExpression" && nameOf(node.callee)?.endsWith("Error") && parent?.type === "ExpressionStatement")
    yield* known("notThrown", { isSure: true }, insertAt(node.start, "throw "));
  if (!routine || !(node.type.endsWith("Statement") || node.type === "VariableDeclaration")) return;
  const isLast = spot.siblings.at(-1) === node;
  if (node.type === "ExpressionStatement") {
    const { expression } = node;
    const method = methodOf(expression);
    const printed = method?.name === "log" && nameOf(method.on) === "console" && method.args[0];
    const recurs = expression.type === "CallExpression" && !method && nameOf(expression.callee) === nameOf(routine.id);
    const returnsLater = code
      .inside(routine)
      .some((part) => returnsValue(part) && part.start > node.start && code.routineOf(part) === routine);
    if (printed && (!returnsLater || endsRoutine(spot, node)))
      yield* known("printsInstead", {}, spot.replace(`return ${spot.text(printed)};`));
    else if (!printed && (endsRoutine(spot, node) || recurs) && !/^(Assignment|Update)/.test(expression.type))
      yield* known("forgotReturn", { cost: 0.25 }, insertAt(node.start, "return "));
  }
  if (!isLast || parent !== routine.body || node.type === "ReturnStatement" || node.type === "ThrowStatement") return;
  // Its result is meant to come later, so to give one at once would miss the point.
  if (code.inside(routine).some((part) => isTimed(spot, part))) return;
  const variables = [...code.declaredBy(routine.body).toReversed(), ...code.declaredBy(routine)].slice(0, MAX_RETURNED);
  const fields = code
    .inside(routine)
    .flatMap((part) => (part.type === "AssignmentExpression" ? [spot.text(part.left)] : []));
  const own = isMethod(spot, routine) ? ["this", ...fields.slice(0, 2)] : [];
  const returning = (text: string): Repair["edits"] => spot.follow(`return ${text};`);
  yield* known("endsWithoutReturn", { cost: 0.5, mark: node }, ...[...own, ...variables].map(returning));
  yield* known("endsWithoutReturn", { cost: 1.25, mark: node }, ...["true", "false", "-1", "0", "null"].map(returning));
}

function returnsValue(node: AnyNode): node is ReturnStatement & { argument: AnyNode } {
  return node.type === "ReturnStatement" && Boolean(node.argument);
}

/** A `return` of a plain value, in a function that a timer calls. */
function isTimed({ code }: Spot, node: AnyNode): boolean {
  const call =
    returnsValue(node) && node.argument.type !== "CallExpression" ? code.parentOf(code.routineOf(node)) : undefined;
  return call?.type === "CallExpression" && /^set(Timeout|Interval)$/.test(nameOf(call.callee) ?? "");
}

/** Whether nothing more of its function runs after this statement. */
function endsRoutine(spot: Spot, node: AnyNode): boolean {
  const outer = spot.code.parentOf(node);
  if (!outer || isFunction(outer)) return true;
  const isLast = outer.type === "BlockStatement" ? outer.body.at(-1) === node : /^(If|Try|Catch)/.test(outer.type);
  return isLast && endsRoutine(spot, outer);
}

function isMethod({ code }: Spot, routine: Routine | undefined): boolean {
  return code.parentOf(routine)?.type === "MethodDefinition";
}

function* inReturn(spot: Spot, node: ReturnStatement, routine: Routine | undefined): Iterable<Repair> {
  const { argument } = node;
  const keyword = { start: node.start, end: node.start + "return".length };
  const next = spot.siblings[spot.siblings.indexOf(node) + 1];
  if (!argument && next && /^(Expression|Block)Statement$/.test(next.type))
    yield* known(
      "returnAlone",
      { isSure: true },
      spot.replace(`return ${spot.text(next)}`, { start: node.start, end: next.end }),
    );
  if (spot.loop) {
    const afterLoop = [spot.remove(), ...spot.follow(spot.text(), spot.loop)];
    const isFirstRound = endsEveryRound(spot, node);
    if (isFirstRound) yield* known("returnInLoop", {}, spot.remove(), afterLoop);
  }
  if (!argument) return;
  if (isMethod(spot, routine)) yield* known("notThis", {}, spot.replace("this", argument));
  if (/^(New|Call)Expression$/.test(argument.type) && nameOf((argument as CallExpression).callee)?.endsWith("Error"))
    yield* known("notThrown", {}, spot.replace("throw", keyword));
  else if (spot.clues.failed === "printing")
    yield* known("returnsInstead", { cost: 1 }, spot.replace(`console.log(${spot.text(argument)});`));
}

/** It stands in the loop itself, or under an `else` of it. */
function endsEveryRound(spot: Spot, node: AnyNode): boolean {
  const { code, loop } = spot;
  const outer = code.parentOf(node);
  if (!outer || outer === loop) return true;
  return outer.type === "IfStatement"
    ? outer.alternate === node
    : outer.type === "BlockStatement" && endsEveryRound(spot, outer);
}

function* inTimer(spot: Spot, { callee, arguments: [first] }: CallExpression): Iterable<Repair> {
  if (!first || !/^set(Timeout|Interval)$/.test(nameOf(callee) ?? "")) return;
  if (first.type === "CallExpression")
    yield* known("calledAtOnce", { quoted: spot.text(first.callee) }, insertAt(first.start, "() => "));
}

function* notAwaited(spot: Spot, node: CallExpression, routine: Routine | undefined): Iterable<Repair> {
  const { code } = spot;
  const method = methodOf(node);
  const [callback] = node.arguments;
  if (method?.name === "map" && callback && isFunction(callback) && callback.async)
    return yield* known("forgotAwait", {}, spot.wrap("(await Promise.all(", "))"));
  if (method ? !AWAITABLE.test(method.name) && !code.ownProperties.has(method.name) : spot.sortOf()) return;
  const isAsynchronous = code.properties.has("then") || code.nodes.some((part) => "async" in part && part.async);
  const isParameter = routine && code.declaredBy(routine).includes(nameOf(node.callee) ?? "");
  if (!isAsynchronous && !isParameter) return;
  const awaited =
    spot.parent?.type === "MemberExpression" ? spot.wrap("(await ", ")") : [insertAt(node.start, "await ")];
  const head = isMethod(spot, routine) ? (code.parentOf(routine) as AnyNode & { key: AnyNode }).key : routine;
  const alsoAsync = routine?.async === false && head ? [insertAt(head.start, "async ")] : [];
  yield* known("forgotAwait", { mark: node, cost: alsoAsync.length }, [...awaited, ...alsoAsync]);
}
