import { isBuiltin } from "node:module";
import type { AnyNode, Program } from "acorn";
import type { Sources } from "../base/sources.ts";
import { EFFECTS, READERS, type Effect } from "../model/code.ts";
import { isGlobal, isLanguageGlobal } from "./globals.ts";
import { importsOf, type Import } from "./imports.ts";
import { modulesOf } from "./module.ts";
import { membersUsed } from "./module-members.ts";
import { changedIn, freeNames, nameOf, type NameUse } from "./scope.ts";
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

/** The members of Node's modules that change nothing, and leave nothing pending. */
const HARMLESS = new Map<string, readonly string[]>([
  ["fs", READERS],
  ["path", "basename dirname extname isAbsolute join normalize parse relative resolve sep".split(" ")],
]);
const SELF_CONTAINED = /^(node:)?(assert|buffer|events|path|querystring|string_decoder|url|util)(\/|$)/;

interface Names {
  /** Tells the free names that are no globals here. */
  isOwn?: (name: string) => boolean;
  /** The variables that other code may take from it, besides its exports. Without this, that may be any. */
  taken?: readonly string[] | undefined;
}

/**
 * What a program may do, erring towards more. Code that hides a name on purpose gets past this, so it only ever
 * decides what work can be saved.
 */
export function effectsOf(tree: Program, { isOwn, taken }: Names = {}): Effect[] {
  const imported = importsOf({ tree }).flatMap((each) => ofImport(tree, each, taken));
  const found = new Set([...imported, ...ownEffects(tree, isOwn)]);
  return EFFECTS.filter((effect) => found.has(effect));
}

/** The names that a program assigns and declares nowhere. Those that are globals, it replaces. */
export function assignedFreely(tree: Program): string[] {
  const changed = changedIn(tree);
  return freeNames(tree).flatMap(({ node }) => (changed.has(node) ? [node.name] : []));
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

function ofImport(tree: Program, imported: Import, taken: Names["taken"]): readonly Effect[] {
  const { specifier, by } = imported;
  if (specifier === undefined) return USES_NODE;
  if (!isBuiltin(specifier)) return by === "import()" ? ["pending"] : [];
  const harmless = HARMLESS.get(specifier.replace(/^node:/, ""));
  if (harmless && holdsOnly(membersUsed(tree, imported, taken), harmless))
    return SELF_CONTAINED.test(specifier) ? [] : ["outside"];
  return SELF_CONTAINED.test(specifier) ? ["node", "pending"] : USES_NODE;
}

function holdsOnly(members: ReadonlySet<string | undefined>, allowed: readonly string[]): boolean {
  return members.size === allowed.filter((name) => members.has(name)).length;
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
