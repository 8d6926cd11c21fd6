import fs from "node:fs";
import type { CallExpression, Identifier, MemberExpression } from "acorn";
import { nearest } from "../../../base/nearest.ts";
import { insertAt } from "../../edits.ts";
import { nameOf } from "../../scope.ts";
import { known, type Repair } from "../repair.ts";
import type { Spot } from "../spot.ts";
import { unlocked } from "./collections.ts";

const GLOBALS =
  "console Math Number String Array Object Set Map JSON Error Infinity undefined true false null parseInt";
const OWNERS = [Array, String, Map, Set, Number, Object, Date, RegExp, Promise, Error, Function];
let standard: Set<string> | undefined;

/** The names of the language's own properties. */
function standardNames(): Set<string> {
  const holders = [...OWNERS, ...OWNERS.map(({ prototype }) => prototype), Math, JSON, console];
  return (standard ??= new Set([
    ...holders.flatMap((holder) => Object.getOwnPropertyNames(holder)),
    ..."readFileSync writeFileSync createInterface argv stdin stdout exit".split(" "),
  ]));
}

/** Names that are misspelled, or that lack their `this`, `new` or brackets. */
export function* nameMistakes(spot: Spot): Iterable<Repair> {
  const { node, code } = spot;
  if (node.type === "MemberExpression" && !node.computed) yield* inProperty(spot, node);
  if (node.type === "CallExpression") yield* inCall(spot, node);
  if (code.isVariable(node)) yield* inVariable(spot, node);
  if (node.type === "MethodDefinition" && nameOf(node.key) !== "constructor") {
    const name = nameOf(node.key) ?? "";
    const owner = code.parentOf(spot.parent);
    const isMeant = nearest(name, ["constructor"]) || (owner && "id" in owner && nameOf(owner.id) === name);
    if (isMeant) yield* known("noConstructor", { quoted: name }, spot.replace("constructor", node.key));
  }
  if (node.type === "FunctionExpression" && spot.parent?.type === "CallExpression") {
    const mark = code.inside(node).find(({ type }) => type === "ThisExpression");
    if (mark) yield* known("ownThis", { mark }, spot.wrap("", ".bind(this)"));
  }
}

function* inProperty(spot: Spot, node: MemberExpression): Iterable<Repair> {
  const { code, parent } = spot;
  const name = spot.text(node.property);
  const mark = node.property;
  const isMethod = code.nodes.some(
    (part) => part.type === "MethodDefinition" && part.kind === "method" && spot.text(part.key) === name,
  );
  const isStandardMethod = /^(to[A-Z]\w+|trim|pop|shift|sort|reverse|keys|values|entries|random|now)$/.test(name);
  if ((isMethod || isStandardMethod) && spot.isValue && parent?.type !== "CallExpression")
    yield* known("notCalled", { quoted: name, mark }, spot.append("()"));
  if (
    spot.variables.has(name) &&
    /^(string|number)$/.test(spot.variables.get(name)?.sort ?? "") &&
    node.object.type !== "ThisExpression"
  )
    yield* known(
      "dotForVariable",
      { quoted: name, mark, cost: 0.5 },
      spot.replace(`[${name}]`, { start: node.object.end, end: node.end }),
    );
  const count = code.properties.get(name) ?? 0;
  const isInUse = spot.clues.names.has(name) || (count > 1 && code.ownProperties.has(name));
  if (standardNames().has(name) || isInUse || name.length < 3 || name.startsWith("#")) return;
  const own = [...code.properties].filter(([other, uses]) => other !== name && uses >= count).map(([other]) => other);
  const isSure =
    !code.ownProperties.has(name) && /^(array|string|set|map|number)$/.test(spot.sortOf(node.object) ?? "");
  for (const near of new Set([nearest(name, [...own, ...spot.clues.names]), nearest(name, standardNames())]))
    if (near && !areBothOfFs(name, near))
      yield* known("misspelled", { quoted: name, isSure, mark }, spot.replace(near, mark));
}

/** Its functions have names much alike, and calling the wrong one is no slip of spelling. */
function areBothOfFs(name: string, other: string): boolean {
  return Object.hasOwn(fs, name) && Object.hasOwn(fs, other);
}

function* inCall(spot: Spot, node: CallExpression): Iterable<Repair> {
  const name = node.callee.type === "Identifier" ? node.callee.name : "";
  if (spot.code.classes.includes(name) || /^(Set|Map|Promise|Date)$/.test(name))
    yield* known("forgotNew", { quoted: name, isSure: name !== "Date" }, insertAt(node.start, "new "));
}

function* inVariable(spot: Spot, node: Identifier): Iterable<Repair> {
  const { code, parent } = spot;
  const { name } = node;
  const quoted = name;
  const isUnknown = code.isUnknown(node) && !(parent?.type === "UnaryExpression" && parent.operator === "typeof");
  const isInClass = [...code.around(node)].some(({ type }) => type === "ClassBody");
  if (isInClass && code.properties.has(name) && (isUnknown || spot.isTarget))
    yield* known("forgotThis", { quoted, isSure: isUnknown }, insertAt(node.start, "this."));
  else if (isInClass && isUnknown) yield* known("forgotThis", { quoted, cost: 0.5 }, insertAt(node.start, "this."));
  const declaration = code.parentOf(parent);
  if (
    isInClass &&
    code.properties.has(name) &&
    parent?.type === "VariableDeclarator" &&
    parent.id === node &&
    declaration
  )
    yield* known("forgotThis", { quoted }, spot.replace("this.", { start: declaration.start, end: node.start }));
  if (isUnknown) {
    const near = nearest(name, [...code.namesAt(node), ...GLOBALS.split(" ")]);
    if (near) yield* known("misspelled", { quoted, cost: 0.25 }, spot.replace(near));
  }
  if (spot.isTarget && unlocked(spot, node).length > 0)
    yield* known("assignsConstant", { quoted, isSure: true, mark: node }, unlocked(spot, node));
  if (spot.isValue && spot.sortOf() === "function" && parent?.type !== "CallExpression")
    yield* known("notCalled", { quoted }, spot.append("()"));
}
