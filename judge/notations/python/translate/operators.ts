import { BOOLEAN, NUMBER, UNKNOWN, unionOf, type Type } from "../../../source/types/types.ts";
import type { ExpressionOf } from "../syntax/ast.ts";
import type { Context } from "./context.ts";
import { converted } from "./conversion.ts";
import { FLOAT, INT, hasForm, isDictShape, isScalar, listOf, memberOf, partOf, setOf, shapeOf } from "./shapes.ts";
import {
  LEVEL,
  array,
  at,
  atom,
  both,
  choice,
  entries,
  fresh,
  helper,
  infix,
  matcher,
  negated,
  once,
  owner,
  refuse,
  same,
  term,
  tight,
  truth,
  type Shown,
  type Term,
} from "./term.ts";

function refuseInstances(operator: string, ...operands: Term[]): void {
  if (!operands.some(({ type }) => shapeOf(type) === "instance")) return;
  refuse(`JavaScript cannot apply ${operator} to an instance of a class`, "Call a method in place of the operator.");
}

export function unary(operator: ExpressionOf<"unary">["operator"], operand: Term): Term {
  if (operator === "not") return term(`!${truth(operand).js}`, negated(truth(operand)), BOOLEAN);
  refuseInstances(operator, operand);
  const type = shapeOf(operand.type) === "boolean" ? INT : operand.type;
  return term(helper("unary", `"${operator}"`, operand), at(LEVEL.unary, operator + tight(operand)), type);
}

/** With `update`, the JavaScript changes a container in place. */
export function binary(operator: string, a: Term, b: Term, run: "binary" | "update" = "binary"): Term {
  refuseInstances(operator, a, b);
  if (operator === "@") refuse("JavaScript has no @ operator", "Call a function instead.");
  if (operator === "%" && shapeOf(a.type) === "string") refuse("cannot translate % on a string", "Use an f-string.");
  const integers = [a, b].every(({ type }) => hasForm(type, "int") || shapeOf(type) === "boolean");
  const { shown, type } = onContainers(operator, a, b) ?? onNumbers(operator, a, b, integers);
  return term(helper(run, `"${operator}"`, a, b, integers ? "true" : undefined), shown, type);
}

interface Result {
  shown: Shown | string;
  type: Type;
}

function onContainers(operator: string, a: Term, b: Term): Result | undefined {
  const shapes = [shapeOf(a.type), shapeOf(b.type)];
  const item = (): Type => unionOf([partOf(a.type), partOf(b.type)]);
  if (operator === "+" && shapes.includes("string"))
    return { shown: infix(a, "+", b, LEVEL.sum), type: { kind: "string" } };
  if (operator === "+" && shapes.includes("array")) {
    const { type: left } = a;
    const tuple = left.kind === "tuple" &&
      b.type.kind === "tuple" && { ...left, items: [...left.items, ...b.type.items] };
    return { shown: `[...${a.ts}, ...${b.ts}]`, type: tuple || listOf(item()) };
  }
  const [sequence, count] = shapes[0] === "string" || shapes[0] === "array" ? [a, b] : [b, a];
  if (operator === "*" && shapeOf(sequence.type) === "string") {
    const times = /^\d+$/.test(count.ts) ? count.ts : `Math.max(0, ${count.ts})`;
    return { shown: `${owner(sequence)}.repeat(${times})`, type: sequence.type };
  }
  if (operator === "*" && shapeOf(sequence.type) === "array") {
    return {
      shown: `Array.from({ length: ${count.ts} }).fill(${sequence.ts}).flat()`,
      type: listOf(partOf(sequence.type)),
    };
  }
  if (shapes.includes("set")) return { shown: setOperation(operator, a, b), type: setOf(item()) };
  if (operator !== "|" || !shapes.some((shape) => shape && isDictShape(shape))) return undefined;
  const type: Type = { kind: "map", fields: new Map(), key: memberOf(a.type), item: item(), written: true };
  return { shown: `new Map([...${entries(a)}, ...${entries(b)}])`, type };
}

export function setOperation(operator: string, a: Term, b: Term): Shown {
  const kept = (from: Term, other: Term, inside: boolean): string => {
    const item = fresh("member", other);
    const test = membership(both(item, memberOf(from.type)), other);
    return `${array(from)}.filter((${item}) => ${(inside ? test : negated(test)).ts})`;
  };
  if (operator === "|" && isScalar(memberOf(a.type))) return atom(`new Set([...${a.ts}, ...${b.ts}])`);
  return once(b, (right) => {
    if (operator === "&" || operator === "-") return `new Set(${kept(a, right, operator === "&")})`;
    return once(
      a,
      (left) =>
        `new Set([...${operator === "|" ? left.ts : kept(left, right, false)}, ...${kept(right, left, false)}])`,
    );
  });
}

function onNumbers(operator: string, left: Term, right: Term, integers: boolean): Result {
  const operands = [left, right];
  const float = operator === "/" || operands.some(({ type }) => hasForm(type, "float"));
  const big = operands.some(({ type }) => shapeOf(type) === "bigint");
  const known = operands.every(({ type }) => isScalar(type));
  const whole = integers && !(operator === "**" && right.ts.startsWith("-"));
  const type: Type =
    float || (integers && !whole) ? FLOAT : big ? { kind: "bigint" } : whole ? INT : known ? NUMBER : UNKNOWN;
  const [a = left, b = right] = operands.map((operand) => {
    if (!big) return operand;
    if (float) return { ...operand, ...atom(`Number(${operand.ts})`) };
    return /^\d+$/.test(operand.ts) ? both(`${operand.ts}n`, type) : (converted(operand, type) ?? operand);
  });
  const rest = (dividend: Term, divisor: Term): Shown => {
    const plain = infix(dividend, "%", divisor, LEVEL.product);
    if (/^\d+n? % \d+n?$/.test(plain.ts)) return plain;
    return infix(infix(atom(`(${plain.ts})`), "+", divisor, LEVEL.sum), "%", divisor, LEVEL.product);
  };
  const show = (): Shown | string => {
    if (operator === "%") return once(b, (divisor) => rest(a, divisor));
    if (operator === "**") return at(LEVEL.product, `${tight(a)} ** ${tight(b, LEVEL.unary)}`);
    if (/^[-+]$/.test(operator)) return infix(a, operator, b, LEVEL.sum);
    if (/^[*/]$/.test(operator)) return infix(a, operator, b, LEVEL.product);
    // JavaScript's shifts wrap at 32 bits.
    const factor = at(LEVEL.product, `2 ** ${tight(b, LEVEL.unary)}`);
    if (operator === "<<" && !big) return infix(a, "*", factor, LEVEL.product);
    if (operator === ">>" && !big) return `Math.floor(${infix(a, "/", factor, LEVEL.product).ts})`;
    if (operator !== "//") return infix(a, operator, b, LEVEL.bits);
    if (type.kind !== "bigint") return `Math.floor(${infix(a, "/", b, LEVEL.product).ts})`;
    return once(a, (x) => once(b, (y) => infix(infix(x, "-", rest(x, y), LEVEL.sum), "/", y, LEVEL.product)));
  };
  return { shown: show(), type };
}

export function logical(context: Context, { operator, left, right }: ExpressionOf<"logical">, wanted: Type): Term {
  const [a, b] = [context.read(left, wanted), context.read(right, wanted)];
  const shown = /array|set|map|object/.test(shapeOf(a.type))
    ? once(a, (value) => (operator === "and" ? choice(truth(value), b, value) : choice(truth(value), value, b)))
    : infix(a, operator === "and" ? "&&" : "||", b, LEVEL[operator]);
  return term(helper(operator, a, `() => ${b.js}`), shown, unionOf([a.type, b.type]));
}

export function comparison(context: Context, { first, links }: ExpressionOf<"compare">): Term {
  const start = context.read(first);
  const steps: { operator: string; value: Term }[] = [];
  for (const { operator, operand } of links) {
    const before = steps.at(-1)?.value ?? start;
    const value = context.read(operand, /^[=!]=$/.test(operator) ? before.type : undefined);
    if (/^[<>]/.test(operator)) refuseInstances(operator, before, value);
    steps.push({ operator, value });
  }
  const show = (left: Term, [step, ...rest]: typeof steps): Shown => {
    if (!step) return left;
    if (rest.length === 0) return compared(context, step.operator, left, step.value);
    return once(step.value, (middle) =>
      infix(compared(context, step.operator, left, middle), "&&", show(middle, rest), LEVEL.and),
    );
  };
  const operands = steps.flatMap(({ operator, value }, index) => [
    `"${operator}"`,
    index ? `() => ${value.js}` : value,
  ]);
  return term(helper("compare", start, ...operands), show(start, steps), BOOLEAN);
}

function compared(context: Context, operator: string, a: Term, b: Term): Shown {
  if (operator === "in") return membership(a, b);
  if (operator === "not in") return negated(membership(a, b));
  if (operator.startsWith("is") || operator.endsWith("==") || operator === "!=") {
    const positive = operator === "is" || operator === "==";
    if (operator.startsWith("is") || isScalar(a.type) || isScalar(b.type)) {
      const loose = same(a, b).ts.includes(`${tight(a, LEVEL.sum)} == `);
      return infix(a, (positive ? "=" : "!") + (loose ? "=" : "=="), b, LEVEL.compare);
    }
    const ownMethod = a.type.kind === "instance" && context.signatures.classes.get(a.type.name)?.methods.has("equals");
    const equal = ownMethod ? atom(`${owner(a)}.equals(${b.ts})`) : same(a, b);
    return positive ? equal : negated(equal);
  }
  if (shapeOf(a.type) === "array") return at(LEVEL.compare, `(${comparator(a.type)})(${a.ts}, ${b.ts}) ${operator} 0`);
  if (shapeOf(a.type) !== "set") return infix(a, operator, b, LEVEL.compare);
  const [small, large] = operator.startsWith("<") ? [a, b] : [b, a];
  if (operator.endsWith("=")) return subset(small, large);
  const smaller = (x: Term, y: Term): Shown =>
    at(LEVEL.and, `${owner(x)}.size < ${owner(y)}.size && ${subset(x, y).ts}`);
  return once(small, (x) => once(large, (y) => smaller(x, y)));
}

export function subset(small: Term, large: Term): Shown {
  const item = fresh("member", large);
  return once(
    large,
    (all) => `${array(small)}.every((${item}) => ${membership(both(item, memberOf(small.type)), all).ts})`,
  );
}

export function membership(item: Term, container: Term): Shown {
  const shape = shapeOf(container.type);
  if (shape === "object") return atom(`Object.hasOwn(${container.ts}, ${item.ts})`);
  if (shape === "string") return atom(`${owner(container)}.includes(${item.ts})`);
  if (shape === "instance") return atom(`${owner(container)}.has(${item.ts})`);
  if (!isScalar(item.type) && !isScalar(memberOf(container.type))) {
    return once(item, (wanted) => `${array(container)}.some(${matcher(wanted, memberOf(container.type))})`);
  }
  return atom(
    shape === "set" || shape === "map"
      ? `${owner(container)}.has(${item.ts})`
      : `${array(container)}.includes(${item.ts})`,
  );
}

/** Shows a function that orders two values of this type as Python does. */
export function comparator(type: Type, depth = 0): string {
  if (shapeOf(type) === "number") return "(a, b) => a - b";
  if (shapeOf(type) !== "array" || depth > 3) return "(a, b) => (a < b ? -1 : a > b ? 1 : 0)";
  const item = shapeOf(partOf(type)) === "number" ? "x - b[i]" : `(${comparator(partOf(type), depth + 1)})(x, b[i])`;
  return `(a, b) => a.reduce((order, x, i) => order || (i < b.length ? ${item} : 1), 0) || a.length - b.length`;
}
