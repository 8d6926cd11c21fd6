import { NotationError } from "../../notation.ts";
import type { Expression, Statement } from "./ast.ts";
import { readExpression, readList } from "./expressions.ts";
import { child, commaSeparated, parseTree, splitAt, unsupported, type Node } from "./tree.ts";

/** Throws a `NotationError` for invalid Python, and for Python that the AST has no place for. */
export function parseStatements(source: string): Statement[] {
  return readBlock(parseTree(`${source.trim()}\n`).children);
}

export function parseExpression(source: string): Expression {
  const [first, ...rest] = parseStatements(source);
  if (first?.kind === "expression" && rest.length === 0) return first.value;
  throw new NotationError("expected one Python expression");
}

function readBlock(nodes: Node[]): Statement[] {
  return nodes.filter(({ text }) => text !== ":" && text !== ";").flatMap(readStatement);
}

function readStatement(node: Node): Statement | Statement[] {
  const { children } = node;
  const body = (): Statement[] => {
    if (children.some(({ name }) => name === "else")) unsupported([node], "Leave out the loop's `else`.");
    return readBlock(child(children, -1).children);
  };
  switch (node.name) {
    case "StatementGroup":
      return readBlock(children);
    case "ExpressionStatement":
      return { kind: "expression", value: readList(children) };
    case "AssignStatement": {
      const annotation = children.find(({ name }) => name === "TypeDef");
      const rest = children.filter((part) => part !== annotation);
      const targets = splitAt(rest, "AssignOp").map(readList);
      const value = targets.pop();
      if (!value || targets.length === 0) return { kind: "pass" };
      const type = annotation && readExpression(child(annotation.children, -1));
      return { kind: "assign", targets, value, annotation: type };
    }
    case "UpdateStatement": {
      const [target = [], value = []] = splitAt(children, "UpdateOp");
      const operator = child(children, target.length).text.slice(0, -1);
      return { kind: "update", target: readList(target), operator, value: readList(value) };
    }
    case "DeleteStatement":
      return { kind: "delete", targets: commaSeparated(children.slice(1)).map(readList) };
    case "ForStatement": {
      const block = body();
      const [target = [], source = []] = splitAt(children.slice(1, -1), "in");
      return { kind: "for", target: readList(target), source: readList(source), body: block };
    }
    case "WhileStatement":
      return { kind: "while", test: readExpression(child(children, 1)), body: body() };
    case "IfStatement":
      return readBranches(children);
    case "ImportStatement":
      return readImport(node);
    case "PassStatement":
    case "BreakStatement":
    case "ContinueStatement":
      return { kind: child(children, 0).text as "pass" | "break" | "continue" };
    case "PrintStatement":
      return unsupported([node], "Write print(...) with parentheses.");
    default:
      return unsupported([node], "Use expressions, assignments, `for`, `while` and `if`, or TypeScript notation.");
  }
}

function readBranches(nodes: Node[]): Statement[] {
  if (nodes.length === 0) return [];
  if (child(nodes, 0).name === "else") return readBlock(child(nodes, 1).children);
  const [test, body] = [readExpression(child(nodes, 1)), readBlock(child(nodes, 2).children)];
  return [{ kind: "if", test, body, otherwise: readBranches(nodes.slice(3)) }];
}

function readImport(node: Node): Statement[] {
  if (node.children.some(({ name }) => name === "as")) unsupported([node], "Import it under its own name.");
  const [, module, list = ""] = /^(?:from\s+(\S+)\s+)?import\b([^#]*)/.exec(node.text) ?? [];
  const names = list.match(/[^\s,()]+/g) ?? [];
  return module ? [{ kind: "import", module, names }] : names.map((name) => ({ kind: "import", module: name }));
}
