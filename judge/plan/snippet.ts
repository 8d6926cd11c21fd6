import { parse, type AnyNode, type Identifier, type Program } from "acorn";
import { requireDependency } from "../base/installation.ts";
import { messageOf } from "../base/problem.ts";
import { boundNames, declaredNames, isFunction, mayHaveTypeArguments, walk } from "../syntax/javascript.ts";
import { NotationError } from "./notation.ts";

/** Planning a step asks several times for the trees of its code and of its value. Nobody may change them. */
let latest: { javascript: string; program: Program }[] = [];

export function parseSnippet(javascript: string): Program {
  const known = latest.find((parsed) => parsed.javascript === javascript);
  if (known) return known.program;
  try {
    const program = parse(javascript, { ecmaVersion: "latest", allowAwaitOutsideFunction: true, preserveParens: true });
    latest = [{ javascript, program }, ...latest.slice(0, 1)];
    return program;
  } catch (error) {
    throw new NotationError(messageOf(error).replace(/ \(\d+:\d+\)$/, ""));
  }
}

/** Turns statements from a spec into JavaScript. Most have no types, and skip the native transformer. */
export function stripTypes(typescript: string): string {
  try {
    parseSnippet(typescript);
    if (!mayHaveTypeArguments(typescript)) return typescript;
  } catch {
    // Either it has types, or the transformer names the mistake.
  }
  const { transformSync } = requireDependency("oxc-transform") as typeof import("oxc-transform");
  const { code, errors } = transformSync("step.ts", typescript, { sourceType: "module" });
  if (errors[0]) throw new NotationError(errors[0].message);
  return code.replace(/^export \{\};$/m, "").trimEnd();
}

export interface NameUse {
  node: Identifier;
  parent: AnyNode | undefined;
}

/** Every use of a name that no function or block inside the snippet declares. */
export function outerNames(program: Program): NameUse[] {
  const uses: NameUse[] = [];
  const scopes: { start: number; end: number; names: string[] }[] = [];
  walk(program, (node, parent) => {
    if (node.type === "Literal") return false;
    const names = namesScopedTo(node);
    if (names.length > 0) scopes.push({ start: node.start, end: node.end, names });
    if (node.type !== "Identifier" || !isVariable(node, parent)) return true;
    const inner = scopes.some(
      (scope) => scope.start <= node.start && node.end <= scope.end && scope.names.includes(node.name),
    );
    if (!inner) uses.push({ node, parent });
    return false;
  });
  return uses;
}

function namesScopedTo(node: AnyNode): string[] {
  if (isFunction(node)) {
    return [
      "arguments",
      ...node.params.flatMap(boundNames),
      ...(node.type === "FunctionExpression" ? boundNames(node.id) : []),
    ];
  }
  switch (node.type) {
    case "BlockStatement":
      return node.body.flatMap(declaredNames);
    case "SwitchStatement":
      return node.cases.flatMap(({ consequent }) => consequent.flatMap(declaredNames));
    case "ForStatement":
      return declaredNames(node.init);
    case "ForOfStatement":
    case "ForInStatement":
      return declaredNames(node.left);
    case "CatchClause":
      return boundNames(node.param);
    case "ClassExpression":
      return boundNames(node.id);
    default:
      return [];
  }
}

function isVariable(node: Identifier, parent: AnyNode | undefined): boolean {
  if (!parent) return true;
  if (parent.type === "MemberExpression") return parent.computed || parent.object === node;
  if ("key" in parent && parent.key === node) return ("computed" in parent && parent.computed) || parent.value === node;
  return !("label" in parent && parent.label === node) && parent.type !== "MetaProperty";
}
