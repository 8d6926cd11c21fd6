import { NotationError } from "../notation.ts";
import type { Expression, ExpressionOf } from "../python/syntax/ast.ts";
import { parseExpression, parseStatements } from "../python/syntax/parse.ts";
import { cast, sourceOf, typeNamed, type Literal } from "./literals.ts";

/** Marks a name of the submission, as in `$submission.f(1)`, until the context's variables are known. */
export const SUBMISSION = "$submission";

export interface Names {
  /** The variables that Python notation has assigned in this context, as written. */
  assigned: Set<string>;
  isNamespace(name: string): boolean;
}

const RESERVED = new Set(
  `arguments await case catch const debugger default delete do enum eval export extends false function instanceof let
  new null super switch this throw true typeof undefined var void`.split(/\s+/),
);
const SUBSET = "A suite's Python has only literals, names, attributes, calls and assignments.";

const pascalCase = (name: string): string =>
  name.replace(/(?:^_*|_+)(.?)/gu, (_, letter: string) => letter.toUpperCase()) || name;
export const camelCase = (name: string): string => pascalCase(name).replace(/^./u, (letter) => letter.toLowerCase());
const isCapitalised = (name: string): boolean => /^\p{Lu}/u.test(name);
const isConstant = (name: string): boolean => name === name.toUpperCase() && name !== name.toLowerCase();
const variable = (name: string): string => (RESERVED.has(camelCase(name)) ? `${camelCase(name)}_` : camelCase(name));
const code = (javascript: string): Literal => ({ type: "code", javascript });

export function readPythonValue(source: string): Literal {
  return translate(parseExpression(source), { assigned: new Set(), isNamespace: () => false });
}

/** One statement of TESTed's Python as JavaScript. A variable's first assignment declares it with `let`. */
export function translatePython(source: string, names: Names): { javascript: string; hasValue: boolean } {
  const [statement, other] = parseStatements(source);
  if (statement?.kind === "expression" && !other) {
    const javascript = sourceOf(translate(statement.value, names));
    return { javascript: javascript.startsWith("{") ? `(${javascript})` : javascript, hasValue: true };
  }
  const [target, second] = statement?.kind === "assign" && !other ? statement.targets : [];
  if (statement?.kind !== "assign" || second || (target?.kind !== "name" && target?.kind !== "attribute"))
    throw new NotationError("this is not one expression, or one assignment to a name", { remedy: SUBSET });
  const value = sourceOf(translate(statement.value, names));
  if (target.kind === "attribute")
    return { javascript: `${sourceOf(translate(target, names))} = ${value}`, hasValue: false };
  const keyword = names.assigned.has(target.name) ? "" : "let ";
  names.assigned.add(target.name);
  return { javascript: `${keyword}${variable(target.name)} = ${value}`, hasValue: false };
}

function translate(node: Expression, names: Names): Literal {
  const inner = (part: Expression): Literal => translate(part, names);
  switch (node.kind) {
    case "none":
      return { type: "nothing" };
    case "bool":
      return { type: "boolean", value: node.value };
    case "int":
      return { type: "integer", value: node.value };
    case "float":
      return { type: "real", value: node.value };
    case "string":
      return { type: "text", value: node.value };
    case "list":
    case "tuple":
    case "set":
      return { type: node.kind === "set" ? "set" : "sequence", items: node.items.map(inner) };
    case "dict": {
      const keys = node.entries.map(({ key }) => (key ? inner(key) : refuse("`**`")));
      return { type: "map", keys, items: node.entries.map(({ value }) => inner(value)) };
    }
    case "unary":
      if (node.operator === "-" && node.operand.kind === "int") return { type: "integer", value: -node.operand.value };
      if (node.operator === "-" && node.operand.kind === "float") return { type: "real", value: -node.operand.value };
      return refuse(`the operator ${node.operator}`);
    case "name":
      return translateName(node.name, names);
    case "attribute":
      if (isNamespace(node.owner, names)) return code(ofSubmission(node.name));
      return code(`${owner(node.owner, names)}.${camelCase(node.name)}`);
    case "call":
      return translateCall(node, names);
    default:
      return refuse("operator" in node ? `the operator ${node.operator}` : (CONSTRUCTS[node.kind] ?? `a ${node.kind}`));
  }
}

const CONSTRUCTS: Partial<Record<Expression["kind"], string>> = {
  index: "indexing",
  fstring: "an f-string",
  starred: "`*`",
  compare: "a comparison",
};

function refuse(what: string): never {
  throw new NotationError(`a suite cannot use ${what}`, { remedy: `${SUBSET} Give other code under "javascript".` });
}

function translateName(name: string, { assigned }: Names): Literal {
  if (name === "Null") return { type: "nothing" };
  if (name === "Undefined") return { type: "undefined" };
  const isGlobal = !assigned.has(name) && (isConstant(name) || isCapitalised(name));
  return code(isGlobal ? ofSubmission(name) : variable(name));
}

function ofSubmission(name: string): string {
  return marked(isConstant(name) ? name : isCapitalised(name) ? pascalCase(name) : camelCase(name));
}

function marked(name: string): string {
  if (RESERVED.has(name))
    throw new NotationError(`a submission cannot declare "${name}": JavaScript reserves that word`);
  return `${SUBMISSION}.${name}`;
}

function isNamespace(node: Expression, names: Names): boolean {
  return node.kind === "name" && names.isNamespace(camelCase(node.name));
}

function owner(node: Expression, names: Names): string {
  const source = sourceOf(translate(node, names));
  return /^[-\d{]/.test(source) ? `(${source})` : source;
}

function translateCall({ callee, positional, keywords }: ExpressionOf<"call">, names: Names): Literal {
  // JavaScript has no keyword arguments, so TESTed passes them in the order in which they are written.
  const values = [...positional, ...keywords.map(({ value }) => value)].map((value) => translate(value, names));
  const type = callee.kind === "name" && values.length <= 1 ? typeNamed(callee.name) : undefined;
  const relabelled = type && cast(type, values[0]);
  if (relabelled) return relabelled;
  const list = `(${values.map(sourceOf).join(", ")})`;
  if (callee.kind !== "name" && callee.kind !== "attribute") refuse("a call of anything but a name");
  if (callee.kind === "attribute" && !isNamespace(callee.owner, names))
    return code(sourceOf(translate(callee, names)) + list);
  const { name } = callee;
  return code(isCapitalised(name) ? `new ${marked(pascalCase(name))}${list}` : marked(camelCase(name)) + list);
}
