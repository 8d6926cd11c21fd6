import type { Class, Node } from "@oxc-project/types";
import { spellings } from "../../base/names.ts";
import { isRelative, type Sources } from "../../base/sources.ts";
import { isExports, readDeclared, valueIn, type Declared } from "../declarations.ts";
import { importsOf, resolveImport } from "../imports.ts";
import { modulesOf, type ParsedModule } from "../module.ts";
import { isCallable, keyName, nodesIn, typedTree, type Callable } from "../typed.ts";
import { isPlaceholder, isUndefined, mayHoldPlaceholder, throwsPlaceholder, withoutExport } from "./placeholder.ts";

/** What an exercise's stub depends on. A stub is known by its form, so that one of an earlier release is known too. */
export interface StubSetting {
  /** What the exercise's steps call. */
  names: readonly string[];
  /** What type cases ask about. A stub gives these no types. */
  typeNames: readonly string[];
  /** The only files that a stub imports. */
  provided: readonly string[];
  reference: Sources | undefined;
  /** Whether a test expects the very exception that a stub throws. */
  expectsPlaceholder(): boolean;
}

/** Whether it holds nothing but what a stub holds, whatever its name, layout and comments. In doubt it is work. */
export function isStub(module: ParsedModule, setting: StubSetting): boolean {
  if (!mayHoldPlaceholder(module.text) || !hasFormOfStub(module, setting)) return false;
  const models = setting.reference ? modulesOf(setting.reference) : [];
  const isThrowMeant = throwsPlaceholder(module) && (models.some(throwsPlaceholder) || setting.expectsPlaceholder());
  if (isThrowMeant || (models[0] && hasFormOfStub(models[0], setting))) return false;
  if (!setting.reference) return true;
  const declared = readDeclared(setting.reference);
  return typedTree(module).body.every((statement) => follows(withoutExport(statement), declared, setting));
}

function hasFormOfStub(module: ParsedModule, setting: StubSetting): boolean {
  const isProvided = (specifier: string): boolean =>
    resolveImport("stub", specifier, (path) => setting.provided.includes(path)) !== undefined;
  if (importsOf(module).some(({ specifier = "." }) => isRelative(specifier) && !isProvided(specifier))) return false;
  const statements = typedTree(module)
    .body.filter((statement) => !isPlumbing(statement))
    .map(withoutExport);
  if (isPlaceholder(statements)) return true;
  return statements.every((node) => isBare(node, setting)) && statements.some((node) => leavesGap(node, setting));
}

/** Imports and exports of names, also as a compiler writes them. */
function isPlumbing(node: Node): boolean {
  if (node.type === "ImportDeclaration") return node.specifiers.length > 0;
  if (node.type === "ExportNamedDeclaration") return !node.declaration && !node.source;
  if (node.type !== "ExpressionStatement") return node.type === "EmptyStatement";
  return node.directive !== undefined || marksModule(node) || exportsNames(node.expression);
}

/** The line with which TypeScript starts a CommonJS module. */
export function marksModule(node: Node): boolean {
  const call = node.type === "ExpressionStatement" ? node.expression : undefined;
  const [target, key] = call?.type === "CallExpression" ? call.arguments : [];
  return !!target && !!key && isExports(target) && keyName(key) === "__esModule";
}

function exportsNames(node: Node): boolean {
  if (node.type !== "AssignmentExpression") return false;
  const { left, right } = node;
  const isName = (value: Node): boolean =>
    value.type === "Identifier" || isUndefined(value) || (value.type === "Property" && isName(value.value));
  const values: Node[] = right.type === "ObjectExpression" ? right.properties : [right];
  return (
    (isExports(left) || (left.type === "MemberExpression" && isExports(left.object))) &&
    values.length > 0 &&
    (values.every(isName) || exportsNames(right))
  );
}

/** A declaration with nothing filled in. */
function isBare(node: Node, setting: StubSetting): boolean {
  if (node.type === "VariableDeclaration") return node.declarations.every((each) => isBare(each, setting));
  const isAsked = isAmong(nameOf(node), setting.typeNames);
  if (isAsked && !isUntyped(node)) return false;
  if (/^TS(TypeAlias|Interface|Enum)Declaration$/.test(node.type)) return true;
  const value = valueIn(node);
  if (value?.type !== "ClassDeclaration") return isUndefined(value) || (isCallable(value) && isUnwritten(value));
  return value.body.body.every(
    (member) => "value" in member && (!member.value || (isCallable(member.value) && isUnwritten(member.value))),
  );
}

/** An overload or an abstract method has no body at all. */
function isUnwritten({ body, params }: Callable): boolean {
  if (params.some((each) => nodesIn(each).some(({ type }) => type === "AssignmentPattern"))) return false;
  if (body?.type !== "BlockStatement") return !body;
  const [first, ...rest] = body.body;
  const call = first?.type === "ExpressionStatement" ? first.expression : undefined;
  const callsParent = call?.type === "CallExpression" && call.callee.type === "Super";
  return isPlaceholder(callsParent && call.arguments.every(isUndefined) ? rest : body.body);
}

/** `unknown` is its only type. A class keeps its head, which the student does not have to write. */
function isUntyped(node: Node): boolean {
  if (node.type === "TSInterfaceDeclaration") return false;
  if (node.type === "TSEnumDeclaration") return node.body.members.length === 0;
  if (node.type === "TSTypeAliasDeclaration")
    return (
      node.typeAnnotation.type === "TSUnknownKeyword" &&
      (node.typeParameters?.params ?? []).every((each) => !each.constraint && !each.default)
    );
  return nodesIn(node.type === "ClassDeclaration" ? node.body : node, true).every(
    (part) =>
      !("returnType" in part && part.returnType) &&
      (!part.type.startsWith("TS") ||
        /^TS(TypeAnnotation|(Unknown|Any)Keyword|ArrayType|NonNull|ParameterProperty|Abstract|EmptyBody)/.test(
          part.type,
        )),
  );
}

/** Whether a bare declaration is one that a student has to fill in. */
function leavesGap(node: Node, setting: StubSetting): boolean {
  if (node.type === "VariableDeclaration") return node.declarations.some((each) => leavesGap(each, setting));
  if (nodesIn(node, true).some((part) => isCallable(part) && part.body)) return true;
  return (
    isAmong(nameOf(node), node.type === "VariableDeclarator" ? setting.names : []) ||
    isAmong(nameOf(node), setting.typeNames)
  );
}

/** A type of the student's own is work, and so is a class that inherits the constructor which it had to write. */
function follows(node: Node, { byName }: Declared, { typeNames }: StubSetting): boolean {
  const name = nameOf(node);
  const models = byName.get(name ?? "")?.map((each) => valueIn(each.node));
  if (node.type.startsWith("TS")) return models !== undefined || isAmong(name, typeNames);
  if (node.type !== "ClassDeclaration" || hasConstructor(node)) return true;
  return !models?.some((model) => model?.type.startsWith("Class") && hasConstructor(model as Class));
}

function hasConstructor({ body }: Class): boolean {
  return body.body.some((member) => "kind" in member && member.kind === "constructor");
}

function nameOf(node: Node): string | undefined {
  return "id" in node && node.id ? keyName(node.id) : undefined;
}

function isAmong(name: string | undefined, names: readonly string[]): boolean {
  return names.some((each) => spellings(each).includes(name ?? ""));
}
