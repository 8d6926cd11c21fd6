import { isBuiltin } from "node:module";
import type { AnyNode, Program } from "acorn";
import type { Sources } from "../base/sources.ts";
import { EFFECTS, type Effect } from "../model/code.ts";
import { isGlobal, isLanguageGlobal } from "./globals.ts";
import { importsOf, type Import } from "./imports.ts";
import { modulesOf } from "./module.ts";
import { freeNames, nameOf, targetsOf, type NameUse } from "./scope.ts";
import { walk } from "./tree.ts";

const USES_NODE: Effect[] = ["node", "pending", "outside"];

/** Node's other globals can do anything to the process. */
const GLOBAL_EFFECTS = new Map<string, readonly Effect[]>([
  ...["eval", "Function", "globalThis", "global"].map((name) => [name, EFFECTS] as const),
  ...["Promise", "Atomics", "FinalizationRegistry"].map((name) => [name, ["pending"]] as const),
  ...["setTimeout", "setInterval", "setImmediate", "queueMicrotask"].map((name) => [name, ["pending"]] as const),
  ...["Temporal", "performance"].map((name) => [name, ["clock"]] as const),
  ...["console", "structuredClone", "atob", "btoa", "Buffer", "URL", "undefined", "NaN", "Infinity"].map(
    (name) => [name, []] as const,
  ),
]);

/** Ways to a built-in, or to more code, that pass no global name. */
const MEMBER_EFFECTS = new Map<string | undefined, readonly Effect[]>([
  ...["prototype", "__proto__", "constructor", "getPrototypeOf"].map((name) => [name, ["builtIns"]] as const),
  ["fromAsync", ["pending"]],
  ["require", USES_NODE],
]);

/** The child puts the files on the disk when one of these is called: see `adaptFs`. */
const ONLY_READS = new Set(["readFileSync", "existsSync", "readdirSync"]);
const SELF_CONTAINED = /^(node:)?(assert|buffer|events|path|querystring|string_decoder|url|util)(\/|$)/;

/**
 * What a program may do, erring towards more. Code that hides a name on purpose gets past this, so it only ever
 * decides what work can be saved. `isOwn` tells the free names that are no globals here.
 */
export function effectsOf(tree: Program, isOwn?: (name: string) => boolean): Effect[] {
  const found = new Set([...importsOf({ tree }).flatMap(ofImport), ...ownEffects(tree, isOwn)]);
  return EFFECTS.filter((effect) => found.has(effect));
}

/** The names that a program assigns and declares nowhere. Those that are globals, it replaces. */
export function assignedFreely(tree: Program): string[] {
  const changed = changedIn(tree);
  return freeNames(tree).flatMap(({ node }) => (changed.has(node) ? [node.name] : []));
}

const changes = new WeakMap<Program, ReadonlySet<AnyNode>>();

/** The variables and the members that are assigned or deleted. */
function changedIn(tree: Program): ReadonlySet<AnyNode> {
  const known = changes.get(tree);
  if (known) return known;
  const patterns: AnyNode[] = [];
  walk(tree, (node) => {
    if (node.type === "AssignmentExpression" || node.type === "ForOfStatement" || node.type === "ForInStatement")
      patterns.push(node.left);
    else if (node.type === "UpdateExpression" || (node.type === "UnaryExpression" && node.operator === "delete"))
      patterns.push(node.argument);
  });
  const changed = new Set(patterns.flatMap(targetsOf));
  changes.set(tree, changed);
  return changed;
}

function ownEffects(tree: Program, isOwn?: (name: string) => boolean): Set<Effect> {
  const found = new Set<Effect>();
  const changed = changedIn(tree);
  walk(tree, (node) => {
    if ("async" in node && node.async) found.add("pending");
    if (node.type === "MemberExpression")
      for (const effect of MEMBER_EFFECTS.get(nameOf(node)) ?? []) found.add(effect);
  });
  for (const use of freeNames(tree))
    if (!isOwn?.(use.node.name)) for (const effect of ofName(use, changed)) found.add(effect);
  return found;
}

/** Of a program as it was written, apart from what it does through Node's modules. Without a tree, it may do anything. */
export function ownEffectsOf(sources: Sources | undefined): Effect[] {
  return (sources ? modulesOf(sources) : []).flatMap(({ tree, problem }) =>
    problem ? EFFECTS : [...ownEffects(tree)],
  );
}

export function isSelfContained(builtin: string): boolean {
  return SELF_CONTAINED.test(builtin);
}

function ofImport({ specifier, by, names }: Import): readonly Effect[] {
  if (specifier === undefined) return USES_NODE;
  if (!isBuiltin(specifier)) return by === "import()" ? ["pending"] : [];
  if (SELF_CONTAINED.test(specifier)) return ["node", "pending"];
  return names?.every((name) => ONLY_READS.has(name)) ? ["outside"] : USES_NODE;
}

function ofName(use: NameUse, changed: ReadonlySet<AnyNode>): readonly Effect[] {
  const { node, parent } = use;
  if (String(parent?.type) === "TSTypeReference") return [];
  if (node.name === "require")
    return isCalled(use) || (parent?.type === "MemberExpression" && nameOf(parent) === "main") ? [] : USES_NODE;
  const listed = GLOBAL_EFFECTS.get(node.name);
  if (!isLanguageGlobal(node.name)) return listed ?? (isGlobal(node.name) ? USES_NODE : []);
  if (listed?.length === 0) return listed;
  const isKept = parent?.type === "MemberExpression" ? !changed.has(parent) && parent.object === node : isOnlyUsed(use);
  return [...(listed ?? []), ...(isKept ? [] : ["builtIns" as const]), ...(readsClock(use) ? ["clock" as const] : [])];
}

function isCalled({ node, parent }: NameUse): boolean {
  return (parent?.type === "CallExpression" || parent?.type === "NewExpression") && parent.callee === node;
}

/** Calling a built-in, extending it, testing for it or mapping with it cannot change it. Handing it on might. */
function isOnlyUsed(use: NameUse): boolean {
  const { parent } = use;
  if (parent?.type === "CallExpression" && ["map", "filter"].includes(nameOf(parent.callee) ?? "")) return true;
  return isCalled(use) || ["BinaryExpression", "ClassDeclaration", "ClassExpression"].includes(parent?.type ?? "");
}

function readsClock({ node, parent }: NameUse): boolean {
  if (node.name !== "Date" || parent?.type === "BinaryExpression") return false;
  if (parent?.type === "NewExpression") return parent.arguments.length === 0;
  return parent?.type !== "MemberExpression" || !["UTC", "parse"].includes(nameOf(parent) ?? "");
}
