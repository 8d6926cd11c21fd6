import { types } from "node:util";
import { spellings } from "../../base/names.ts";
import type { Instance } from "../../compile/instance.ts";
import type { Conventions } from "../../model/conventions.ts";
import { world } from "./host.ts";

type Getter = () => unknown;

const nodeGlobals = new Set(Reflect.ownKeys(world));

/** Finds a name however the submission offers it: exported in any style, only declared, or in the other casing. */
export function lookUp(
  instances: readonly Instance[],
  name: string,
  { otherCasing, esModules }: Conventions,
): Getter | undefined {
  if (!esModules) return instances[0]?.names.get(name);
  const found = findSpelling(instances, name);
  if (found || !otherCasing) return found;
  return spellings(name)
    .map((twin) => findSpelling(instances, twin))
    .find(Boolean);
}

export function knownNames(instances: readonly Instance[]): string[] {
  const names = instances.flatMap((instance) => [
    ...instance.names.keys(),
    ...holders(instance).flatMap((holder) => Object.keys(holder)),
  ]);
  return [...new Set(names)].filter((name) => name.length <= 100).slice(0, 1000);
}

function findSpelling(instances: readonly Instance[], name: string): Getter | undefined {
  for (const instance of instances) {
    const get = exported(instance, name);
    if (get) return get;
  }
  for (const instance of instances) {
    const get = instance.names.get(name);
    if (get) return get;
  }
  // A loose script can assign to a name that it never declares.
  return !nodeGlobals.has(name) && Object.hasOwn(world, name) ? () => Reflect.get(world, name) : undefined;
}

/** The objects whose properties count as exports. */
function holders({ namespace, commonJs }: Instance): object[] {
  return [namespace, namespace?.["default"], commonJs.exports].filter(
    (holder): holder is object => Object(holder) === holder && !types.isProxy(holder),
  );
}

function exported(instance: Instance, name: string): Getter | undefined {
  for (const holder of holders(instance)) {
    const isFunction = typeof holder === "function";
    if (isFunction && holder.name === name) return () => holder;
    if (!Object.hasOwn(holder, name) || (isFunction && name in Function.prototype)) continue;
    return () => {
      const value: unknown = Reflect.get(holder, name);
      return holder !== instance.namespace && usesThis(value, name)
        ? Function.prototype.bind.call(value, holder)
        : value;
    };
  }
  return undefined;
}

/** A method of an exported object may call its siblings through `this`. */
function usesThis(value: unknown, name: string): value is () => unknown {
  return typeof value === "function" && /^[a-z]/.test(name) && /\bthis\b/.test(Function.prototype.toString.call(value));
}
