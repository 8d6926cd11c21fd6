import { types } from "node:util";
import { spellings } from "../../base/names.ts";
import type { Conventions } from "../../model/conventions.ts";
import type { Instance } from "../modules/instance.ts";
import type { Loader } from "../modules/loader.ts";
import { world } from "./host.ts";

export interface Offer {
  get(): unknown;
  /** The exported object that it is a property of, whose siblings a function may call through `this`. */
  holder?: object;
}

const nodeGlobals = new Set(Reflect.ownKeys(world));

export function isNodeGlobal(name: string): boolean {
  return nodeGlobals.has(name);
}

/** Finds a name however the submission offers it: exported in any style, only declared, or in the other casing. */
export function lookUp(loader: Loader, name: string, { otherCasing, esModules }: Conventions): Offer | undefined {
  // By far the commonest: the first entry exports it.
  const main = loader.instances.get(loader.program.entries[0] ?? "");
  const local =
    esModules && main?.read && main.module.kind === "lone" && main.module.exports.find((pair) => pair[0] === name);
  if (local) return { get: () => main.read?.(local[1]) };
  const { entries, helpers } = running(loader);
  if (!esModules) return entries[0] && declared(entries[0], name);
  const isSole = name === loader.program.soleName && entries.length === 1;
  const anonymous = isSole ? anonymousExport(entries[0] as Instance) : undefined;
  const exact = findSpelling(entries, helpers, name, anonymous);
  if (exact || !otherCasing) return exact ?? anonymous;
  for (const spelling of spellings(name).slice(1)) {
    const found = findSpelling(entries, helpers, spelling, anonymous);
    if (found) return found;
  }
  return anonymous;
}

export function knownNames(loader: Loader): string[] {
  const { entries, helpers } = running(loader);
  const names = [...entries, ...helpers].flatMap((instance) => [
    ...instance.module.names,
    ...holders(instance).flatMap((holder) =>
      types.isModuleNamespaceObject(holder) ? Object.getOwnPropertyNames(holder) : Object.keys(holder),
    ),
  ]);
  return [...new Set(names)].filter((name) => name.length <= 100).slice(0, 1000);
}

/** Undefined too for a name whose declaration has not been reached. */
export function valueOf(offer: Offer | undefined): unknown {
  try {
    return offer?.get();
  } catch {
    return undefined;
  }
}

function running({ instances, program }: Loader): { entries: Instance[]; helpers: Instance[] } {
  return {
    entries: program.entries.flatMap((path) => instances.get(path) ?? []),
    helpers: [...instances.values()].filter(
      ({ path, read }) => read && !program.entries.includes(path) && !program.beside?.files.includes(path),
    ),
  };
}

function findSpelling(entries: Instance[], helpers: Instance[], name: string, anonymous?: Offer): Offer | undefined {
  const first = (instances: Instance[], find: typeof declared): Offer | undefined =>
    instances.map((instance) => find(instance, name)).find(Boolean);
  const offered = first(entries, exported);
  if (offered) return offered;
  // An entry's own function comes before a helper's, but a demo's variable of the same name does not.
  const own = first(entries, declared);
  if (own && (helpers.length === 0 || typeof valueOf(own) === "function")) return own;
  const helper = first(helpers, exported) ?? own ?? first(helpers, declared);
  return helper ? (anonymous ?? helper) : assignedLoosely(name);
}

function declared({ module, read }: Instance, name: string): Offer | undefined {
  return read && module.names.includes(name) ? { get: () => read(name) } : undefined;
}

function assignedLoosely(name: string): Offer | undefined {
  return !nodeGlobals.has(name) && Object.hasOwn(world, name) ? { get: () => Reflect.get(world, name) } : undefined;
}

/** The objects whose properties count as exports. */
function holders({ namespace, commonJs }: Instance): object[] {
  return [namespace, namespace && valueOf({ get: () => Reflect.get(namespace, "default") }), commonJs.exports].filter(
    (holder): holder is object => Object(holder) === holder && !types.isProxy(holder),
  );
}

function exported(instance: Instance, name: string): Offer | undefined {
  const { namespace } = instance;
  if (namespace && name in namespace) return { get: () => Reflect.get(namespace, name) };
  for (const holder of holders(instance)) {
    const isFunction = typeof holder === "function";
    if (isFunction && holder.name === name) return { get: () => holder };
    if (holder === namespace || !Object.hasOwn(holder, name) || (isFunction && name in Function.prototype)) continue;
    return { get: () => Reflect.get(holder, name), holder };
  }
  return undefined;
}

function anonymousExport(entry: Instance): Offer | undefined {
  const found = holders(entry).find((holder) => typeof holder === "function" && ["", "default"].includes(holder.name));
  return found && { get: () => found };
}
