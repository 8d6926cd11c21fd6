// What can be seen of an object's class, whatever its realm.

/** For an instance that keeps its fields private, these are what can be seen of it. */
export function gettersOf(value: object): string[] {
  const names = new Set<string>();
  for (const prototype of classPrototypes(value)) {
    for (const [key, { get }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) if (get) names.add(key);
  }
  return [...names];
}

export function hasPrivateFields(value: object): boolean {
  return classPrototypes(value).some((prototype) =>
    /this\.#/.test(Function.prototype.toString.call(prototype.constructor)),
  );
}

function classPrototypes(value: object): object[] {
  const chain: object[] = [];
  for (let next: unknown = Object.getPrototypeOf(value); next && chain.length < 20; next = Object.getPrototypeOf(next))
    chain.push(next as object);
  return chain.slice(0, -1);
}

/** Undefined for a plain object, with or without a prototype. */
export function className(value: object): string | undefined {
  const prototype: unknown = Object.getPrototypeOf(value);
  if (typeof prototype !== "object" || prototype === null) return undefined;
  const name: unknown = prototype.constructor?.name;
  if (name !== "Object") return typeof name === "string" ? name.slice(0, 100) : "";
  // Iterators and generators have no constructor of their own.
  return Symbol.toStringTag in value ? "" : undefined;
}

/** The names of its class and of the classes above that, up to but without `Object`. */
export function classNames(value: object): string[] {
  return classPrototypes(value).map((prototype) => String(prototype.constructor?.name).slice(0, 100));
}

export const LACKING: unique symbol = Symbol("lacking");

/** Reads a field or a getter, or calls a method that takes no arguments. What `Object` gives every value is lacking. */
export function readMember(value: object, member: string): unknown {
  const name = member.replace(/\(\)$/, "");
  if (![value, ...classPrototypes(value)].some((holder) => Object.hasOwn(holder, name))) return LACKING;
  const found: unknown = Reflect.get(value, name);
  if (name === member) return typeof found === "function" ? LACKING : found;
  return typeof found === "function" && found.length === 0 ? Reflect.apply(found, value, []) : LACKING;
}

/** What code gave an error to carry. Those of Node's own errors say how Node works, and not what was promised. */
export function errorFields(error: Error): string[] {
  const { code, errno } = error as NodeJS.ErrnoException;
  if (errno !== undefined || String(code).startsWith("ERR_")) return [];
  const own = [...Object.keys(error), ...(Object.hasOwn(error, "cause") ? ["cause"] : [])];
  return [...new Set(own)].filter((key) => !["name", "message", "stack"].includes(key)).slice(0, 100);
}
