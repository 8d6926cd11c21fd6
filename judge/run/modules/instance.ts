import type { Module } from "../../compile/program.ts";

/** The `module` of CommonJS. */
export interface CommonJs {
  exports: unknown;
  filename: string;
  id: string;
  /** Old scripts test it to tell an import from a run. */
  parent: object | null;
  loaded: boolean;
}

/** One run of one module. */
export class Instance {
  /** Reads a top-level name. Present once its code has started. */
  read: ((name: string) => unknown) | undefined;
  private linked: object | undefined;

  constructor(
    readonly path: string,
    readonly module: Module,
    readonly commonJs: CommonJs,
  ) {}

  /** Present for an ES module that is linked. That of a lone one takes longer to make than the module takes to load. */
  get namespace(): object | undefined {
    const { module } = this;
    if (module.kind !== "lone" || !this.read) return this.linked;
    return (this.linked ??= namespaceOf(module.exports.map(([name, local]) => [name, () => this.read?.(local)])));
  }

  set namespace(linked: object) {
    this.linked = linked;
  }
}

/** What modules run in. */
export interface Host {
  /** The global object that the modules see; it need not be the loader's own. */
  realm: typeof globalThis;
  /** Where the modules appear to be. */
  folder: string;
  /** Loads a module that is not part of the program, or returns undefined. */
  external(specifier: string): object | undefined;
  /** Set when the modules of packages must run anew, because they may hold on to a clock or a document. */
  isFresh?: boolean | undefined;
  /** What instrumented code calls. */
  hit?: ((site: number) => void) | undefined;
}

/** An object like a module's namespace, for where V8 makes none. */
export function namespaceOf(getters: readonly (readonly [string, () => unknown])[]): object {
  const namespace = Object.create(null, { [Symbol.toStringTag]: { value: "Module" } }) as object;
  for (const [name, get] of getters) Object.defineProperty(namespace, name, { get, enumerable: true });
  return Object.preventExtensions(namespace);
}

/** Nothing can change one, so all cases share it. */
const namespaces = new WeakMap<object, object>();

/** What `import * as` gives for a module outside the program. */
export function namespaceAround(external: object): object {
  const namespace =
    namespaces.get(external) ??
    namespaceOf(exportNames(external).map((name) => [name, () => exportOf(external, name)]));
  namespaces.set(external, namespace);
  return namespace;
}

/** The exports of one of Node's modules. */
export function exportNames(external: object): string[] {
  return [...new Set(["default", ...Object.keys(external)])].sort();
}

export function exportOf(commonJsExports: unknown, name: string): unknown {
  const wasEsModule =
    Reflect.get(Object(commonJsExports), Symbol.toStringTag) === "Module" && "default" in Object(commonJsExports);
  return name === "default" && !wasEsModule ? commonJsExports : Reflect.get(Object(commonJsExports), name);
}
