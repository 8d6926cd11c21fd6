import type { Class, ClassElement, ParamPattern } from "@oxc-project/types";
import type { ParsedModule } from "../module.ts";
import { isCallable, keyName, nodesIn, type Callable } from "../typed.ts";
import { readFunction } from "../types/functions.ts";
import { printClass, printMethod, type RoutineStub } from "./print.ts";
import { NO_SCOPE, typeText, type TypeCopier } from "./types.ts";

export interface Style {
  typed: boolean;
  /** Without `typed`, in TypeScript: `unknown` stands for each type that is left out. */
  isBlank?: boolean;
  types: TypeCopier;
  /** The statements of every body. */
  body: string[];
  /** Whether a test or the description names this member. */
  isNamed(name: string): boolean;
}

/** Builds the signature part by part, so that no expression of the reference can come along. */
export function routineOf(
  name: string,
  node: Callable,
  module: ParsedModule,
  style: Style,
  first: string[] = [],
): RoutineStub {
  const { types, typed } = style;
  const lastRequired = node.params.findLastIndex((each) => !isOptional(each) && each.type !== "RestElement");
  const parameters = node.params.map((each, index) => parameterText(each, index, index > lastRequired, module, style));
  const mayInfer = typed && node.body && !node.generator && !/^(constructor$|set )/.test(name);
  const inferred = mayInfer ? typeText(readFunction([node], module.text, NO_SCOPE).returns) : undefined;
  return {
    name,
    isAsync: node.async,
    isGenerator: node.generator,
    typeParameters: typed ? types.copy(node.typeParameters, module) : "",
    parameters: parameters.join(", "),
    returns: (typed && types.copy(node.returnType?.typeAnnotation, module)) || inferred,
    body: node.body ? [...first, ...style.body] : undefined,
  };
}

function isOptional(node: ParamPattern): boolean {
  const inner = node.type === "TSParameterProperty" ? node.parameter : node;
  return inner.type === "AssignmentPattern" || inner.optional === true;
}

function parameterText(
  node: ParamPattern,
  index: number,
  mayOmit: boolean,
  module: ParsedModule,
  style: Style,
): string {
  if (node.type === "TSParameterProperty") {
    const isPublic = node.accessibility !== "private" && node.accessibility !== "protected";
    const modifier = isPublic ? (node.readonly ? "readonly " : "public ") : "";
    return modifier + parameterText(node.parameter, index, mayOmit, module, style);
  }
  const pattern = node.type === "AssignmentPattern" ? node.left : node;
  const bound = pattern.type === "RestElement" ? pattern.argument : pattern;
  const name = `${node.type === "RestElement" ? "..." : ""}${keyName(bound) ?? `argument${index + 1}`}`;
  if (style.isBlank)
    return `${name}${isOptional(node) && mayOmit ? "?" : ""}: unknown${node.type === "RestElement" ? "[]" : ""}`;
  if (!style.typed) return name;
  const written = style.types.copy(pattern.typeAnnotation?.typeAnnotation, module);
  const type = written || (node.type === "AssignmentPattern" ? (style.types.infer(node.right, module) ?? "any") : "");
  if (!isOptional(node)) return type ? `${name}: ${type}` : name;
  return mayOmit
    ? `${name}?${type && `: ${type}`}`
    : `${name}: ${type.includes("=>") ? `(${type})` : type} | undefined`;
}

export function classLines(name: string, node: Class, module: ParsedModule, style: Style): string[] {
  const { types } = style;
  const parent = node.superClass?.type === "Identifier" ? node.superClass.name : undefined;
  if (parent) types.named.add(parent);
  const contracts = (node.implements ?? []).map((each) => types.copy(each, module));
  const head = [
    `${node.abstract ? "abstract " : ""}class ${name}${types.copy(node.typeParameters, module)}`,
    ...(parent ? [`extends ${parent}${types.copy(node.superTypeArguments, module)}`] : []),
    ...(contracts.length > 0 ? [`implements ${contracts.join(", ")}`] : []),
  ];
  const members = node.body.body.map((member) => memberLines(member, parent !== undefined, module, style));
  return printClass(head.join(" "), members);
}

function memberLines(member: ClassElement, isDerived: boolean, module: ParsedModule, style: Style): string[] {
  if (member.type === "StaticBlock" || member.type === "TSIndexSignature") return [];
  const written = module.text.slice(member.key.start, member.key.end);
  const isAbstract = member.type.startsWith("TSAbstract");
  const isConstructor = "kind" in member && member.kind === "constructor";
  const isPrivate = /^(private|protected)$/.test(member.accessibility ?? "") && !isAbstract && !isConstructor;
  if (isPrivate || written.startsWith("#") || (written.startsWith("_") && !style.isNamed(written))) return [];
  if (member.computed && !/^Symbol\.\w+$/.test(written)) return [];

  const key = member.computed ? `[${written}]` : written;
  const modifiers = `${member.static ? "static " : ""}${isAbstract ? "abstract " : ""}`;
  const annotation = "typeAnnotation" in member ? member.typeAnnotation : undefined;
  const { value } = member;
  if (isCallable(value) && !annotation) {
    const accessor = "kind" in member && /^[gs]et$/.test(member.kind) ? `${member.kind} ` : "";
    const first = isConstructor && isDerived ? [superCall(value, style)] : [];
    return printMethod({ ...routineOf(accessor + key, value, module, style, first), modifiers });
  }
  if (!style.typed) return [`${modifiers}${key}${style.isBlank ? ": unknown" : ""};`];
  const type = style.types.copy(annotation?.typeAnnotation, module) || (style.types.infer(value, module) ?? "any");
  const mark = member.optional ? "?" : member.static || isAbstract ? "" : "!";
  return [`${modifiers}${"readonly" in member && member.readonly ? "readonly " : ""}${key}${mark}: ${type};`];
}

/** TypeScript demands the call, with as many arguments as the parent takes. */
function superCall(constructor: Callable, { typed }: Style): string {
  const call = nodesIn(constructor.body).find((node) => node.type === "CallExpression" && node.callee.type === "Super");
  const count = typed && call?.type === "CallExpression" ? call.arguments.length : 0;
  return `super(${Array<string>(count).fill("undefined!").join(", ")});`;
}
