import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import { importCandidates, isRelative } from "../../base/sources.ts";
import type { Module, Program } from "../../compile/program.ts";
import { exportOf, Instance, namespaceAround, type CommonJs, type Host } from "./instance.ts";
import { Linker, type Import } from "./linker.ts";
import { PackageLoader } from "./packages.ts";

type Wrapper = (...parameters: unknown[]) => unknown;

/** A compiled wrapper serves every instance, so its `import()` goes to the loader that ran it last. */
const wrappers = new WeakMap<Module, { filename: string; run: Wrapper; loader: Loader }>();
const sharedPackages = new WeakMap<object, PackageLoader>();

const isEsModule = ({ kind }: Module): boolean => kind === "module";

/** The `$assay` of one instance. */
class Hooks {
  readonly hit: Host["hit"];
  // Truly private, because a module can reach this object.
  readonly #loader: Loader;
  readonly #instance: Instance;
  #meta: object | undefined;

  constructor(loader: Loader, instance: Instance) {
    this.#loader = loader;
    this.#instance = instance;
    this.hit = loader.host.hit;
  }

  get meta(): object {
    return (this.#meta ??= this.#loader.metaOf(this.#instance));
  }

  declare(read: Instance["read"]): void {
    this.#instance.read = read;
  }

  take(specifier: string, name?: string): unknown {
    return this.#loader.take(specifier, name);
  }
}

/** Runs a compiled program. Each loader has its own instances of the modules, so it starts from a clean slate. */
export class Loader {
  readonly instances = new Map<string, Instance>();
  private readonly cache = Object.create(null) as Record<string, CommonJs>;
  private linker: Linker | undefined;
  private ownPackages: PackageLoader | undefined;

  constructor(
    readonly program: Program,
    readonly host: Host,
    private readonly runsAsMain = false,
  ) {}

  get needsLinking(): boolean {
    return Object.values(this.program.modules).some(isEsModule);
  }

  /** Linking is asynchronous and `require` is not, so all ES modules are linked before any code runs. */
  link(): Promise<void> | undefined {
    const paths = Object.keys(this.program.modules).filter((path) => isEsModule(this.moduleAt(path)));
    return paths.length > 0 ? (this.linker = new Linker(this)).linkAll(paths) : undefined;
  }

  /** Runs the entries. Returns a promise only if a module awaits at its top level. */
  start(entries: readonly string[] = this.program.entries): Promise<void> | undefined {
    for (let index = 0; index < entries.length; index++) {
      const pending = this.run(entries[index] as string);
      if (pending) return pending.then(() => this.start(entries.slice(index + 1)));
    }
    return undefined;
  }

  require(specifier: string, importer: string): unknown {
    const found = this.resolve(specifier, importer, "MODULE_NOT_FOUND");
    if (typeof found !== "string") return found;
    if (this.linker?.awaits(found))
      throw this.error("require() cannot load a module that has top-level await", "ERR_REQUIRE_ASYNC_MODULE");
    void this.run(found);
    const { namespace, commonJs } = this.instanceAt(found);
    return namespace ?? commonJs.exports;
  }

  importerFor(path: string): Import {
    return (specifier) => (this.linker ??= new Linker(this)).import(specifier, path);
  }

  /** The `require` of the file at this path or URL. */
  requireFor(file: string): (specifier: unknown) => unknown {
    const importer = this.pathOf(file);
    const locate = (specifier: unknown): string => {
      const path = this.find(String(specifier), importer) ?? join(dirname(importer), String(specifier));
      return isRelative(String(specifier)) ? join(this.host.folder, path) : String(specifier);
    };
    return Object.assign((specifier: unknown) => this.require(String(specifier), importer), {
      main: this.runsAsMain ? this.instanceAt(this.program.entries[0] ?? "").commonJs : {},
      cache: this.cache,
      resolve: locate,
    });
  }

  /** A path in the program, or the exports of a module outside it. */
  resolve(specifier: string, importer: string, code: string): string | object {
    return this.find(specifier, importer) ?? this.outside(specifier, code);
  }

  instanceAt(path: string): Instance {
    let instance = this.instances.get(path);
    if (!instance) {
      const module = this.moduleAt(path);
      const filename = wrappers.get(module)?.filename ?? join(this.host.folder, path);
      const isMain = this.runsAsMain && path === this.program.entries[0];
      const exports = new this.host.realm.Object();
      const commonJs = { exports, filename, loaded: false, id: isMain ? "." : filename, parent: isMain ? null : {} };
      this.instances.set(path, (instance = new Instance(path, module, commonJs)));
    }
    return instance;
  }

  /** The values of `WRAPPER_PARAMETERS`. */
  parametersOf(instance: Instance): unknown[] {
    const { path, module, commonJs } = instance;
    const hooks = new Hooks(this, instance);
    // Without `borrows`, its parameters have names that it cannot know.
    if (module.kind === "lone" && !module.borrows)
      return [undefined, undefined, undefined, undefined, undefined, hooks];
    return [commonJs.exports, this.requireFor(path), commonJs, commonJs.filename, dirname(commonJs.filename), hooks];
  }

  metaOf({ commonJs: { filename, parent } }: Instance): object {
    const url = (): string => pathToFileURL(filename).href;
    return {
      dirname: dirname(filename),
      filename,
      main: parent === null,
      resolve: (specifier: string) => (isRelative(specifier) ? new URL(specifier, url()).href : specifier),
      get url() {
        return url();
      },
    };
  }

  /** Runs a module unless it has been started. */
  run(path: string): Promise<void> | undefined {
    if (isEsModule(this.moduleAt(path))) return this.linker?.evaluate(path);
    const known = this.instanceAt(path);
    if (Object.hasOwn(this.cache, known.commonJs.filename)) return undefined;
    // It failed, or was taken out of `require.cache`.
    if (known.read) this.instances.delete(path);
    const instance = this.instanceAt(path);
    const { module, commonJs } = instance;
    this.cache[commonJs.filename] = commonJs;
    try {
      const self = module.kind === "lone" ? undefined : commonJs.exports;
      const result = Reflect.apply(this.wrapperOf(instance), self, this.parametersOf(instance));
      commonJs.loaded = true;
      return module.awaits ? (result as Promise<void>) : undefined;
    } finally {
      if (!commonJs.loaded) delete this.cache[commonJs.filename];
    }
  }

  private outside(specifier: string, code: string): object {
    const found = this.packages()?.import(specifier) ?? this.host.external(specifier);
    if (found === undefined) throw this.error(`Cannot find module '${specifier}'`, code);
    return found;
  }

  /** Loading a package takes longer than most cases do, so its modules serve them all where they can. */
  private packages(): PackageLoader | undefined {
    const code = this.program.packages;
    if (!code || this.ownPackages) return this.ownPackages;
    this.ownPackages = (this.host.isFresh ? undefined : sharedPackages.get(code)) ?? new PackageLoader(code, this.host);
    if (!this.host.isFresh) sharedPackages.set(code, this.ownPackages);
    return this.ownPackages;
  }

  private moduleAt(path: string): Module {
    return this.program.modules[path] as Module;
  }

  private pathOf(file: string): string {
    const path = file.startsWith("file:") ? fileURLToPath(file) : file;
    return isAbsolute(path) ? relative(this.host.folder, path).replaceAll(sep, "/") : path;
  }

  private find(specifier: string, importer: string): string | undefined {
    const path = this.pathOf(specifier);
    if (path === specifier && !isRelative(path)) return undefined;
    const candidates = importCandidates(path === specifier ? importer : "", path);
    return candidates.find((candidate) => Object.hasOwn(this.program.modules, candidate));
  }

  /** One import of a lone module. Without a name, it is `* as`. */
  take(specifier: string, name: string | undefined): unknown {
    const external = this.outside(specifier, "ERR_UNKNOWN_BUILTIN_MODULE");
    if (name === undefined) return namespaceAround(external);
    if (name === "default" || Object.hasOwn(external, name)) return exportOf(external, name);
    throw new this.host.realm.SyntaxError(
      `The requested module '${specifier}' does not provide an export named '${name}'`,
    );
  }

  private wrapperOf({ path, module, commonJs: { filename } }: Instance): Wrapper {
    let made = wrappers.get(module);
    if (!made) {
      const importModuleDynamically: Import = (specifier) =>
        (made as { loader: Loader }).loader.importerFor(path)(specifier);
      // Making code ready for `import()` takes longer than compiling it, which counts in a search over many edits.
      const mayImport = !this.host.hit || this.program.effects.includes("pending");
      const options = { filename, lineOffset: -1, ...(mayImport && { importModuleDynamically }) };
      made = { filename, run: compileFunction(`return ${module.code}`, [], options)() as Wrapper, loader: this };
      wrappers.set(module, made);
    }
    made.loader = this;
    return made.run;
  }

  private error(message: string, code: string): Error {
    return Object.assign(new this.host.realm.Error(message), { code });
  }
}
