import type { AnyNode, Pattern } from "acorn";
import { nameOf } from "../../../source/scope.ts";
import { holds, isFunction } from "../../../source/tree.ts";
import { asserts, bare, bodyOf, declaredBy, readBy, statementOf, textOf, type Piece } from "./code.ts";

const MAX_PIECES = 400;

/** An expression, and the code that it stands in. */
type Written = [source: string, node: AnyNode | null | undefined];

/** Writes out the loops and helper calls that assert, so that each expectation gets a step of its own. */
export function unfolded(pieces: readonly Piece[]): Piece[] {
  const all = [...pieces];
  for (let index = 0, rounds = 0; index < all.length && rounds < MAX_PIECES; index++) {
    const [piece, earlier, later] = [all[index] as Piece, all.slice(0, index), all.slice(index + 1)];
    const parts = expansionOf(piece, earlier);
    if (!parts || all.length + parts.length > MAX_PIECES) continue;
    // Their variables were local, and must not hide the test's own.
    const [hidden, read] = [earlier.flatMap(declaredBy), stillRead([...later, piece])];
    if (parts.flatMap(declaredBy).some((name) => hidden.includes(name) && read.has(name))) continue;
    all.splice(index--, 1, ...parts);
    rounds++;
  }
  return all;
}

/** The names that the pieces read before they declare them. */
function stillRead(pieces: readonly Piece[]): Set<string> {
  const declared = new Set<string>();
  return new Set(
    pieces.flatMap((piece) => {
      const read = readBy(piece.code).filter((name) => !declared.has(name));
      for (const name of declaredBy(piece)) declared.add(name);
      return read;
    }),
  );
}

function expansionOf(piece: Piece, earlier: readonly Piece[]): Piece[] | undefined {
  const { code, line } = piece;
  const statement = statementOf(piece);
  const run = (
    source: string,
    body: AnyNode,
    patterns: readonly Pattern[],
    rounds: Written[][] | undefined,
  ): Piece[] | undefined => {
    const jumps = holds(
      body,
      ({ type }) => /^(Return|Break|Continue)Statement$/.test(type),
      (node) => !isFunction(node),
    );
    if (jumps || !rounds || !(asserts(body) || callsAsserting(body, earlier))) return undefined;
    const parts = rounds.flatMap((values) => [
      ...patterns.flatMap((pattern, at) => bind(source, pattern, values[at] ?? ["", undefined])),
      ...bodyOf(source, body, () => line).map((part) => part.code),
    ]);
    return parts.map((part) => ({ code: part, line }));
  };
  if (statement?.type === "ForOfStatement" && statement.left.type === "VariableDeclaration") {
    const patterns = statement.left.declarations.map(({ id }) => id);
    return run(
      code,
      statement.body,
      patterns,
      itemsIn([code, statement.right], earlier)?.map((item) => [item]),
    );
  }
  const expression = statement?.type === "ExpressionStatement" ? statement.expression : undefined;
  const call = expression?.type === "AwaitExpression" ? expression.argument : expression;
  if (call?.type !== "CallExpression" || call.arguments.some(({ type }) => type === "SpreadElement")) return undefined;
  const [callback] = call.arguments;
  if (call.callee.type === "MemberExpression") {
    if (nameOf(call.callee) !== "forEach" || !callback || !isFunction(callback) || callback.params.length > 2)
      return undefined;
    const counter = (at: number): Written => [String(at), statementOf({ code: String(at), line })];
    const rounds = itemsIn([code, call.callee.object], earlier)?.map((item, at) => [item, counter(at)]);
    return run(code, callback.body, callback.params, rounds);
  }
  const [source, helper] = resolved([code, call.callee], earlier);
  if (!helper || !isFunction(helper) || helper.params.some(({ type }) => type === "RestElement")) return undefined;
  return run(source, helper.body, helper.params, [call.arguments.map((given): Written => [code, given])]);
}

function callsAsserting(body: AnyNode, earlier: readonly Piece[]): boolean {
  return holds(body, (node) => {
    const [, helper] =
      node.type === "CallExpression" && node.callee.type === "Identifier" ? resolved(["", node.callee], earlier) : [];
    return !!helper && asserts(helper);
  });
}

/** What a name was declared as, if nothing has used it since. */
function resolved([source, given]: Written, earlier: readonly Piece[]): Written {
  const node = given && bare(given);
  if (node?.type !== "Identifier") return [source, node];
  const index = earlier.findLastIndex((piece) => declaredBy(piece).includes(node.name));
  const piece = earlier[index];
  const statement = piece && statementOf(piece);
  const declarator =
    statement?.type === "VariableDeclaration"
      ? statement.declarations.find(({ id }) => nameOf(id) === node.name)
      : undefined;
  const value = statement?.type === "FunctionDeclaration" ? statement : declarator?.init && bare(declarator.init);
  const isTouched = earlier.slice(index + 1).some(({ code }) => readBy(code).includes(node.name));
  return piece && value && (isFunction(value) || !isTouched) ? [piece.code, value] : [source, undefined];
}

function itemsIn(list: Written, earlier: readonly Piece[]): Written[] | undefined {
  const [source, node] = resolved(list, earlier);
  if (node?.type !== "ArrayExpression" || node.elements.some((item) => item?.type === "SpreadElement"))
    return undefined;
  return node.elements.map((item) => [source, item]);
}

/** Declarations that give a pattern its values: one for each name, where the value is written out. */
function bind(source: string, pattern: Pattern, [from, given]: Written): string[] {
  const node = given && bare(given);
  if (pattern.type === "AssignmentPattern" && !node) return bind(source, pattern.left, [source, pattern.right]);
  const value = node ? textOf(from, node) : "undefined";
  if (pattern.type === "Identifier") return pattern.name === value ? [] : [`const ${pattern.name} = ${value}`];
  const isSpelledOut =
    node &&
    !holds(node, ({ type }) => type === "SpreadElement") &&
    !holds(pattern, ({ type }) => type === "RestElement");
  if (isSpelledOut && pattern.type === "ArrayPattern" && node.type === "ArrayExpression")
    return pattern.elements.flatMap((part, at) => (part ? bind(source, part, [from, node.elements[at]]) : []));
  if (isSpelledOut && pattern.type === "ObjectPattern" && node.type === "ObjectExpression")
    return pattern.properties.flatMap((part) => {
      const match = node.properties.find(
        (each) => "key" in each && "key" in part && nameOf(each.key) === nameOf(part.key),
      );
      return part.type === "Property"
        ? bind(source, part.value, [from, match && "value" in match ? match.value : undefined])
        : [];
    });
  return [`const [${textOf(source, pattern)}] = [${value}]`];
}
