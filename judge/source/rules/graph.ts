import type { AnyNode } from "acorn";
import { groupBy } from "../../base/group-by.ts";
import type { ParsedModule } from "../module.ts";
import { isLoop } from "../outline.ts";
import { nameOf } from "../scope.ts";
import { isFunction } from "../tree.ts";
import { bare, Definitions, isClass, isInType, type Code, type Definition } from "./definitions.ts";
import { Receivers } from "./receivers.ts";
import { ITERATORS, MUTATORS } from "./standard.ts";

/**
 * Where the code does not show what a name stands for, the submission gets the benefit of the doubt: what is forbidden
 * counts when it is `sure`, and what is required when it is `possible`.
 */
export type Certainty = "sure" | "possible";

export interface Link {
  from: Definition | undefined;
  to: Definition;
  /** The use of its name. Absent for a part that runs with the whole. */
  node?: AnyNode;
  code: Code;
  reaches: Certainty;
  calls: Certainty | undefined;
}

const holdsAt = (found: Certainty | undefined, needed: Certainty): boolean => found === "sure" || found === needed;

/** Which definitions of a program lead to which. */
export class Graph {
  readonly definitions: Definitions;
  readonly receivers: Receivers;
  readonly links: Link[];
  private readonly outgoing: Map<Definition | undefined, Link[]>;

  constructor(modules: readonly ParsedModule[]) {
    this.definitions = new Definitions(modules);
    this.receivers = new Receivers(this.definitions);
    this.links = [
      ...this.definitions.all.flatMap((each) => this.linkToPart(each) ?? []),
      ...this.definitions.codes.flatMap((code) =>
        code.outline.nodes.flatMap((node) => [
          ...this.linksAt(node, code),
          ...this.unwrittenCalls(node, code),
          ...this.fillings(node, code),
        ]),
      ),
    ];
    this.outgoing = groupBy(this.links, ({ from }) => from);
  }

  /** A class or an object stands for all its members. */
  reachedFrom(starts: readonly Definition[], certainty: Certainty): Set<Definition> {
    const { definitions } = this;
    const members = definitions.all.filter(
      (each) => each.sort === "member" && starts.includes(definitions.ownerOf(each) as Definition),
    );
    const reached = new Set([...starts, ...members]);
    for (const each of reached)
      for (const { to, reaches } of this.outgoing.get(each) ?? []) if (holdsAt(reaches, certainty)) reached.add(to);
    return reached;
  }

  /** The calls that can lead back to themselves. */
  recursiveCalls(certainty: Certainty): Link[] {
    const isCall = ({ calls }: Link): boolean => holdsAt(calls, certainty);
    const leadsTo = new Map<Definition, Set<Definition>>();
    const closureOf = (start: Definition): Set<Definition> => {
      let reached = leadsTo.get(start);
      if (reached) return reached;
      leadsTo.set(start, (reached = new Set([start])));
      for (const each of reached)
        for (const link of this.outgoing.get(each) ?? []) if (isCall(link)) reached.add(link.to);
      return reached;
    };
    return this.links.filter((link) => link.node && link.from && isCall(link) && closureOf(link.to).has(link.from));
  }

  /** What is written inside a function counts for it. Only a plain value is worked out on the spot. */
  private linkToPart(part: Definition): Link | undefined {
    const { node, code, value } = part;
    const from = this.definitions.around(code.outline.parentOf(node), code);
    if (!from) return undefined;
    const isRoutine = value !== undefined && (isFunction(value) || isClass(value));
    if (part.sort === "member" && !code.outline.routineOf(node) && from.sort !== "member") return undefined;
    const runs = !isRoutine || (node === value && node.type.endsWith("Expression")) || from.value === node;
    return { from, to: part, code, reaches: "sure", calls: runs ? "sure" : undefined };
  }

  private linksAt(node: AnyNode, code: Code): Link[] {
    const isName = node.type === "Identifier";
    if ((!isName && node.type !== "MemberExpression") || isDeclaration(node, code)) return [];
    const from = this.definitions.around(node, code);
    if (isName) {
      const inType = isInType(node, code);
      const meant = this.definitions
        .meantBy(node, code)
        .filter((to) => !inType || to.sort === "type" || to.node.type === "ImportDeclaration");
      return meant.map((to) => ({
        from,
        to,
        node,
        code,
        reaches: "sure",
        calls: inType ? undefined : callAt(node, to, from, code),
      }));
    }
    const { members, by } = this.receivers.targetsOf(node, code);
    return members.map((to) => {
      const calls = callAt(node, to, from, code);
      // `node.next` reads a field, whatever method has that name too.
      const reaches =
        by === "receiver" || (by === "named" && members.length === 1 && (calls === "sure" || to.sort !== "member"))
          ? "sure"
          : "possible";
      const isSure = by === "receiver" || to.sort !== "member";
      return { from, to, node, code, reaches, calls: calls && (isSure ? calls : "possible") };
    });
  }

  /** Those that the language makes: of an iterator, and of `toString` by `join`. */
  private unwrittenCalls(node: AnyNode, code: Code): Link[] {
    const isSpread = node.type === "SpreadElement" && code.outline.parentOf(node)?.type !== "ObjectExpression";
    const object =
      node.type === "ForOfStatement"
        ? node.right
        : isSpread || (node.type === "YieldExpression" && node.delegate)
          ? node.argument
          : undefined;
    const isJoin = node.type === "MemberExpression" && nameOf(node) === "join";
    if (!object && !isJoin) return [];
    const { members, by } = object
      ? this.receivers.targetsOf({ object }, code, "iterator")
      : { members: this.definitions.called("toString", "member"), by: "unknown" };
    const certainty = by === "receiver" ? "sure" : "possible";
    const from = this.definitions.around(node, code);
    return members.map((to) => ({ from, to, node, code, reaches: certainty, calls: certainty }));
  }

  /** A loop at the top level belongs to the table that it fills. */
  private fillings(node: AnyNode, code: Code): Link[] {
    const isMutator = node.type === "MemberExpression" && MUTATORS.has(nameOf(node) ?? "");
    let target: AnyNode | undefined = node.type === "AssignmentExpression" ? node.left : isMutator ? node : undefined;
    while (target?.type === "MemberExpression") target = target.object;
    const statement = target?.type === "Identifier" ? [...code.outline.around(node)].at(-2) : undefined;
    if (target?.type !== "Identifier" || !isLoop(statement)) return [];
    const to = this.definitions.around(statement, code) as Definition;
    return this.definitions
      .meantBy(target, code)
      .map((from) => ({ from, to, code, reaches: "sure", calls: undefined }));
  }
}

function isDeclaration(node: AnyNode, { outline }: Code): boolean {
  const parent = outline.parentOf(node);
  if (parent?.type === "ExportSpecifier") return parent.local !== node;
  return (
    (parent !== undefined && "id" in parent && parent.id === node) ||
    (parent?.type === "AssignmentExpression" && parent.left === node)
  );
}

function callAt(name: AnyNode, to: Definition, from: Definition | undefined, { outline }: Code): Certainty | undefined {
  let node = name;
  while (bare(outline.parentOf(node) ?? node) === name && outline.parentOf(node))
    node = outline.parentOf(node) as AnyNode;
  const parent = outline.parentOf(node);
  const isGetter = "kind" in to.node && to.node.kind === "get";
  // Another name for it, as in `const again = sum` or `export { sum }`.
  if (isGetter || (from?.value === name && to !== from)) return "sure";
  if (parent?.type === "TaggedTemplateExpression") return "sure";
  if (parent?.type === "MemberExpression") return /^(call|apply|bind)$/.test(nameOf(parent) ?? "") ? "sure" : undefined;
  if (parent?.type !== "CallExpression" && parent?.type !== "NewExpression") return undefined;
  if (parent.callee === node) return "sure";
  if (!to.value || !isFunction(to.value)) return undefined;
  return ITERATORS.has(nameOf(parent.callee) ?? "") ? "sure" : "possible";
}
