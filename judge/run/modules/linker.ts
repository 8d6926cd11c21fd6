import vm from "node:vm";
import { OWN_SPECIFIER, WRAPPER_PARAMETERS, type EsModule } from "../../compile/program.ts";
import { exportNames, exportOf, type Host, type Instance } from "./instance.ts";

export type Import = (specifier: string) => Promise<vm.Module>;

/** The side of the loader that the linker needs. */
export interface Modules {
  host: Host;
  resolve(specifier: string, importer: string, code: string): string | object;
  instanceAt(path: string): Instance;
  parametersOf(instance: Instance): unknown[];
  metaOf(instance: Instance): object;
  run(path: string): unknown;
}

/** Has V8 link and evaluate ES modules, so that bindings, cycles, link errors and their order are Node's own. */
export class Linker {
  private readonly records = new Map<string, vm.Module>();
  private readonly imports = new Map<string, Set<string>>();
  private readonly failures = new Map<string, unknown>();
  /** Node 20 and 22 crash on evaluating a synthetic module that was only held by its importer, and was collected. */
  private readonly held: vm.Module[] = [];

  constructor(private readonly modules: Modules) {}

  /** A module that cannot be linked only fails when it is asked for. */
  async linkAll(paths: readonly string[]): Promise<void> {
    for (const path of paths) {
      try {
        this.modules.instanceAt(path).namespace = (await this.linked(this.recordAt(path))).namespace;
      } catch (error) {
        this.failures.set(path, error);
      }
    }
  }

  /** Whether it, or something that it imports, waits at its top level. */
  awaits(path: string): boolean {
    const reached = new Set([path]);
    for (const each of reached) for (const next of this.imports.get(each) ?? []) reached.add(next);
    return [...reached].some((each) => this.modules.instanceAt(each).module.awaits);
  }

  /** Without a top-level `await`, V8 has run the whole graph by the time that it returns its promise. */
  evaluate(path: string): Promise<void> | undefined {
    if (this.failures.has(path)) throw this.failures.get(path);
    const record = this.recordAt(path);
    if (record.status === "evaluating") return undefined;
    const evaluated = record.evaluate();
    if (this.awaits(path)) return Promise.resolve(evaluated);
    evaluated.catch(() => undefined);
    if (record.status === "errored") throw record.error;
    return undefined;
  }

  async import(specifier: string, importer: string): Promise<vm.Module> {
    const found = this.modules.resolve(specifier, importer, "ERR_MODULE_NOT_FOUND");
    // Node reads a file in the background, so whatever is queued runs first.
    if (typeof found === "string") await new Promise((resolve) => this.modules.host.realm.setImmediate(resolve));
    if (typeof found === "string" && this.failures.has(found)) throw this.failures.get(found);
    const record = await this.linked(typeof found === "string" ? this.recordAt(found) : externalRecord(found));
    await record.evaluate();
    return record;
  }

  private async linked(record: vm.Module): Promise<vm.Module> {
    const hold = (dependency: vm.Module): vm.Module => (this.held.push(dependency), dependency);
    if (record.status === "unlinked")
      await record.link((specifier, referrer) => hold(this.dependency(specifier, referrer)));
    return record;
  }

  private dependency(specifier: string, referrer: vm.Module): vm.Module {
    const [importer = ""] = [...this.records].find(([, record]) => record === referrer) ?? [];
    const instance = this.modules.instanceAt(importer);
    if (specifier === OWN_SPECIFIER) {
      const values = this.modules.parametersOf(instance);
      return synthetic([...WRAPPER_PARAMETERS], () => (_, index) => values[index]);
    }
    const found = this.modules.resolve(specifier, importer, "ERR_MODULE_NOT_FOUND");
    if (typeof found !== "string") return externalRecord(found, (instance.module as EsModule).takes[specifier]);
    this.imports.set(importer, (this.imports.get(importer) ?? new Set<string>()).add(found));
    return this.recordAt(found);
  }

  private recordAt(path: string): vm.Module {
    let record = this.records.get(path);
    if (!record) this.records.set(path, (record = this.newRecord(this.modules.instanceAt(path))));
    return record;
  }

  private newRecord(instance: Instance): vm.Module {
    const { path, module, commonJs } = instance;
    if (module.kind === "module") {
      return new vm.SourceTextModule(module.code, {
        identifier: commonJs.filename,
        lineOffset: -1,
        initializeImportMeta: (meta) => void Object.assign(meta, this.modules.metaOf(instance)),
        importModuleDynamically: (specifier) => this.import(specifier, path),
      });
    }
    const names = module.kind === "lone" ? module.exports.map(([name]) => name) : ["default", ...module.exports];
    return synthetic(names, () => {
      this.modules.run(path);
      const { namespace, commonJs: ran } = this.modules.instanceAt(path);
      return (name) => (namespace ? Reflect.get(namespace, name) : exportOf(ran.exports, name));
    });
  }
}

/** Reading an export can do work, as `process.stdin` does, so only those that are `taken` are read. */
function externalRecord(external: object, taken?: string[]): vm.Module {
  const names = exportNames(external).filter((name) => taken?.includes(name) ?? true);
  return synthetic(names, () => (name) => exportOf(external, name));
}

/** `evaluate` runs at the module's turn, and gives the reader of its exports. */
function synthetic(names: string[], evaluate: () => (name: string, index: number) => unknown): vm.Module {
  return new vm.SyntheticModule(names, function () {
    const read = evaluate();
    names.forEach((name, index) => this.setExport(name, read(name, index)));
  });
}
