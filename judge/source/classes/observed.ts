import type { Node } from "@oxc-project/types";
import type { ParsedModule } from "../module.ts";
import { keyName, pairsIn, typedTree } from "../typed.ts";
import { memberName, type DeclaredClass } from "./members.ts";
import { CHANGES } from "./purity.ts";

interface Use {
  name: string;
  /** The method, getter or constructor that it stands in; absent for all other code, which is taken to run. */
  member: string | undefined;
  /** Only a read lets the value out. `carries` is a read that goes straight back into state, and `counts` one of its size. */
  sort: "reads" | "writes" | "carries" | "counts";
}

export interface Unobserved {
  field: string;
  /** The public members that would show it. */
  readers: string[];
}

/** The private fields of a class that nothing lets out when only the members in `called` are used. */
export function unobservedFields(
  modules: readonly ParsedModule[],
  { name: owner, members }: DeclaredClass,
  called: ReadonlySet<string>,
): Unobserved[] {
  const byNode = new Map(members.flatMap(({ node, name, code }) => (code ? [[node, name] as const] : [])));
  const uses = modules.flatMap((module) => usesIn(module, byNode, owner));
  const reached = (names: Iterable<string | undefined>): Set<string | undefined> => {
    const all = new Set(names);
    for (const member of all) for (const use of uses) if (use.member === member) all.add(use.name);
    return all;
  };
  const run = reached([undefined, "constructor", ...called]);
  const fields = new Set(members.filter(({ kind, isPublic }) => kind === "field" && !isPublic).map(({ name }) => name));
  return [...fields].flatMap((field) => {
    const isUsed = (sort: Use["sort"], by: Set<string | undefined>): boolean =>
      uses.some((use) => use.name === field && use.sort === sort && use.member !== "constructor" && by.has(use.member));
    if (isUsed("reads", run)) return [];
    const shows = members.filter(
      ({ name, isPublic, code, kind }) =>
        isPublic && code && kind !== "constructor" && isUsed("reads", reached([name])),
    );
    // What nothing public could show either is no part of any promise.
    const isState = uses.some((use) => use.name === field && /writes|carries/.test(use.sort) && run.has(use.member));
    const isGiven = members.some(({ name, node }) => name === field && node.type === "TSParameterProperty");
    return shows.length > 0 && (isState || isGiven)
      ? [{ field, readers: [...new Set(shows.map(({ name }) => name))] }]
      : [];
  });
}

function usesIn(module: ParsedModule, members: ReadonlyMap<Node, string>, owner: string): Use[] {
  const parents = new Map(pairsIn(typedTree(module)));
  return [...parents].flatMap(([node, parent]): Use[] => {
    const key =
      node.type === "MemberExpression"
        ? node.property
        : node.type === "Property" && parent?.type === "ObjectPattern" && node.key;
    const name = key ? memberName(key) : undefined;
    if (name === undefined) return [];
    const line: Node[] = [];
    for (let next: Node | undefined = node; next; next = parents.get(next)) line.push(next);
    const member = line.map((each) => members.get(each)).find(Boolean);
    const isCarried = line.some(
      (each) =>
        (each.type === "NewExpression" && keyName(each.callee) === owner) ||
        (each.type === "AssignmentExpression" &&
          each.left.type === "MemberExpression" &&
          memberName(each.left.property) === name),
    );
    const isCounted =
      parent?.type === "MemberExpression" &&
      parent.object === node &&
      /^(length|size)$/.test(memberName(parent.property) ?? "");
    return [
      { name, member, sort: isWritten(line) ? "writes" : isCarried ? "carries" : isCounted ? "counts" : "reads" },
    ];
  });
}

/** `line` is a use with its ancestors. Something such as `return ++this.count` reads too. */
function isWritten(line: Node[]): boolean {
  const depth = line.findIndex(
    (node, index) => index > 0 && !(node.type === "MemberExpression" && node.object === line[index - 1]),
  );
  const [target, action, around] = line.slice(depth - 1);
  if (around?.type !== "ExpressionStatement") return false;
  if (action?.type === "CallExpression")
    return (
      depth > 1 &&
      action.callee === target &&
      target.type === "MemberExpression" &&
      CHANGES.test(memberName(target.property) ?? "")
    );
  return action?.type === "UpdateExpression" || (action?.type === "AssignmentExpression" && action.left === target);
}
