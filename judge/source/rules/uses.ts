import type { Node } from "@oxc-project/types";
import type { AnyNode, Comment } from "acorn";
import { isBuiltin } from "node:module";
import { spellings } from "../../base/names.ts";
import type { Construct } from "../../model/plan.ts";
import { importsOf } from "../imports.ts";
import type { ParsedModule } from "../module.ts";
import { isLoop } from "../outline.ts";
import { nameOf } from "../scope.ts";
import { isReference } from "../type-scope.ts";
import { bare, isInType, memberName, scopeOf, type Code } from "./definitions.ts";
import type { Certainty, Graph } from "./graph.ts";
import { mutates } from "./mutation.ts";

/** A place where a program uses something. */
export interface Use {
  code: Code;
  offset: number;
  /** It holds for the whole file. */
  isEverywhere?: boolean;
}

/** The same function under two names. */
const TWINS = new Map(
  ["parseInt", "parseFloat"].flatMap(
    (name) =>
      [
        [name, `Number.${name}`],
        [`Number.${name}`, name],
      ] as const,
  ),
);

export function usesOf(construct: Construct, graph: Graph, certainty: Certainty): Use[] {
  const { codes } = graph.definitions;
  const where = (test: (node: AnyNode, code: Code) => boolean): Use[] =>
    codes.flatMap((code) => code.outline.nodes.filter((node) => test(node, code)).map((node) => useAt(node, code)));
  switch (construct.is) {
    case "loops":
      return where(isLoop);
    case "var":
      return where(
        (node) =>
          node.type === "VariableDeclaration" && node.kind === "var" && !(node as Node & { declare?: boolean }).declare,
      );
    case "any":
      return [...where((node) => (node as Node).type === "TSAnyKeyword"), ...codes.flatMap(anyInJsDoc)];
    case "casts":
      return where(isCast);
    case "mutation":
      return where((node, code) => mutates(node, code, graph));
    case "recursion":
      return graph.recursiveCalls(certainty).map(({ node, code }) => useAt(node as AnyNode, code));
    case "directives":
      return codes.flatMap((code) =>
        directivesIn(code.module).map(({ start, value }) => ({
          code,
          offset: start,
          isEverywhere: value.includes("@ts-nocheck"),
        })),
      );
    case "import":
      return codes.flatMap((code) =>
        importsOf(code.module).flatMap(({ specifier, offset }) =>
          isModule(specifier, construct.name) ? [{ code, offset }] : [],
        ),
      );
    case "global":
      return where((node, code) =>
        [construct.name, TWINS.get(construct.name) ?? ""].includes(globalAt(node, code, graph) ?? "?"),
      );
    case "method":
      return where((node, code) => {
        if (memberName(node) !== construct.name) return false;
        if (node.type !== "MemberExpression") return code.outline.parentOf(node)?.type === "ObjectPattern";
        return certainty === "possible" || graph.receivers.targetsOf(node, code).members.length === 0;
      });
    case "function": {
      const names = spellings(construct.name);
      const own = graph.links.filter(
        ({ to, node, calls }) =>
          node &&
          calls &&
          to.names.some((name) => names.includes(name)) &&
          (to.names.length === 1 || names.includes(nameOf(node) ?? "")),
      );
      const isCalled = (node: AnyNode): boolean =>
        node.type === "CallExpression" && names.includes(nameOf(bare(node.callee)) ?? "");
      const others = where(
        (node) => isCalled(node) && !own.some((link) => "callee" in node && link.node === bare(node.callee)),
      );
      const used = own.filter(
        ({ from }) => from?.sort !== "export" && !from?.names.some((name) => names.includes(name)),
      );
      return [...used.map(({ node, code }) => useAt(node as AnyNode, code)), ...others];
    }
  }
}

/** The comments that the compiler obeys. One that only mentions a directive is none. */
export function directivesIn({ comments }: ParsedModule): Comment[] {
  return comments.filter(({ value }) =>
    /^[\s/*]*@ts-(ignore|nocheck|expect-error)/.test(value.trimEnd().split("\n").at(-1) ?? ""),
  );
}

/** In JavaScript, the compiler takes types from JSDoc. */
function anyInJsDoc(code: Code): Use[] {
  const { comments, language } = code.module;
  const isAny = ({ type, value }: Comment): boolean =>
    type === "Block" && /^\*[^]*@\w+\s*\{(\s*[*?]\s*|[^}]*\bany\b[^}]*)\}/.test(value.slice(0, 2000));
  return language === "javascript" ? comments.filter(isAny).map(({ start }) => ({ code, offset: start })) : [];
}

function useAt(node: AnyNode, code: Code): Use {
  const access = node.type === "CallExpression" ? bare(node.callee) : node;
  const typed = node as Node;
  if (typed.type === "TSAsExpression") return { code, offset: typed.typeAnnotation.start };
  return { code, offset: access.type === "MemberExpression" ? access.property.start : node.start };
}

function isCast(node: AnyNode): boolean {
  const typed = node as Node;
  if (typed.type !== "TSAsExpression" && typed.type !== "TSTypeAssertion") return false;
  const type = typed.typeAnnotation;
  return type.type !== "TSTypeReference" || nameOf(type.typeName as AnyNode) !== "const";
}

function isModule(specifier: string | undefined, name: string | undefined): boolean {
  if (specifier === undefined || name === undefined) return specifier !== undefined && isBuiltin(specifier);
  const plain = (path: string): string => path.replace(/^node:|^(\.\.?\/)+|\.[cm]?[jt]s$/g, "");
  return isBuiltin(specifier) === isBuiltin(name) && `${plain(specifier)}/`.startsWith(`${plain(name)}/`);
}

/** Such as `Math.max`, also through `globalThis`, another name for `Math`, or taking it apart. */
function globalAt(outer: AnyNode, code: Code, graph: Graph, steps = 0): string | undefined {
  const node = steps > 0 ? bare(outer) : outer;
  const parent = code.outline.parentOf(node);
  const join = (object: AnyNode | null | undefined): string | undefined => {
    const path = object && steps < 4 ? globalAt(object, code, graph, steps + 1) : undefined;
    return path && `${path}.${memberName(node)}`.replace(/^global(This)?\./, "");
  };
  if (node.type === "Literal") return "regex" in node && node.regex ? "RegExp" : undefined;
  if (node.type === "MemberExpression") return join(node.object);
  if (node.type === "Property" && parent?.type === "ObjectPattern") {
    const declarator = code.outline.parentOf(parent);
    return declarator?.type === "VariableDeclarator" ? join(declarator.init) : undefined;
  }
  if (node.type !== "Identifier" || !isReference(node, code.outline) || isInType(node, code)) return undefined;
  const [meant] = graph.definitions.meantBy(node, code);
  if (!meant) return scopeOf(node.name, node, code) ? undefined : node.name;
  const isAlias =
    steps > 0 && steps < 4 && meant.node.type === "VariableDeclarator" && meant.node.id.type === "Identifier";
  return isAlias && meant.value ? globalAt(meant.value, code, graph, steps + 1) : undefined;
}
