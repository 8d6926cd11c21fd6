import type { Class, Node } from "@oxc-project/types";
import { ITERATOR } from "../../values/members.ts";
import { valueIn, type Declared } from "../declarations.ts";
import { isCallable, keyName, nodesIn, type Callable } from "../typed.ts";

export interface Member {
  /** With its `#`. */
  name: string;
  kind: "field" | "getter" | "setter" | "method" | "constructor";
  isPublic: boolean;
  node: Node;
  /** Of all but a field. A field that holds a function counts as a method. */
  code?: Callable;
}

export interface DeclaredClass {
  name: string;
  /** Of its instances, those that it inherits first. */
  members: Member[];
}

export function memberName(key: Node): string | undefined {
  return key.type === "PrivateIdentifier" ? `#${key.name}` : keyName(key);
}

/** The member of `this` that an expression names. */
export function ownMember(node: Node): string | undefined {
  const isOwn = node.type === "MemberExpression" && !node.computed && /^(ThisExpression|Super)$/.test(node.object.type);
  return isOwn ? memberName(node.property) : undefined;
}

export function classesIn({ byName }: Declared): DeclaredClass[] {
  const nodes = new Map<string, Class>();
  for (const [name, declarations] of byName)
    for (const value of declarations.map(({ node }) => valueIn(node)))
      if (value?.type === "ClassDeclaration" || value?.type === "ClassExpression") nodes.set(name, value);
  return [...nodes].map(([name, node]) => {
    const line = new Set([node]);
    for (const { superClass } of line) line.add(nodes.get((superClass && keyName(superClass)) ?? "") ?? node);
    const all = [...line].reverse().flatMap(membersOf);
    // A field that is only assigned takes its visibility from where it is declared.
    const hidden = new Set(
      all.filter(({ isPublic, kind }) => !isPublic && kind !== "setter").map((member) => member.name),
    );
    return {
      name: node.id?.name ?? name,
      members: all.map((member) => ({ ...member, isPublic: !hidden.has(member.name) })),
    };
  });
}

function membersOf({ body }: Class): Member[] {
  const member = (name: string | undefined, kind: Member["kind"], node: Node, code?: Callable): Member[] => {
    const isMarked = "accessibility" in node && /^(private|protected)$/.test(node.accessibility ?? "");
    return name === undefined ? [] : [{ name, kind, node, code, isPublic: !isMarked && !/^[#_]/.test(name) }];
  };
  const declared = body.body.flatMap((node) => {
    const isIterator =
      "key" in node && node.key.type === "MemberExpression" && keyName(node.key.property) === "iterator";
    if (!("key" in node) || node.static || (node.computed && !isIterator)) return [];
    const code = isCallable(node.value) ? node.value : undefined;
    const kind = "kind" in node ? KINDS[node.kind] : code ? "method" : "field";
    return code && !code.body ? [] : member(isIterator ? ITERATOR : memberName(node.key), kind, node, code);
  });
  const assigned = declared
    .flatMap(({ code }) => nodesIn(code, true))
    .flatMap((node) => {
      if (node.type === "AssignmentExpression") return member(ownMember(node.left), "field", node);
      if (node.type !== "TSParameterProperty") return [];
      return member(
        keyName(node.parameter.type === "AssignmentPattern" ? node.parameter.left : node.parameter),
        "field",
        node,
      );
    });
  return [...declared, ...assigned.filter(({ name }) => !declared.some((other) => other.name === name))];
}

const KINDS = { get: "getter", set: "setter", method: "method", constructor: "constructor" } as const;

/** The expressions that a function may return. An empty `return` gives undefined among them. */
export function resultsOf({ body }: Callable): (Node | undefined)[] {
  if (body?.type !== "BlockStatement") return [body ?? undefined];
  return nodesIn(body).flatMap((node) => (node.type === "ReturnStatement" ? [node.argument ?? undefined] : []));
}
