import type { AnyNode } from "acorn";
import { nameOf } from "../scope.ts";
import { bare, type Code } from "./definitions.ts";
import type { Graph } from "./graph.ts";
import { COPIERS, MUTATORS } from "./standard.ts";

const CHANGES_FIRST_ARGUMENT = /^(Object\.(assign|definePropert(y|ies))|Reflect\.(set|deleteProperty))$/;

/** Whether it changes a variable or an object. Filling in something that was only just made does not count. */
export function mutates(node: AnyNode, code: Code, { receivers }: Graph): boolean {
  if (node.type === "UpdateExpression") return true;
  if (node.type === "UnaryExpression") return node.operator === "delete";
  if (node.type === "AssignmentExpression") return node.operator !== "=" || !isSetUp(node.left, code);
  if (node.type !== "CallExpression") return false;
  const callee = bare(node.callee);
  if (callee.type !== "MemberExpression") return false;
  const [first] = node.arguments;
  if (CHANGES_FIRST_ARGUMENT.test(`${nameOf(callee.object)}.${nameOf(callee)}`))
    return first !== undefined && !isFresh(first) && !isUnderConstruction(first, code);
  return (
    MUTATORS.has(nameOf(callee) ?? "") &&
    !isFresh(callee.object) &&
    receivers.targetsOf(callee, code).members.length === 0
  );
}

/** What a function gives gets the benefit of the doubt. */
function isFresh(outer: AnyNode): boolean {
  const node = bare(outer);
  if (node.type === "LogicalExpression") return isFresh(node.left) && isFresh(node.right);
  if (node.type !== "CallExpression") return /^(Array|Object|New)Expression$/.test(node.type);
  const name = nameOf(node.callee) ?? "";
  if (node.callee.type !== "MemberExpression") return true;
  return COPIERS.has(name) || name === "create" || (MUTATORS.has(name) && isFresh(node.callee.object));
}

/** A field in a constructor, an export, or a method on a prototype. */
function isSetUp(target: AnyNode, code: Code): boolean {
  if (target.type !== "MemberExpression") return false;
  const names = [nameOf(target), nameOf(target.object)];
  return isUnderConstruction(target.object, code) || names.includes("exports") || names.includes("prototype");
}

function isUnderConstruction(node: AnyNode, { outline }: Code): boolean {
  const routine = node.type === "ThisExpression" ? outline.routineOf(node) : undefined;
  const parent = outline.parentOf(routine);
  return parent?.type === "MethodDefinition" ? parent.kind === "constructor" : /^[A-Z]/.test(routine?.id?.name ?? "");
}
