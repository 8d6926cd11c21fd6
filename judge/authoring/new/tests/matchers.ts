import type { AnyNode } from "acorn";
import { nameOf } from "../../../source/scope.ts";
import { holds, isFunction, stringOf } from "../../../source/tree.ts";
import { quote } from "../../../values/print.ts";
import type { Assertion } from "./assertion.ts";
import { bare, operand, readBy, textOf } from "./code.ts";

/** One way to write a statement as a step. Which of them holds often depends on values, so the solution decides. */
export interface Form {
  code: string;
  below?: string;
  /** Tried in place of `code`, to show that this form asks no more than the matcher does. */
  proof?: string;
  /** An absolute tolerance for the case. */
  margin?: number;
}

export const DEEP_EQUAL = "isDeepStrictEqual";

const CONSTANTS: Record<string, string> = { toBeNull: "null", toBeUndefined: "undefined", toBeNaN: "NaN" };
const ORDERS: Record<string, string> = {
  toBeGreaterThan: ">",
  toBeGreaterThanOrEqual: ">=",
  toBeLessThan: "<",
  toBeLessThanOrEqual: "<=",
};

/** `isOwn` tells whether code reads a variable that holds something of the submission's. Empty for an unknown matcher. */
export function formsOf(source: string, assertion: Assertion, isOwn: (code: string) => boolean): Form[] {
  const { matcher, isNegated, settles } = assertion;
  const [first] = assertion.given.map(bare);
  const condition = conditionOf(source, assertion);
  const asCondition = condition === undefined ? [] : [{ code: condition, below: "true" }];
  const actual = actualOf(source, assertion);
  if (matcher === "toThrow") {
    const code = attemptOf(source, assertion);
    if (isNegated) return first ? asCondition : [{ code }];
    const below = exceptionOf(source, first);
    return [...(below === undefined ? [] : [{ code, below }]), ...asCondition];
  }
  const constant = CONSTANTS[matcher];
  if (constant !== undefined && !isNegated) return [{ code: actual, below: constant }];
  if (matcher === "toBeTruthy" || matcher === "toBeFalsy")
    return [{ code: `Boolean(${actual})`, below: String((matcher === "toBeTruthy") !== isNegated) }];
  if (!first || isLoose(first)) return asCondition;
  const expected = textOf(source, first);
  if (isNegated) {
    const different = { code: `${operand(actual)} !== ${operand(expected)}`, below: "true" };
    return [
      ...(matcher === "toEqual" ? [{ ...different, proof: primitively(actual, "!==", expected) }] : []),
      ...asCondition,
    ];
  }
  if (matcher === "toContain") {
    const inText = { code: `${operand(actual)}.includes(${expected})`, below: "true" };
    const proof = `((text) => typeof text === "string" && text.includes(${expected}))(${actual})`;
    return [
      { ...inText, proof },
      { code: `[...${operand(actual)}].includes(${expected})`, below: "true" },
    ];
  }
  if (matcher === "toHaveLength") return [{ code: `${operand(actual)}.length`, below: expected }];
  if (matcher === "toBeCloseTo" && !isOwn(expected))
    return [{ code: actual, below: expected, margin: marginOf(assertion) }, ...asCondition];
  if (matcher !== "toBe" && matcher !== "toEqual") return asCondition;
  if (settles === "rejects" && first.type === "NewExpression" && stringOf(first.arguments[0]) !== undefined)
    return [{ code: attemptOf(source, assertion), below: exceptionOf(source, first) }, ...asCondition];
  if (matcher === "toBe" && (isOwn(expected) || (first.type === "Identifier" && !(first.name in globalThis))))
    return asCondition;
  const value = { code: actual, below: expected };
  // Beside the reference, such a variable would hold the reference's choices.
  if (isOwn(expected)) {
    const same = { code: `${operand(actual)} === ${operand(expected)}`, below: "true" };
    return [{ ...same, proof: primitively(actual, "===", expected) }, ...asCondition, value];
  }
  // toEqual overlooks classes and fields that are undefined.
  const hasNull = holds(first, (node) => node.type === "Literal" && node.raw === "null");
  const overlooking = [`structuredClone(${actual})`, ...(hasNull ? [] : [`JSON.parse(JSON.stringify(${actual}))`])];
  return [
    value,
    ...(matcher === "toEqual" ? overlooking.map((code) => ({ code, below: expected })) : []),
    ...asCondition,
  ];
}

/** Code that is true exactly when the assertion holds. */
export function conditionOf(source: string, assertion: Assertion): string | undefined {
  const { matcher, isNegated } = assertion;
  const [first, second] = assertion.given.map(bare);
  const [given, other] = [first, second].map((node) => node && textOf(source, node));
  const actual = actualOf(source, assertion);
  const [left, right] = [operand(actual), operand(given ?? "undefined")];
  const compared = (value: string, isEqual = true): string =>
    `${left} ${isEqual === isNegated ? "!==" : "==="} ${value}`;
  if (matcher === "toBe") return compared(right);
  if (matcher === "toBeNull" || matcher === "toBeUndefined") return compared(CONSTANTS[matcher] ?? "");
  if (matcher === "toBeDefined") return compared("undefined", false);
  const condition = ((): string | undefined => {
    if (matcher === "toThrow") return throwing(source, assertion);
    if (matcher === "toBeTruthy") return `Boolean(${actual})`;
    if (matcher === "toBeFalsy") return `!${left}`;
    if (matcher === "toBeNaN") return `Number.isNaN(${actual})`;
    if (!first) return undefined;
    if (ORDERS[matcher]) return `${left} ${ORDERS[matcher]} ${right}`;
    switch (matcher) {
      case "toEqual":
      case "toMatchObject": {
        const isPartial = matcher === "toMatchObject";
        if (!isPartial && !isLoose(first)) return matching(source, actual, first, false);
        const inner = matching(source, "actual", first, isPartial);
        return inner && `((actual) => ${inner})(${actual})`;
      }
      case "toBeCloseTo":
        return second && second.type !== "Literal"
          ? undefined
          : `Math.abs(${left} - ${right}) < ${marginOf(assertion)}`;
      case "toHaveLength":
        return `${left}.length === ${right}`;
      case "toContain":
        return `((all) => (typeof all === "string" ? all : [...all]))(${actual}).includes(${given})`;
      case "toContainEqual": {
        const inner = matching(source, "item", first, false);
        return inner && `[...${left}].some((item) => ${inner})`;
      }
      case "toMatch":
        return stringOf(first) === undefined ? `${left}.search(${given}) >= 0` : `${left}.includes(${given})`;
      case "toBeInstanceOf":
        return `${left} instanceof ${right}`;
      case "toBeTypeOf":
        return `typeof ${left} === ${right}`;
      case "toHaveProperty": {
        const path = stringOf(first)
          ?.split(".")
          .map((key) => `?.[${quote(key)}]`)
          .join("");
        if (path === undefined) return undefined;
        return second && other ? matching(source, left + path, second, false) : `${left + path} !== undefined`;
      }
      default:
        return undefined;
    }
  })();
  return condition !== undefined && isNegated ? `!${operand(condition)}` : condition;
}

/** The step that only runs what the assertion is about. */
export function attemptOf(source: string, { subject, settles, matcher }: Assertion): string {
  const node = bare(subject);
  if (!isFunction(node))
    return settles || matcher !== "toThrow" ? textOf(source, node) : `${operand(textOf(source, node))}()`;
  const [only, more] = node.body.type === "BlockStatement" ? node.body.body : [node.body];
  const value =
    only?.type === "ExpressionStatement" ? only.expression : only?.type === "ReturnStatement" ? only.argument : only;
  return value && !more && !/(Statement|Declaration)$/.test(value.type)
    ? textOf(source, value)
    : `(${textOf(source, node)})()`;
}

function actualOf(source: string, assertion: Assertion): string {
  const { subject, settles } = assertion;
  if (settles === "rejects")
    return `await ${operand(attemptOf(source, assertion))}.then(() => Promise.reject(new Error("no rejection")), (error) => error)`;
  return settles ? `await ${operand(textOf(source, subject))}` : textOf(source, subject);
}

function exceptionOf(source: string, given: AnyNode | undefined): string | undefined {
  if (!given) return "Uncaught";
  const message = stringOf(given.type === "NewExpression" ? given.arguments[0] : given);
  if (message !== undefined) return `Uncaught ${quote(message)}`;
  return given.type === "Identifier" && /^\p{Lu}\p{Ll}/u.test(given.name)
    ? `Uncaught ${textOf(source, given)}`
    : undefined;
}

function throwing(source: string, assertion: Assertion): string {
  const [node] = assertion.given.map(bare);
  const given = node && operand(textOf(source, node));
  const message = "String(Object(error).message ?? error)";
  let test = `${message}.includes(${given})`;
  if (!node) test = "true";
  else if (node.type === "Literal" && node.regex) test = `${given}.test(${message})`;
  else if (node.type === "NewExpression" && nameOf(node.callee) !== "RegExp") test = `${message} === ${given}.message`;
  else if (node.type === "NewExpression") test = `${given}.test(${message})`;
  else if (exceptionOf(source, node) === `Uncaught ${given}` && node.type === "Identifier")
    test = `error instanceof ${given}`;
  const wait = assertion.settles ? "await " : "";
  const body = `try { ${wait}${operand(attemptOf(source, assertion))} } catch (error) { return ${test} } return false`;
  return `${wait}(${wait && "async "}() => { ${body} })()`;
}

/** Whether it holds a matcher such as `expect.any(Number)`. */
function isLoose(node: AnyNode): boolean {
  return holds(node, (part) => part.type === "MemberExpression" && nameOf(part.object) === "expect");
}

function matching(source: string, actual: string, wanted: AnyNode, isPartial: boolean): string | undefined {
  const node = bare(wanted);
  const all = (parts: (string | undefined)[]): string | undefined =>
    parts.includes(undefined) ? undefined : parts.join(" && ") || "true";
  const [inner] = node.type === "CallExpression" ? node.arguments.map(bare) : [];
  const text = inner && textOf(source, inner);
  if (
    node.type === "CallExpression" &&
    node.callee.type === "MemberExpression" &&
    nameOf(node.callee.object) === "expect"
  ) {
    const name = nameOf(node.callee);
    if (name === "anything") return `${actual} != null`;
    if (!inner) return undefined;
    if (name === "any") return `${actual} != null && Object(${actual}) instanceof ${text}`;
    if (name === "stringContaining") return `${actual}.includes(${text})`;
    if (name === "stringMatching") return `${actual}.search(${text}) >= 0`;
    if (name === "objectContaining") return matching(source, actual, inner, true);
    if (name !== "arrayContaining" || isLoose(inner)) return undefined;
    return `${operand(text ?? "")}.every((wanted) => ${actual}.some((item) => ${DEEP_EQUAL}(item, wanted)))`;
  }
  if (node.type === "ObjectExpression" && (isPartial || isLoose(node))) {
    const fields = node.properties.map((field) => {
      const key = field.type === "Property" && !field.computed ? nameOf(field.key) : undefined;
      const member = /^[a-z_$][\w$]*$/i.test(key ?? "") ? `.${key}` : `[${quote(key ?? "")}]`;
      return key === undefined || field.type !== "Property"
        ? undefined
        : matching(source, actual + member, field.value, isPartial);
    });
    return all(isPartial ? fields : [`Object.keys(${actual}).length === ${fields.length}`, ...fields]);
  }
  if (node.type === "ArrayExpression" && (isPartial || isLoose(node))) {
    const items = node.elements.map((item, at) =>
      item ? matching(source, `${actual}[${at}]`, item, isPartial) : undefined,
    );
    return all([`${actual}.length === ${items.length}`, ...items]);
  }
  if (isLoose(node) || (isPartial && readBy(`(${textOf(source, node)})`).length > 0 && actual === "actual"))
    return undefined;
  return node.type === "Literal" && !node.regex
    ? `${operand(actual)} === ${textOf(source, node)}`
    : `${DEEP_EQUAL}(${actual}, ${textOf(source, node)})`;
}

function primitively(actual: string, operator: string, expected: string): string {
  return `((a, b) => Object(b) !== b && a ${operator} b)(${actual}, ${expected})`;
}

function marginOf({ given: [, digits] }: Assertion): number | undefined {
  if (digits && (digits.type !== "Literal" || typeof digits.value !== "number")) return undefined;
  return Number(`5e${-Number(digits?.value ?? 2) - 1}`);
}
