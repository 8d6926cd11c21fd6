import type { Node } from "@oxc-project/types";
import type { Edit } from "../edits.ts";

export interface Change extends Edit {
  operator: string;
}

/** By the kind of mistake: what each operator of the language is mistaken for. */
const OPERATORS: Record<string, Record<string, string[]>> = {
  boundary: { "<": ["<="], "<=": ["<"], ">": [">="], ">=": [">"] },
  comparison: {
    "<": [">="],
    "<=": [">"],
    ">": ["<="],
    ">=": ["<"],
    "===": ["!=="],
    "!==": ["==="],
    "==": ["!="],
    "!=": ["=="],
  },
  arithmetic: {
    "+": ["-"],
    "-": ["+"],
    "*": ["/"],
    "/": ["*"],
    "%": ["*"],
    "**": ["*"],
    "+=": ["-=", "="],
    "-=": ["+=", "="],
    "*=": ["/="],
    "/=": ["*="],
    "%=": ["*="],
    "&": ["|"],
    "|": ["&"],
    "^": ["|"],
    "<<": [">>"],
    ">>": ["<<"],
    ">>>": ["<<"],
  },
  condition: { "&&": ["||"], "||": ["&&"] },
};

const OPPOSITES = [
  ["min", "max"],
  ["floor", "ceil"],
  ["round", "floor"],
  ["some", "every"],
  ["startsWith", "endsWith"],
  ["toLowerCase", "toUpperCase"],
  ["indexOf", "lastIndexOf"],
  ["push", "unshift"],
  ["pop", "shift"],
  ["padStart", "padEnd"],
];
/** Methods that give the same kind of value as they are called on, so that forgetting one still runs. */
const FORGETTABLE =
  /^(trim(Start|End)?|to(Lower|Upper)Case|sort|toSorted|reverse|toReversed|filter|slice|substring|replace(All)?|pad(Start|End))$/;

/** The small mistakes that could be made at this node. */
export function changesOf(node: Node, parent: Node | undefined, source: string): Change[] {
  const textOf = ({ start, end }: Node): string => source.slice(start, end);
  // Parentheses are no nodes, so those around an operand are put back.
  const operand = (part: Node): string =>
    /\(\s*$/.test(source.slice(node.start, part.start)) && /^\s*\)/.test(source.slice(part.end, node.end))
      ? `(${textOf(part)})`
      : textOf(part);
  const replace = (operator: string, { start, end }: Node, ...texts: string[]): Change[] =>
    texts.map((text) => ({ operator, start, end, text }));
  switch (node.type) {
    case "BinaryExpression":
    case "AssignmentExpression":
      return otherOperators(node, source);
    case "LogicalExpression":
      return [
        ...otherOperators(node, source),
        ...replace("condition", node, operand(node.left), ...(node.operator === "??" ? [] : [operand(node.right)])),
      ];
    case "UpdateExpression":
      return replace("arithmetic", node, textOf(node).replace(node.operator, node.operator === "++" ? "--" : "++"));
    case "UnaryExpression":
      if (node.operator === "!") return replace("condition", node, operand(node.argument));
      return node.operator === "-" ? replace("arithmetic", node, operand(node.argument)) : [];
    case "IfStatement":
    case "ConditionalExpression":
      return replace("condition", node.test, "true", "false");
    case "WhileStatement":
    case "DoWhileStatement":
    case "ForStatement":
      return node.test ? replace("condition", node.test, "false") : [];
    case "Literal":
      return replace("constant", node, ...otherConstants(node.value, parent));
    case "TemplateLiteral":
      return parent?.type === "TaggedTemplateExpression" ? [] : replace("constant", node, '""');
    case "ReturnStatement":
      return node.argument && textOf(node.argument) !== "undefined" ? replace("return", node, "return undefined;") : [];
    case "ArrowFunctionExpression":
      return node.body.type === "BlockStatement" ? [] : replace("return", node.body, "undefined");
    case "ThrowStatement":
    case "BreakStatement":
    case "ContinueStatement":
      return replace("removed statement", node, ";");
    case "ExpressionStatement": {
      const { type } = node.expression;
      if (/^(Call|Await|Chain)Expression$/.test(type)) return replace("removed call", node, ";");
      return type === "AssignmentExpression" && parent?.type !== "Program"
        ? replace("removed statement", node, ";")
        : [];
    }
    case "CallExpression": {
      const { callee } = node;
      if (callee.type !== "MemberExpression" || callee.computed) return [];
      const name = textOf(callee.property);
      const opposite = OPPOSITES.find((pair) => pair.includes(name))?.find((other) => other !== name);
      const [only] = node.arguments;
      const adjusts = only && /^Math\.(abs|floor|ceil|round|trunc)$/.test(textOf(callee));
      return [
        ...(opposite ? replace("other method", callee.property, opposite) : []),
        ...(FORGETTABLE.test(name) && parent?.type !== "ExpressionStatement"
          ? replace("removed call", node, operand(callee.object))
          : []),
        ...(adjusts ? replace("removed call", node, `Number(${textOf(only)})`) : []),
      ];
    }
    default:
      return [];
  }
}

type Operation = { left: Pick<Node, "end">; right: Pick<Node, "start">; operator: string };

/** The tree has no node for an operator. Only brackets and comments can stand beside it. */
export function operatorStart({ left, right, operator }: Operation, source: string): number {
  const between = source
    .slice(left.end, right.start)
    .replace(/\/\*[^]*?\*\/|\/\/.*/g, (comment) => " ".repeat(comment.length));
  return left.end + between.indexOf(operator);
}

function otherOperators(node: Operation, source: string): Change[] {
  const [{ operator }, start] = [node, operatorStart(node, source)];
  return Object.entries(OPERATORS).flatMap(([kind, table]) =>
    (table[operator] ?? []).map((text) => ({ operator: kind, start, end: start + operator.length, text })),
  );
}

function otherConstants(value: unknown, parent: Node | undefined): string[] {
  // After a minus, a second one would make a decrement.
  const needsBrackets = parent !== undefined && "operator" in parent && /-$|\*\*/.test(parent.operator);
  const written = (text: string): string => (text.startsWith("-") && needsBrackets ? `(${text})` : text);
  if (typeof value === "boolean") return [String(!value)];
  if (typeof value === "string") return [value === "" ? '"x"' : '""'];
  if (typeof value === "bigint") return [`${value + 1n}n`, written(`${value - 1n}n`)];
  if (typeof value !== "number" || value + 1 === value) return [];
  return [value + 1, value - 1].map((other) => written(String(other)));
}
