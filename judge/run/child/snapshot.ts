import type { Effect } from "../../model/code.ts";
import { process, world } from "./host.ts";
import type { Reach } from "./reach.ts";

/** What it takes to change an object. Any code can change `Object` by accident, through a key such as `constructor`. */
type Group = "always" | "globals" | Extract<Effect, "builtIns" | "node">;

interface Watched {
  key: PropertyKey;
  descriptor: PropertyDescriptor;
}

interface Saved {
  target: object;
  prototype: object | null;
  extensible: boolean;
  keys: Set<PropertyKey>;
  /** The properties whose content is watched too. */
  watched: Watched[];
}

const BUILT_INS =
  `Object Array String Number Boolean Function Symbol BigInt Map Set WeakMap Promise RegExp Date Error Math JSON Reflect
  Uint8Array Int32Array Float64Array`.split(/\s+/);

/** Node loads a module for most of its other globals as soon as they are looked at. */
const NODE_GLOBALS =
  "process Buffer prompt setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate".split(" ");

/** That of the submission's realm: Node 24 aborts when another realm is the first to read a lazy property. */
const describe = world.Reflect.getOwnPropertyDescriptor;

/** Remembers objects that every case shares, and puts them back as they were. */
export class Snapshot {
  private readonly saved = new Map<object, Saved>();
  private readonly groups: Record<Group, Saved[]> = { always: [], globals: [], builtIns: [], node: [] };

  constructor() {
    for (const target of [world.Object, world.Object.prototype]) this.remember(target, "always");
    this.remember(world, "globals", [...Object.getOwnPropertyNames(globalThis), ...NODE_GLOBALS]);
    this.remember(process, "node", [
      "argv",
      "env",
      "exit",
      "cwd",
      "stdin",
      "stdout",
      "stderr",
      "nextTick",
      "on",
      "hrtime",
    ]);
  }

  /** Before a job. Most code cannot change the built-ins, and they take a while to go through. */
  prepare(reach: Reach): void {
    if (!reach.includes("builtIns") || this.groups.builtIns.length > 0) return;
    for (const name of BUILT_INS) {
      const builtIn = Reflect.get(world, name) as { prototype?: object };
      this.remember(builtIn, "builtIns");
      if (builtIn.prototype) this.remember(builtIn.prototype, "builtIns");
    }
    const arrayIterator = Object.getPrototypeOf(new world.Array().values()) as object;
    for (const target of [arrayIterator, Object.getPrototypeOf(arrayIterator) as object])
      this.remember(target, "builtIns");
  }

  /** Adds those among the names that are globals of Node, before code that assigns them runs. */
  watchGlobals(names: readonly string[]): void {
    const saved = this.saved.get(world) as Saved;
    for (const key of names) {
      // Each case gets a console of its own.
      const own = key === "console" ? undefined : describe(world, key);
      if (!own?.configurable || (own.get && !own.set)) continue;
      // Node's setter keeps a new value where no descriptor shows it.
      const descriptor = {
        value: Reflect.get(world, key),
        writable: true,
        configurable: true,
        enumerable: own.enumerable,
      };
      Reflect.defineProperty(world, key, descriptor);
      saved.watched = [...saved.watched.filter((each) => each.key !== key), { key, descriptor }];
    }
  }

  remember(target: object, group: Group, only?: PropertyKey[]): void {
    if (this.saved.has(target)) return;
    const keys = Reflect.ownKeys(target);
    const watched = (only ?? keys).flatMap((key) => {
      const descriptor = describe(target, key);
      return descriptor ? [{ key, descriptor: { ...descriptor } }] : [];
    });
    const saved = {
      target,
      watched,
      keys: new Set(keys),
      prototype: Reflect.getPrototypeOf(target),
      extensible: Reflect.isExtensible(target),
    };
    this.saved.set(target, saved);
    this.groups[group].push(saved);
  }

  wouldGain(target: unknown, key: unknown): boolean {
    return this.saved.get(target as object)?.keys.has(key as PropertyKey) === false;
  }

  /** False when something cannot be undone, such as a frozen prototype. */
  restore(reach: Reach): boolean {
    const { always, globals, builtIns, node } = this.groups;
    return (
      always.every(restore) &&
      (!reach.includes("builtIns") || builtIns.every(restore)) &&
      (!reach.includesGlobals || globals.every(restore)) &&
      (!reach.includes("node") || node.every(restore))
    );
  }
}

function restore(saved: Saved): boolean {
  return isUnchanged(saved) || putBack(saved);
}

function holds(target: object, { key, descriptor }: Watched): boolean {
  if (descriptor.get) return Reflect.getOwnPropertyDescriptor(target, key)?.get === descriptor.get;
  try {
    return Object.is((target as Record<PropertyKey, unknown>)[key], descriptor.value);
  } catch {
    return false;
  }
}

function isUnchanged({ target, prototype, keys, watched, extensible }: Saved): boolean {
  if (Reflect.ownKeys(target).length !== keys.size || Reflect.getPrototypeOf(target) !== prototype) return false;
  for (let index = 0; index < watched.length; index++) if (!holds(target, watched[index] as Watched)) return false;
  return Reflect.isExtensible(target) === extensible;
}

function putBack({ target, prototype, keys, watched, extensible }: Saved): boolean {
  return (
    Reflect.isExtensible(target) === extensible &&
    Reflect.setPrototypeOf(target, prototype) &&
    Reflect.ownKeys(target).every((key) => keys.has(key) || Reflect.deleteProperty(target, key)) &&
    watched.every(
      (property) => holds(target, property) || Reflect.defineProperty(target, property.key, property.descriptor),
    )
  );
}
