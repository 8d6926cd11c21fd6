import type { Node, ParamPattern } from "@oxc-project/types";
import { isCallable, keyName, nodesIn, type Callable } from "../typed.ts";
import { literalType, namedType, resolveType, withTypeParameters, type TypeScope } from "./annotations.ts";
import { STRING, UNKNOWN, VOID, unionOf, type FunctionSignature, type Parameter, type Type } from "./types.ts";

/** Overloads come first and the implementation last, as in the source. */
export function readFunction(overloads: Callable[], source: string, outer: TypeScope): FunctionSignature {
  const all = overloads.map((node) => {
    const scope = withTypeParameters(node, [], outer);
    const parameters = node.params.map((parameter) => readParameter(parameter, source, scope));
    return {
      parameters: parameters.filter(({ name }) => name !== "this"),
      returns: node.returnType ? resolveType(node.returnType, scope) : inferReturn(node, parameters, scope),
      returnsText: textOf(node.returnType?.typeAnnotation, source),
    };
  });
  const returns = unionOf((all.length > 1 ? all.slice(0, -1) : all).map((signature) => signature.returns));
  return { parameters: [], ...all.at(-1), returns };
}

function textOf(node: Node | null | undefined, source: string): string | undefined {
  return node ? source.slice(node.start, node.end) : undefined;
}

function readParameter(node: ParamPattern, source: string, scope: TypeScope): Parameter {
  if (node.type === "TSParameterProperty") return readParameter(node.parameter, source, scope);
  const initial = node.type === "AssignmentPattern" ? node.right : undefined;
  const pattern = node.type === "AssignmentPattern" ? node.left : node;
  const annotation = pattern.typeAnnotation?.typeAnnotation;
  const destructured: Type = pattern.type === "ObjectPattern" ? { kind: "object", fields: new Map() } : UNKNOWN;
  return {
    name: keyName(pattern.type === "RestElement" ? pattern.argument : pattern) ?? "",
    type: annotation ? resolveType(annotation, scope) : initial ? inferType(initial, scope) : destructured,
    optional: initial !== undefined || pattern.optional === true,
    rest: node.type === "RestElement",
    typeText: textOf(annotation, source),
    defaultText: textOf(initial, source),
  };
}

function inferReturn(node: Callable, parameters: Parameter[], scope: TypeScope): Type {
  if (node.generator) return { kind: "iterable", item: UNKNOWN };
  const locals = new Map(parameters.map(({ name, type }) => [name, type]));
  const results: Type[] = node.body?.type === "BlockStatement" ? [] : [inferType(node.body, scope, locals)];
  for (const part of nodesIn(node.body)) {
    if (part.type === "ReturnStatement") results.push(part.argument ? inferType(part.argument, scope, locals) : VOID);
    if (part.type !== "VariableDeclaration") continue;
    for (const { id, init } of part.declarations) {
      const initial = inferType(init, scope, locals);
      // A variable that starts out empty says nothing about what it will hold.
      const guess = initial.kind === "null" || initial.kind === "undefined" ? UNKNOWN : initial;
      locals.set(keyName(id) ?? "", id.typeAnnotation ? resolveType(id.typeAnnotation, scope) : guess);
    }
  }
  const item = results.length === 0 ? VOID : unionOf(results);
  return node.async ? { kind: "promise", item } : item;
}

/** Only what an expression shows at first sight. */
export function inferType(node: Node | null | undefined, scope: TypeScope, locals?: Map<string, Type>): Type {
  const inner = (part: Node): Type => inferType(part, scope, locals);
  switch (node?.type) {
    case "Literal":
      return literalType(node.value);
    case "TemplateLiteral":
      return STRING;
    case "Identifier":
      return node.name === "undefined" ? VOID : (locals?.get(node.name) ?? UNKNOWN);
    case "ThisExpression":
      return scope.bound.get("this") ?? UNKNOWN;
    case "ArrayExpression":
      return { kind: "array", item: UNKNOWN };
    case "ObjectExpression":
      return { kind: "object", fields: new Map(), item: UNKNOWN };
    case "NewExpression": {
      const given = node.typeArguments?.params.map((type) => resolveType(type, scope)) ?? [];
      return namedType(keyName(node.callee) ?? "", given, scope);
    }
    case "ConditionalExpression":
      return unionOf([inner(node.consequent), inner(node.alternate)]);
    case "CallExpression": {
      const { callee } = node;
      return callee.type === "MemberExpression" && keyName(callee.object) === "console" ? VOID : UNKNOWN;
    }
    case "TSAsExpression": {
      const asserted = resolveType(node.typeAnnotation, scope);
      return asserted.kind === "unknown" ? inner(node.expression) : asserted;
    }
    case "TSSatisfiesExpression":
      return inner(node.expression);
    default:
      return isCallable(node) ? { kind: "function" } : UNKNOWN;
  }
}
