import type { AnyNode, Program } from "acorn";
import { nameOf } from "../../source/scope.ts";
import { isFunction, stringOf } from "../../source/tree.ts";

export interface Token {
  kind: string;
  offset: number;
}

export interface Reading {
  /** For an exercise that asks for types. Annotations never count. */
  countsTypes: boolean;
  /** For an exercise that runs a program. Elsewhere, prints at the top level only try the code out. */
  countsPrints: boolean;
}

type Fields = Record<string, unknown>;

const BUILT_INS = [Array, BigInt, Date, Error, Map, Number, Object, Promise, RegExp, Set, String];
/** The names that a copy cannot change. */
const GLOBALS = new Set([
  ...BUILT_INS.map(({ name }) => name),
  ..."Math JSON console parseInt parseFloat isNaN undefined NaN Infinity".split(" "),
]);
const MEMBERS = new Set(
  [
    Math,
    JSON,
    Array,
    Number,
    Object,
    Promise,
    String,
    ...[Array, Map, Number, Promise, Set, String].map(({ prototype }) => prototype),
  ]
    .flatMap((owner) => Object.getOwnPropertyNames(owner))
    .filter((name) => name !== "name"),
);

const TYPE_FIELDS =
  /^(typeAnnotation|returnType|typeParameters|typeArguments|superTypeArguments|superTypeParameters|implements)$/;
const TYPE_DECLARATION = /^TS(TypeAlias|Interface)Declaration$/;
/** These leave no token, but what is in them does. */
const WRAPPER =
  /^(Program|BlockStatement|ClassBody|VariableDeclaration|(Expression|Empty)Statement|(Chain|Parenthesized)Expression|Export(Named|Default)Declaration|TS(As|Satisfies|NonNull|Instantiation)Expression|TSTypeAssertion|TSParameterProperty)$/;
const NO_CODE =
  /^(ImportDeclaration|Export(Specifier|AllDeclaration)|TemplateElement|TS(DeclareFunction|IndexSignature|Abstract\w+|ImportEqualsDeclaration))$/;
const SAME_OPERATOR: Record<string, string> = { "===": "==", "!==": "!=", ">": "<", ">=": "<=" };

/**
 * The syntax tree in reading order, without what is easily changed: names, texts, types, braces and exports. Each
 * named function and method is a run of its own, so that their order does not count. The first run is the rest.
 */
export function runsOf(program: Program, reading: Reading): Token[][] {
  const runs: Token[][] = [[]];
  const statements = program.body.filter((statement) => !isScaffolding(statement, reading));
  const pending = statements.map((node): [AnyNode, Token[], boolean] => [node, runs[0] as Token[], false]).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, outer, isInType] = next;
    const isType = TYPE_DECLARATION.test(node.type);
    if (isType ? !reading.countsTypes : !isInType && isErased(node)) continue;
    const routine = routineIn(node);
    const run = routine || isType ? [] : outer;
    if (run !== outer) runs.push(run);
    const { kind, parts } = describe(routine ?? node, isType || isInType);
    if (kind !== undefined) run.push({ kind, offset: node.start });
    for (const part of parts.reverse()) pending.push([part, run, isType || isInType]);
  }
  return runs.filter(({ length }) => length > 0);
}

function isScaffolding(statement: AnyNode, { countsPrints }: Reading): boolean {
  if (statement.type === "ExportDefaultDeclaration")
    return ["Identifier", "ObjectExpression"].includes(statement.declaration.type) && listsNames(statement.declaration);
  if (statement.type === "VariableDeclaration")
    return statement.declarations.every(
      ({ init }) => init?.type === "CallExpression" && nameOf(init.callee) === "require",
    );
  if (statement.type !== "ExpressionStatement") return false;
  const { expression } = statement;
  const isOn = (node: AnyNode, ...owners: string[]): boolean =>
    node.type === "MemberExpression" && owners.includes(nameOf(node.object) ?? "");
  if (expression.type === "AssignmentExpression")
    return isOn(expression.left, "module", "exports") && listsNames(expression.right);
  if (expression.type === "CallExpression") return !countsPrints && isOn(expression.callee, "console");
  return expression.type === "Literal";
}

function listsNames(node: AnyNode): boolean {
  if (node.type !== "ObjectExpression") return node.type === "Identifier";
  return node.properties.every((each) => each.type === "Property" && each.value.type === "Identifier");
}

/** A field without a value is there for its type. */
function isErased(node: AnyNode): boolean {
  if (node.type === "PropertyDefinition") return !node.value;
  if (node.type === "MethodDefinition") return !node.value.body;
  return NO_CODE.test(node.type);
}

/** The function that a node gives a name to, in whichever way. */
function routineIn(node: AnyNode): AnyNode | undefined {
  if (node.type === "FunctionDeclaration") return node;
  const isMember = node.type === "MethodDefinition" || node.type === "PropertyDefinition" || node.type === "Property";
  const value = node.type === "VariableDeclarator" ? node.init : isMember ? node.value : undefined;
  return value && isFunction(value) ? value : undefined;
}

function describe(node: AnyNode, isInType: boolean): { kind?: string; parts: AnyNode[] } {
  if (stringOf(node) !== undefined) return { kind: "text", parts: [] };
  switch (node.type) {
    case "Identifier":
      return { kind: GLOBALS.has(node.name) ? node.name : "name", parts: isInType ? partsOf(node, true) : [] };
    case "Literal":
      return { kind: `=${String(node.regex?.pattern ?? node.value)}`, parts: [] };
    case "MemberExpression": {
      if (node.computed) return { kind: "[]", parts: [node.object, node.property] };
      const name = node.object.type === "ThisExpression" ? "" : (nameOf(node) ?? "");
      return { kind: `.${MEMBERS.has(name) ? name : ""}`, parts: [node.object] };
    }
    case "Property":
    case "PropertyDefinition":
      return { kind: "field", parts: [...(node.computed ? [node.key] : []), ...(node.value ? [node.value] : [])] };
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunctionExpression": {
      const statements = node.body?.type === "BlockStatement" ? node.body.body : [node.body];
      const [only] = statements;
      const body = statements.length === 1 && only?.type === "ReturnStatement" ? [only.argument] : statements;
      return { kind: "function", parts: [...node.params, ...body].filter((part) => !!part) };
    }
    case "UpdateExpression":
      return { kind: node.operator, parts: [node.argument] };
    case "AssignmentExpression":
      if (/^[+-]=$/.test(node.operator) && node.right.type === "Literal" && node.right.value === 1)
        return { kind: node.operator.charAt(0).repeat(2), parts: [node.left] };
      return { kind: node.operator, parts: [node.left, node.right] };
    case "BinaryExpression":
    case "LogicalExpression": {
      const isMirrored = node.operator === ">" || node.operator === ">=";
      const parts = isMirrored ? [node.right, node.left] : [node.left, node.right];
      return { kind: SAME_OPERATOR[node.operator] ?? node.operator, parts };
    }
    case "UnaryExpression":
      return { kind: `${node.operator}x`, parts: [node.argument] };
    default:
      return { ...(!WRAPPER.test(node.type) && { kind: node.type }), parts: partsOf(node, isInType) };
  }
}

/** By position, as the parsers differ in the order of fields. */
function partsOf(node: AnyNode, isInType: boolean): AnyNode[] {
  const parts: AnyNode[] = [];
  for (const field in node) {
    const value = (node as unknown as Fields)[field];
    if (typeof value !== "object" || (!isInType && TYPE_FIELDS.test(field))) continue;
    for (const part of Array.isArray(value) ? value : [value])
      if ((part as Fields | null)?.["type"]) parts.push(part as AnyNode);
  }
  return parts.sort((a, b) => a.start - b.start);
}
