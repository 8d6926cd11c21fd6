import type { AnyNode } from "acorn";
import { MAX_VARIABLES } from "../../model/footprint.ts";
import { walk } from "../tree.ts";
import { isLoop, statementsIn, type Outline } from "../outline.ts";

/** A place where running code reports that it passes. Only text is put before it, so that no node changes its extent. */
export interface Site {
  /** A statement, the body of an arrow function, or for a `round` its loop. */
  node: AnyNode;
  isRound: boolean;
  position: number;
  /** The nodes whose code runs when it is passed, apart from the sites inside them. */
  covers: AnyNode[];
  /** The text to insert, around a call that gives nothing. */
  prefix(call: string): string;
}

const inRow = (call: string): string => `${call};`;
const asBody = (call: string): string => `if(${call});else `;
const inExpression = (call: string): string => `${call}?0:`;

export function sitesIn(code: Outline): Site[] {
  return code.nodes.flatMap((node) => {
    const parent = code.parentOf(node);
    const at = (prefix: Site["prefix"]): Site => ({
      node,
      isRound: false,
      position: node.start,
      covers: [node],
      prefix,
    });
    const sites: Site[] = [];
    if (statementsIn(parent)?.includes(node)) sites.push(at(inRow));
    else if (node.type !== "BlockStatement" && isBody(node, parent))
      sites.push(at(parent?.type === "ArrowFunctionExpression" ? inExpression : asBody));
    if (!isLoop(node)) return sites;
    const test = "test" in node ? node.test : undefined;
    const covers = [test, "update" in node ? node.update : undefined].flatMap((part) => part ?? []);
    const position = (test ?? node.body).start;
    return [...sites, { node, isRound: true, position, covers, prefix: test ? inExpression : asBody }];
  });
}

function isBody(node: AnyNode, parent: AnyNode | undefined): boolean {
  if (parent?.type === "IfStatement") return parent.test !== node;
  return (isLoop(parent) || parent?.type === "ArrowFunctionExpression") && parent.body === node;
}

/** The expressions that are worth reading at a site: the variables of its functions, and what those use from outside. */
export function variablesAt(code: Outline, { node, isRound }: Site): string[] {
  const from = isRound ? node : (code.parentOf(node) ?? node);
  const around = [...code.around(from)].filter(code.isOwn);
  const outermost = around.findLast((outer) => "params" in outer);
  const inside = code.inside(outermost ?? around.at(-1) ?? node);
  const local = around.flatMap((outer) => code.declaredBy(outer));
  const written = new Set(
    (outermost ? inside : code.nodes).flatMap((part) => (code.isVariable(part) ? [part.name] : [])),
  );
  const outer = code.namesAt(from).filter((name) => written.has(name) && code.variables.has(name));
  const isInClass = around.some(({ type }) => type === "ClassBody");
  const members = inside.flatMap((part) => {
    if (part.type === "ThisExpression") return outermost ? ["this"] : [];
    const isPrivate = part.type === "MemberExpression" && part.property.type === "PrivateIdentifier";
    return isPrivate && isInClass ? [`this.${code.text.slice(part.property.start, part.property.end)}`] : [];
  });
  return [...new Set([...local, ...members, ...outer])].slice(0, MAX_VARIABLES);
}

/** The variables that a statement mentions before its body, named as in `variablesAt`. */
export function namesInHead(node: AnyNode): Set<string> {
  const end = node.type === "IfStatement" ? node.test.end : isLoop(node) ? node.body.start : node.end;
  const names = new Set<string>();
  walk(node.type === "DoWhileStatement" ? node.test : node, (part) => {
    if (part.start >= end && node.type !== "DoWhileStatement") return;
    if (part.type === "ThisExpression") names.add("this");
    if (part.type === "Identifier") names.add(part.name);
    if (part.type === "PrivateIdentifier") names.add(`this.#${part.name}`);
  });
  return names;
}
