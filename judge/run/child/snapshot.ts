import { process, world } from "./host.ts";

interface Saved {
  target: object;
  prototype: object | null;
  keys: PropertyKey[];
  descriptors: PropertyDescriptor[];
  extensible: boolean;
}

const SHARED =
  "Object Array String Number Boolean Function Symbol BigInt Map Set Promise RegExp Date Error Math JSON Reflect";

/** Remembers objects that every case shares, and puts them back as they were. */
export class Snapshot {
  private readonly saved = new Map<object, Saved>();

  constructor() {
    for (const name of SHARED.split(" ")) {
      const builtIn = Reflect.get(world, name) as { prototype?: object };
      this.remember(builtIn);
      if (builtIn.prototype) this.remember(builtIn.prototype);
    }
    const arrayIterator = Object.getPrototypeOf(new world.Array().values()) as object;
    for (const target of [arrayIterator, Object.getPrototypeOf(arrayIterator) as object, world, process])
      this.remember(target);
  }

  remember(target: object): void {
    if (this.saved.has(target)) return;
    const keys = Reflect.ownKeys(target);
    const descriptors = keys.map((key) => Reflect.getOwnPropertyDescriptor(target, key) as PropertyDescriptor);
    this.saved.set(target, {
      target,
      keys,
      descriptors,
      prototype: Reflect.getPrototypeOf(target),
      extensible: Reflect.isExtensible(target),
    });
  }

  /** False when something cannot be undone, such as a frozen prototype. */
  restore(): boolean {
    let restored = true;
    for (const saved of this.saved.values()) restored = (isUnchanged(saved) || putBack(saved)) && restored;
    return restored;
  }
}

function isUnchanged({ target, prototype, keys, descriptors, extensible }: Saved): boolean {
  if (Reflect.ownKeys(target).length !== keys.length || Reflect.getPrototypeOf(target) !== prototype) return false;
  try {
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index] as PropertyKey;
      const { get, set, value } = descriptors[index] as PropertyDescriptor;
      const same =
        get || set
          ? Reflect.getOwnPropertyDescriptor(target, key)?.get === get
          : Object.is(Reflect.get(target, key), value);
      if (!same) return false;
    }
  } catch {
    return false;
  }
  return Reflect.isExtensible(target) === extensible;
}

function putBack({ target, prototype, keys, descriptors, extensible }: Saved): boolean {
  const known = new Set(keys);
  const reset = (key: PropertyKey, descriptor: PropertyDescriptor): boolean => {
    // Some of Node's properties act when they are set, so what is unchanged is left alone.
    const current = Reflect.getOwnPropertyDescriptor(target, key);
    const same = current && current.get === descriptor.get && Object.is(current.value, descriptor.value);
    return same || Reflect.defineProperty(target, key, descriptor);
  };
  return (
    Reflect.isExtensible(target) === extensible &&
    Reflect.setPrototypeOf(target, prototype) &&
    Reflect.ownKeys(target).every((key) => known.has(key) || Reflect.deleteProperty(target, key)) &&
    keys.every((key, index) => reset(key, descriptors[index] as PropertyDescriptor))
  );
}
