import type { AnyNode } from "acorn";
import { applyEdits } from "../../../source/edits.ts";
import { nameOf } from "../../../source/scope.ts";
import { holds, isFunction, walk } from "../../../source/tree.ts";
import { assertionIn } from "./assertion.ts";
import { bare, declaredBy, readBy, replacing, statementOf, textOf, treeOf, usesIn, type Piece } from "./code.ts";

const SHORT = 40;

interface Use {
  index: number;
  node: AnyNode;
  /** Innermost first. */
  around: AnyNode[];
}

/**
 * Writes constants in where they are used, if that changes nothing. It keeps `const expected = …` out of the steps,
 * which a submission can see, and drops what nothing uses.
 */
export function inlined(pieces: readonly Piece[], offered: readonly string[]): Piece[] {
  let all = withFirstValues(pieces.flatMap(oneDeclarationEach));
  for (let size = Infinity; all.length < size;) {
    size = all.length;
    for (let index = 0; index < all.length; index++) {
      const without = withoutDeclaration(all, index, offered);
      if (without) [all, index] = [without, index - 1];
    }
  }
  return all;
}

/** `let bag`, and `bag = new Bag()` from a hook, become one step. */
function withFirstValues(pieces: readonly Piece[]): Piece[] {
  const all = [...pieces];
  for (const piece of pieces) {
    const statement = statementOf(piece);
    const [name] =
      statement?.type === "VariableDeclaration" && !statement.declarations[0]?.init ? declaredBy(piece) : [];
    const first = all.find(({ code }) => readBy(code).includes(name ?? ""));
    const use = first && statementOf(first);
    const assignment = use?.type === "ExpressionStatement" ? use.expression : undefined;
    if (!first || assignment?.type !== "AssignmentExpression" || assignment.operator !== "=") continue;
    if (
      assignment.left.type !== "Identifier" ||
      assignment.left.name !== name ||
      usesIn(first.code).filter(({ node }) => node.name === name).length > 1
    )
      continue;
    all[all.indexOf(first)] = { ...first, code: `let ${first.code}` };
    all.splice(all.indexOf(piece), 1);
  }
  return all;
}

function oneDeclarationEach(piece: Piece): Piece[] {
  const statement = statementOf(piece);
  if (statement?.type !== "VariableDeclaration" || statement.declarations.length === 1) return [piece];
  return statement.declarations.map((each) => ({ ...piece, code: `${statement.kind} ${textOf(piece.code, each)}` }));
}

function withoutDeclaration(all: readonly Piece[], at: number, offered: readonly string[]): Piece[] | undefined {
  const piece = all[at] as Piece;
  const statement = statementOf(piece);
  const declarator = statement?.type === "VariableDeclaration" ? statement.declarations[0] : undefined;
  const name = nameOf(statement?.type === "FunctionDeclaration" ? statement.id : declarator?.id);
  const value = declarator ? declarator.init && bare(declarator.init) : statement;
  if (name === undefined || !value) return undefined;
  const uses = usesOf(name, all, at);
  const variables = all.flatMap(declaredBy);
  const reads = readBy(piece.code);
  const isClosed = !reads.some((read) => variables.includes(read));
  const isData = isClosed && !reads.some((read) => offered.includes(read)) && !varies(value);
  const put = (places: [Use, AnyNode, AnyNode][]): Piece[] =>
    all.flatMap((each, index) => {
      const edits = places
        .filter(([use]) => use.index === index)
        .map(([{ around }, node, part]) => replacing(node, around[around.indexOf(node) + 1], textOf(piece.code, part)));
      return index === at ? [] : { ...each, code: applyEdits(each.code, edits) };
    });
  if (uses.length === 0) return isData || isFunction(value) || isLiteral(value) ? put([]) : undefined;
  if (!declarator || uses.some((use) => use.index < at || isAssigned(use))) return undefined;

  const assertionAt = ({ index }: Use): ReturnType<typeof assertionIn> => {
    const own = statementOf(all[index] as Piece);
    return own?.type === "ExpressionStatement" ? assertionIn(own.expression) : undefined;
  };
  const isExpected = (use: Use): boolean => {
    const assertion = assertionAt(use);
    // The same object on both sides may be the point.
    if (
      !assertion ||
      (assertion.matcher === "toBe" && /^(Array|Object|New)Expression$/.test(value.type) && uses.length > 1)
    )
      return false;
    return assertion.given.some((given) => given === use.node || use.around.includes(given));
  };
  const [first] = uses as [Use];
  const whole = uses.map((use): [Use, AnyNode, AnyNode] => [use, use.node, value]);
  if (
    isClosed &&
    !varies(value) &&
    uses.every(isExpected) &&
    (isData || value.type === "NewExpression" || uses.length === 1)
  )
    return put(uses.map((use) => partFor(use, value)));
  const subject = assertionAt(first)?.subject;
  if (uses.length === 1 && first.index === at + 1 && subject === first.node) return put(whole);
  if (!isData || isFunction(value)) return undefined;
  const parts = uses.map((use) => partFor(use, value));
  const isRepeated = ({ around }: Use): boolean =>
    around.some(
      (node) =>
        /^(For|While|DoWhile)/.test(node.type) ||
        (isFunction(node) && !around.some((outer) => outer === assertionAt(first)?.subject)),
    );
  const mayCopy = ([use, , part]: [Use, AnyNode, AnyNode]): boolean => {
    const others = parts.filter(
      ([other, , rival]) => other !== use && rival.start < part.end && part.start < rival.end,
    );
    if (isPrimitive(part)) return others.length === 0 || part.end - part.start <= SHORT || uses.some(isExpected);
    return others.length === 0 && !isRepeated(use);
  };
  return parts.every(mayCopy) ? put(parts) : undefined;
}

/** Up to the next declaration of the name. A function above it may use it too. */
function usesOf(name: string, all: readonly Piece[], at: number): Use[] {
  const declares = (piece: Piece): boolean => declaredBy(piece).includes(name);
  const next = all.findIndex((piece, index) => index > at && declares(piece));
  const from = all.slice(0, at).some(declares) ? at : 0;
  return all.slice(0, next < 0 ? undefined : next).flatMap(({ code }, index) => {
    const own = index >= from && index !== at ? usesIn(code).filter(({ node }) => node.name === name) : [];
    const parents = new Map<AnyNode, AnyNode | undefined>();
    if (own.length > 0) walk(treeOf(code), (node, parent) => void parents.set(node, parent));
    return own.map(({ node }) => {
      const around: AnyNode[] = [];
      for (let outer = parents.get(node); outer; outer = parents.get(outer)) around.push(outer);
      return { index, node, around };
    });
  });
}

/** For `row.input`, that field of the row: the node to replace, and what to put there. */
function partFor(use: Use, value: AnyNode): [Use, AnyNode, AnyNode] {
  let [node, part] = [use.node, value];
  for (const outer of use.around) {
    if (
      outer.type !== "MemberExpression" ||
      outer.object !== node ||
      holds(part, ({ type }) => type === "SpreadElement")
    )
      break;
    const key = outer.computed && outer.property.type === "Literal" ? String(outer.property.value) : nameOf(outer);
    const field =
      part.type === "ObjectExpression"
        ? part.properties.find((each) => "key" in each && !each.computed && nameOf(each.key) === key)
        : undefined;
    const inner =
      part.type === "ArrayExpression"
        ? part.elements[Number(key)]
        : field?.type === "Property" && !field.method && field.kind === "init"
          ? field.value
          : undefined;
    if (!inner) break;
    [node, part] = [outer, bare(inner)];
  }
  return [use, node, part];
}

function isAssigned({ node, around }: Use): boolean {
  return around.some((outer) => {
    const target =
      outer.type === "AssignmentExpression"
        ? outer.left
        : outer.type === "UpdateExpression"
          ? outer.argument
          : undefined;
    return target !== undefined && target.start <= node.start && node.end <= target.end;
  });
}

function isPrimitive(node: AnyNode): boolean {
  if (node.type === "CallExpression") return /^(join|repeat|trim)$/.test(nameOf(node.callee) ?? "");
  return node.type === "Literal"
    ? !node.regex
    : /^(TemplateLiteral|(Unary|Binary)Expression)$/.test(node.type) || nameOf(node) === "undefined";
}

const isLiteral = (node: AnyNode): boolean =>
  !holds(node, ({ type }) => /^(Call|New|Await|Assignment|Update)Expression$/.test(type));

function varies(value: AnyNode): boolean {
  return holds(value, (node) => {
    if (node.type === "NewExpression") return nameOf(node.callee) === "Date" && node.arguments.length === 0;
    return (
      node.type === "AwaitExpression" ||
      (node.type === "MemberExpression" && /^(random\w*|now|fn|spyOn)$/.test(nameOf(node) ?? ""))
    );
  });
}
