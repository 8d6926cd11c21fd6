/** One run of one module. */
export interface Instance {
  path: string;
  /** Top-level names, exported or not. */
  names: Map<string, () => unknown>;
  /** Present for an ES module. */
  namespace?: Record<string, unknown>;
  commonJs: { exports: unknown };
  /** Present if it, or something that it imports, waits at its top level. */
  pending?: Promise<void>;
}

const commonJsNamespaces = new WeakMap<Instance, object>();

/** What `import * as` gives. */
export function namespaceOf(instance: Instance): object {
  if (instance.namespace) return instance.namespace;
  const { exports } = instance.commonJs;
  const namespace =
    commonJsNamespaces.get(instance) ?? (Object.create(Object(exports), { default: { value: exports } }) as object);
  commonJsNamespaces.set(instance, namespace);
  return namespace;
}

export function exportOf(instance: Instance | undefined, name: string): unknown {
  if (!instance) return undefined;
  if (name === "*") return namespaceOf(instance);
  if (!instance.namespace && name === "default") return instance.commonJs.exports;
  try {
    return Reflect.get(instance.namespace ?? Object(instance.commonJs.exports), name);
  } catch {
    // In a cycle of imports, the export may not be initialised yet.
    return undefined;
  }
}

export function addExport({ namespace }: Instance, name: string, get: () => unknown): void {
  if (namespace && !(name in namespace)) Object.defineProperty(namespace, name, { get, enumerable: true });
}

/** `export * from`. */
export function addExportsOf(instance: Instance, source: Instance): void {
  for (const name of Object.keys(source.namespace ?? Object(source.commonJs.exports))) {
    if (name !== "default") addExport(instance, name, () => exportOf(source, name));
  }
}
