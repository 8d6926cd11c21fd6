import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import { importCandidates, isRelative } from "../base/sources.ts";
import { addExport, addExportsOf, exportOf, namespaceOf, type Instance } from "./instance.ts";
import type { Module, Program } from "./program.ts";

type Getters = ArrayLike<{ 0: string; 1: () => unknown }>;
type Factory = (...parameters: unknown[]) => (this: unknown) => unknown;

export interface Host {
  /** The global object that the modules see; it need not be the loader's own. */
  realm: typeof globalThis;
  /** Where the modules appear to be. */
  folder: string;
  /** Loads a module that is not part of the program, or returns undefined. */
  external(specifier: string): unknown;
}

const factories = new WeakMap<Module, { filename: string; factory: Factory }>();

/** Runs a compiled program. Each loader has its own instances of the modules, so it starts from a clean slate. */
export class Loader {
  readonly instances = new Map<string, Instance>();
  private readonly refreshers: (() => void)[] = [];
  private main: Instance["commonJs"] | undefined;

  constructor(
    private readonly program: Program,
    private readonly host: Host,
    private readonly runsAsMain = false,
  ) {}

  /** Returns a promise only if a module awaits at its top level. */
  start(): Promise<void> | undefined {
    return inOrder(this.program.entries.map((entry) => () => this.instantiate(entry).pending));
  }

  require(specifier: string, importer: string): unknown {
    const { namespace, commonJs } = this.resolve(specifier, importer);
    return namespace ?? commonJs.exports;
  }

  private locate(specifier: string, importer: string): string {
    const found = importCandidates(importer, specifier).find((path) => Object.hasOwn(this.program.modules, path));
    return isRelative(specifier) ? join(this.host.folder, found ?? join(dirname(importer), specifier)) : specifier;
  }

  private resolve(specifier: string, importer: string): Instance {
    const path = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
    const local = isRelative(path) ? importCandidates(importer, path) : [];
    const candidates = isAbsolute(path)
      ? importCandidates("", relative(this.host.folder, path).replaceAll(sep, "/"))
      : local;
    const found = candidates.find((candidate) => Object.hasOwn(this.program.modules, candidate));
    if (found !== undefined) return this.instantiate(found);
    const exports = candidates.length === 0 ? this.host.external(specifier) : undefined;
    if (exports !== undefined) return { path: specifier, names: new Map(), commonJs: { exports } };
    throw Object.assign(new this.host.realm.Error(`Cannot find module '${specifier}'`), { code: "MODULE_NOT_FOUND" });
  }

  private instantiate(path: string): Instance {
    const known = this.instances.get(path);
    if (known) return known;
    const module = this.program.modules[path] as Module;
    const { filename, factory } = this.factoryOf(module, path);
    const isMain = this.runsAsMain && !this.main;
    // Old scripts test for `module.parent` to tell an import from a run.
    const commonJs = { exports: new this.host.realm.Object(), filename, id: path, parent: isMain ? null : {} };
    const instance: Instance = { path, names: new Map(), commonJs };
    this.instances.set(path, instance);
    if (isMain) this.main = commonJs;

    const imported: Instance[] = [];
    const stars: number[] = [];
    const require = Object.assign((specifier: unknown) => this.require(String(specifier), path), {
      main: this.main ?? {},
      cache: {},
      resolve: (specifier: unknown) => this.locate(String(specifier), path),
    });
    const body = factory(
      commonJs.exports,
      require,
      commonJs,
      filename,
      dirname(filename),
      this.linker(instance, filename, imported, stars),
    );
    const awaited = (result: unknown): Promise<void> | undefined =>
      module.awaits ? Promise.resolve(result).then(() => undefined) : undefined;
    if (module.kind === "script") return Object.assign(instance, { pending: awaited(body.call(commonJs.exports)) });

    const steps = body.call(undefined) as Iterator<unknown>;
    const advance = (): Promise<void> | undefined => awaited(steps.next());
    const loads = module.requests.map((specifier, index) => () => {
      const count = this.instances.size;
      imported[index] = this.resolve(specifier, path);
      // Imports load one by one, so a module that was there already has finished, or waits for this one.
      return this.instances.size > count ? imported[index].pending : undefined;
    });
    const bind = (): undefined => {
      for (const request of stars) addExportsOf(instance, imported[request] as Instance);
      this.refresh();
    };
    return Object.assign(instance, { pending: inOrder([advance, ...loads, bind, advance, bind]) });
  }

  /** The `$assay` of `wrapModule`; called as a function it is `import()`. */
  private linker(instance: Instance, filename: string, imported: Instance[], stars: number[]): object {
    const dynamicImport = (specifier: unknown): Promise<unknown> =>
      this.host.realm.Promise.resolve().then(async () => {
        const target = this.resolve(String(specifier), instance.path);
        await target.pending;
        return namespaceOf(target);
      });
    return Object.assign(dynamicImport, {
      meta: {
        get url() {
          return pathToFileURL(filename).href;
        },
        filename,
        dirname: dirname(filename),
        main: instance.commonJs === this.main,
      },
      declare: (getters: Getters) => each(getters, (getter) => instance.names.set(getter[0], getter[1])),
      link: (getters: Getters, reexported: ArrayLike<number>, refresh: () => void) => {
        instance.namespace = Object.create(null) as Record<string, unknown>;
        each(getters, (getter) => addExport(instance, getter[0], getter[1]));
        each(reexported, (request) => stars.push(request));
        this.refreshers.push(refresh);
      },
      get: (request: number, name: string) => exportOf(imported[request], name),
      changed: (result: unknown) => {
        if (this.instances.size > 1) this.refresh();
        return result;
      },
    });
  }

  /** Imports are local copies, so they are read again whenever an export may have changed. */
  private refresh(): void {
    for (const refresh of this.refreshers) refresh();
  }

  private factoryOf(module: Module, path: string): { filename: string; factory: Factory } {
    let made = factories.get(module);
    if (!made) {
      const filename = join(this.host.folder, path);
      made = {
        filename,
        factory: compileFunction(`return ${module.code}`, [], { filename, lineOffset: -1 })() as Factory,
      };
      factories.set(module, made);
    }
    return made;
  }
}

/** The list comes from a realm whose array methods a submission may have replaced. */
function each<Item>(list: ArrayLike<Item>, use: (item: Item) => void): void {
  Array.prototype.forEach.call(list, use);
}

/** Runs steps in order, and stays synchronous for as long as they do. */
function inOrder(steps: (() => Promise<void> | undefined)[]): Promise<void> | undefined {
  for (const [index, step] of steps.entries()) {
    const pending = step();
    if (pending) return pending.then(() => inOrder(steps.slice(index + 1)));
  }
  return undefined;
}
