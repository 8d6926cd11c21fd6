import type { AnyNode, MemberExpression } from "acorn";
import { insertAt, type Edit } from "../../edits.ts";
import { nameOf } from "../../scope.ts";
import { isFunction, stringOf } from "../../tree.ts";
import { known, type Repair } from "../repair.ts";
import { methodOf, type MethodCall, type Spot } from "../spot.ts";

const GIVES_NEW =
  /^(to(Lower|Upper)Case|trim\w*|replace(All)?|concat|slice|substring|map|filter|flat|pad\w+|to(Sorted|Reversed))$/;

/** Arrays, strings, Sets and Maps that are taken for what they are not. */
export function* collectionMistakes(spot: Spot): Iterable<Repair> {
  const { node } = spot;
  const method = methodOf(node);
  if (method) yield* inMethods(spot, method);
  if (method) yield* inChanges(spot, method);
  if (node.type === "MemberExpression") yield* inMembers(spot, node);
  const sort = spot.sortOf();
  if (spot.isCondition && node.type === "Identifier" && (sort === "array" || sort === "set" || sort === "map"))
    yield* known("emptyIsTrue", { quoted: node.name }, spot.append(sort === "array" ? ".length" : ".size"));
  if (
    node.type === "Identifier" &&
    sort === "array" &&
    spot.isValue &&
    /Declarator|Assignment/.test(spot.parent?.type ?? "")
  )
    yield* known("alias", { quoted: node.name, cost: 1 }, spot.wrap("[...", "]"), spot.wrap("structuredClone(", ")"));
  if (node.type === "NewExpression" && nameOf(node.callee) === "Set" && node.arguments[0]) {
    const [items] = node.arguments;
    const repair = spot.wrap("new Map([...", "].map((item) => [JSON.stringify(item), item])).values()", items);
    if (spot.itemSortOf(items) === "array") yield* known("identity", {}, repair);
  }
  if (node.type !== "BinaryExpression") return;
  const [left, right] = [node.left, node.right].map((side) => spot.sortOf(side));
  if (node.operator === "in" && right !== "object") {
    const asked = (name: string): Edit => spot.replace(`${spot.operand(node.right)}.${name}(${spot.text(node.left)})`);
    yield* known("inOperator", {}, asked(right === "set" || right === "map" ? "has" : "includes"));
  }
  if (
    ((left ?? right) ? /^[!=]==?$/ : /^[!=]==$/).test(node.operator) &&
    [left, right].some((side) => mayBeContainer(side)) &&
    ![left, right].some(isPrimitive)
  ) {
    const isSure = [node.left, node.right].some(({ type }) => /^(Array|Object)Expression$/.test(type));
    const repair = [node.left, node.right].flatMap((side) => spot.wrap("JSON.stringify(", ")", side));
    yield* known("identity", { isSure, cost: (left ?? right) ? 0 : 3 }, repair);
  }
}

const isPrimitive = (sort: string | undefined): boolean => /^(number|string|boolean|nothing)$/.test(sort ?? "");
const mayBeContainer = (sort: string | undefined): boolean =>
  sort === undefined || sort === "array" || sort === "object";

function* inMethods(spot: Spot, { name, on, property, args }: MethodCall): Iterable<Repair> {
  const { node } = spot;
  const [first] = args;
  const lastArgument = (text: string): Edit => insertAt(node.end - 1, text);
  const here = { mark: property };
  if (/^(sort|toSorted)$/.test(name) && !first) yield* known("textSort", here, lastArgument("(a, b) => a - b"));
  if (
    /^(sort|toSorted)$/.test(name) &&
    first?.type === "ArrowFunctionExpression" &&
    spot.sortOf(first.body) === "boolean"
  )
    yield* known("booleanSort", { isSure: true }, spot.wrap("", " ? 1 : -1", first.body));
  if (name === "fill" && first && !isPrimitive(spot.sortOf(first)) && first.type !== "Literal") {
    const each = first.type === "Identifier" ? spot.wrap("structuredClone(", ")", first) : spot.wrap("(", ")", first);
    yield* known("sharedFill", here, [spot.replace("fill().map", property), insertAt(first.start, "() => "), ...each]);
  }
  if (
    /^(includes|indexOf|has)$/.test(name) &&
    first &&
    mayBeContainer(spot.sortOf(first)) &&
    spot.sortOf(on) !== "string"
  ) {
    const same = `(item) => JSON.stringify(item) === JSON.stringify(${spot.text(first)})`;
    const repair = spot.replace(`[...${spot.text(on)}].${name === "indexOf" ? "findIndex" : "some"}(${same})`);
    yield* known("identity", { ...here, isSure: first.type === "ArrayExpression" }, repair);
  }
  if (name === "indexOf" && spot.isCondition) yield* known("indexAsTruth", here, spot.replace("includes", property));
  if (/^(min|max)$/.test(name) && first && args.length === 1 && first.type !== "SpreadElement")
    yield* known("wholeArray", { quoted: `Math.${name}` }, insertAt(first.start, "..."));
  if (name === "reduce" && args.length === 1)
    yield* known("reduceStart", here, ...["0", "1", '""', "[]"].map((start) => lastArgument(`, ${start}`)));
  if (name === "map" && first && nameOf(first) === "parseInt")
    yield* known("mapParseInt", {}, spot.replace("Number", first));
  if (name === "replace" && first && !("regex" in first))
    yield* known("replaceOnce", here, spot.replace("replaceAll", property));
  if (name === "split" && !first) yield* known("splitNothing", here, lastArgument('" "'), lastArgument('""'));
  if (name === "split" && stringOf(first) !== undefined && stringOf(first) !== "")
    yield* known("emptyPiece", { ...here, cost: 1.25 }, spot.append('.filter((piece) => piece.trim() !== "")'));
  if (name === "split") yield* known("textNumbers", { ...here, cost: 1.25 }, spot.append(".map(Number)"));
  if (
    /^(keys|values|entries)$/.test(name) &&
    spot.text(on) === "Object" &&
    first &&
    /^(map|set)$/.test(spot.sortOf(first) ?? "")
  )
    yield* known("mapAsObject", { isSure: true }, spot.replace(`[...${spot.operand(first)}.${name}()]`));
  if (name === "get" && spot.parent?.type === "BinaryExpression" && spot.parent.operator === "+")
    yield* known("noEntry", {}, spot.wrap("(", " ?? 0)"));
  if (name === "readFileSync" && args.length === 1) yield* known("bytes", here, lastArgument(', "utf8"'));
  const [one, two] = name === "forEach" && first && isFunction(first) && spot.sortOf(on) === "map" ? first.params : [];
  if (one && two) yield* known("valueFirst", {}, spot.swap(one, two));
  if (/^(length|size)$/.test(name) && !spot.code.ownProperties.has(name))
    yield* known(
      "notAMethod",
      { quoted: name, isSure: true },
      spot.replace("", { start: property.end, end: node.end }),
    );
  const other = { push: "add", add: "push", includes: "has", has: "includes" }[name];
  const sort = spot.sortOf(on);
  if (other && sort === (/^(add|has)$/.test(name) ? "array" : "set"))
    yield* known(
      "noSuchMember",
      { quoted: spot.text({ start: on.start, end: property.end }), isSure: true },
      spot.replace(other, property),
    );
}

/** Methods that change what they are called on, taken for those that give something new, and the other way round. */
function* inChanges(spot: Spot, { name, on, property, args }: MethodCall): Iterable<Repair> {
  const { node, parent } = spot;
  const here = { quoted: `${name}()`, mark: property };
  const isVariable = on.type === "Identifier" || on.type === "MemberExpression";
  if (GIVES_NEW.test(name) && parent?.type === "ExpressionStatement" && isVariable) {
    const kept = insertAt(node.start, `${spot.text(on)} = `);
    const inPlace = spot.replace(`Object.assign(${spot.text(on)}, ${spot.text()})`);
    yield* known("lostResult", here, kept, [kept, ...unlocked(spot, on)], ...(name === "map" ? [inPlace] : []));
  }
  if (/^(sort|reverse|splice)$/.test(name) && isVariable) {
    const copies = parent?.type === "ExpressionStatement" ? [] : [spot.wrap("[...", "]", on)];
    const anew = [insertAt(node.start, `${spot.text(on)} = `), ...spot.wrap("[...", "]", on)];
    const slice = name === "splice" ? [spot.replace("slice", property)] : [];
    yield* known("changesOriginal", { ...here, cost: 0.5 }, ...(copies.length > 0 ? copies : [anew]), ...slice);
  }
  if (/^(push|unshift)$/.test(name) && parent?.type !== "ExpressionStatement" && spot.isValue)
    yield* known(
      "givesLength",
      here,
      ...[grown(spot, name, on, args), `(${spot.text()}, ${spot.text(on)})`].map((text) => spot.replace(text)),
    );
  const { loop } = spot;
  if (name === "splice" && loop && parent?.type === "ExpressionStatement") {
    const counter =
      loop.type === "ForStatement" && loop.update?.type === "UpdateExpression"
        ? spot.text(loop.update.argument)
        : undefined;
    if (counter) yield* known("removesInLoop", here, spot.follow(`${counter}--;`, parent));
    if (loop.type === "ForOfStatement" && spot.text(loop.right) === spot.text(on))
      yield* known("removesInLoop", here, spot.wrap("[...", "]", loop.right));
  }
  const [callback] = args;
  if (name !== "forEach" || !callback || !isFunction(callback)) return;
  if (parent?.type !== "ExpressionStatement") return yield* known("givesNothing", here, spot.replace("map", property));
  const [item, index] = callback.params.map((parameter) => spot.text(parameter));
  const head = index ? `[${index}, ${item}] of ${spot.operand(on)}.entries()` : `${item ?? "_"} of ${spot.text(on)}`;
  const asLoop = [
    spot.replace(`for (let ${head}) `, { start: parent.start, end: callback.body.start }),
    spot.replace("", { start: callback.body.end, end: parent.end }),
  ];
  const own = spot.code.inside(callback).filter((part) => spot.code.routineOf(part) === callback);
  const mark = own.find(({ type }) => type === "ReturnStatement");
  if (callback.async) yield* known("asyncForEach", here, asLoop);
  else if (mark) yield* known("returnInForEach", { mark }, asLoop);
}

function grown(spot: Spot, name: string, on: AnyNode, args: readonly AnyNode[]): string {
  const [old, added] = [`...${spot.text(on)}`, args.map((each) => spot.text(each)).join(", ")];
  return name === "push" ? `[${old}, ${added}]` : `[${added}, ${old}]`;
}

/** Makes a `let` of the `const` that declares it. */
export function unlocked({ code }: Spot, variable: AnyNode): Edit[] {
  const scope = [...code.around(variable)].find((outer) => code.declaredBy(outer).includes(nameOf(variable) ?? ""));
  return (scope ? code.inside(scope) : []).flatMap((part) =>
    part.type === "VariableDeclaration" &&
    part.kind === "const" &&
    part.declarations.some(({ id }) => nameOf(id) === nameOf(variable))
      ? [{ start: part.start, end: part.start + "const".length, text: "let" }]
      : [],
  );
}

function* inMembers(spot: Spot, node: MemberExpression): Iterable<Repair> {
  const { object, property, computed } = node;
  const { parent } = spot;
  const sort = spot.sortOf(object);
  const isList = sort === "array" || sort === "string";
  if (!computed) {
    const name = nameOf(node);
    const isSure = name === "length" ? sort === "set" || sort === "map" : isList;
    if ((name === "length" && (isSure || sort === "object")) || (name === "size" && (isSure || !sort))) {
      const keys = spot.wrap("Object.keys(", ")", object);
      const repair = sort === "object" ? keys : spot.replace(name === "size" ? "length" : "size", property);
      yield* known("noSuchMember", { quoted: spot.text(), isSure, mark: property }, repair);
    }
    return;
  }
  const [owner, key] = [spot.operand(object), spot.text(property)];
  const assignment = parent?.type === "AssignmentExpression" && spot.isTarget ? parent : undefined;
  if (sort === "map") {
    const head = assignment && { start: node.start, end: spot.operator(assignment).end };
    const change = assignment?.operator === "=" ? "" : ` ${owner}.get(${key}) ${assignment?.operator.slice(0, -1)}`;
    const repair =
      assignment && head
        ? [spot.replace(`${owner}.set(${key},${change}`, head), insertAt(assignment.end, ")")]
        : parent?.type === "UpdateExpression"
          ? spot.replace(`${owner}.set(${key}, ${owner}.get(${key}) ${parent.operator[0]} 1)`, parent)
          : spot.replace(`${owner}.get(${key})`);
    yield* known("mapBrackets", { isSure: true }, repair);
  }
  if (sort === "object" && (parent?.type === "UpdateExpression" || assignment?.operator === "+=") && parent)
    yield* known(
      "noEntry",
      {},
      spot.replace(
        `${spot.text()} = (${spot.text()} ?? 0) + ${assignment ? spot.operand(assignment.right) : 1}`,
        parent,
      ),
    );
  if (sort === "object" && parent?.type === "BinaryExpression" && parent.operator === "+")
    yield* known("noEntry", {}, spot.wrap("(", " ?? 0)"));
  if (sort === "set") yield* known("setIndex", { isSure: true }, spot.wrap("[...", "]", object));
  if (sort === "string" && assignment) {
    const [before, after] = [`${owner}.slice(0, ${key})`, `${owner}.slice(${key} + 1)`];
    const repair = spot.replace(`${owner} = ${before} + (${spot.text(assignment.right)}) + ${after}`, assignment);
    yield* known("stringAssignment", { isSure: true }, repair);
  }
  if (spot.isTarget) return;
  if (property.type === "UnaryExpression" && property.operator === "-")
    yield* known(
      "negativeIndex",
      { isSure: isList && property.argument.type === "Literal" },
      spot.replace(`${owner}.at(${key})`),
    );
  if (key === `${owner}.length`) yield* known("pastEnd", { isSure: isList }, spot.wrap("", " - 1", property));
}
