import { isTagged, itemsOf, keysOf, kindOf, type Tagged, type Value } from "./value.ts";

/** Rebuilds a value for an exercise's own code. Class instances get a class of the same name, without methods. */
export function decode(value: Value, ancestors: readonly object[] = []): unknown {
  if (Array.isArray(value)) {
    const list: unknown[] = [];
    const inner = [...ancestors, list];
    list.length = value.length;
    value.forEach((item, index) => {
      if (kindOf(item) !== "hole") list[index] = decode(item, inner);
    });
    return list;
  }
  return isTagged(value) ? decodeTagged(value, ancestors) : value;
}

function decodeTagged(value: Tagged, ancestors: readonly object[]): unknown {
  const fill = <Container extends object>(
    container: Container,
    add: (item: unknown, key: unknown) => void,
  ): Container => {
    const inner = [...ancestors, container];
    const keys = keysOf(value);
    itemsOf(value).forEach((item, index) => add(decode(item, inner), decode(keys[index] ?? null, inner)));
    return container;
  };
  switch (value.t) {
    case "undefined":
    case "hole":
      return undefined;
    case "number":
      return Number(value.text);
    case "bigint":
      return BigInt(value.text);
    case "symbol":
      return Symbol(value.text);
    case "date":
      return new Date(value.text);
    case "regexp":
      return regExp(value.text);
    case "function":
      return () => undefined;
    case "opaque":
    case "cut":
      return Symbol(value.t);
    case "cycle":
      return ancestors.at(-value.up);
    case "typed":
      return typedArray(value.name, decode(value.items, ancestors) as unknown[]);
    case "set": {
      const set = new Set<unknown>();
      return fill(set, (item) => set.add(item));
    }
    case "map":
    case "dict": {
      const map = new Map<unknown, unknown>();
      return fill(map, (item, key) => map.set(key, item));
    }
    case "error":
    case "object": {
      const object =
        value.t === "error"
          ? errorNamed(value.name, value.text)
          : value.name === undefined
            ? {}
            : instanceNamed(value.name);
      // Defining, unlike assigning, treats a key named __proto__ as data.
      const open = { enumerable: true, writable: true, configurable: true };
      return fill(object, (item, key) => Object.defineProperty(object, String(key), { value: item, ...open }));
    }
  }
}

function instanceNamed(name: string): object {
  return new (Object.defineProperty(class {}, "name", { value: name }))();
}

function errorNamed(name: string, message: string): Error {
  const standard = [Error, TypeError, RangeError, SyntaxError, ReferenceError].find((kind) => kind.name === name);
  return standard ? new standard(message) : Object.assign(new Error(message), { name });
}

function regExp(text: string): unknown {
  const end = text.lastIndexOf("/");
  try {
    return new RegExp(text.slice(1, end), text.slice(end + 1));
  } catch {
    return Symbol("regexp");
  }
}

function typedArray(name: string, items: unknown[]): unknown {
  const maker: unknown = /^(Buffer|\w+\dArray|Uint8ClampedArray)$/.test(name) && Reflect.get(globalThis, name);
  try {
    return (maker as { from(items: unknown[]): unknown }).from(items);
  } catch {
    return items;
  }
}
