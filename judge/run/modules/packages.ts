import { compileFunction } from "node:vm";
import type { PackageCode } from "../../model/surroundings.ts";
import type { Host } from "./instance.ts";

type Wrapper = (exports: unknown, require: unknown, module: unknown, filename: string, dirname: string) => void;

const wrappers = new WeakMap<object, Wrapper>();

/** One instance of each module of an exercise's packages. */
export class PackageLoader {
  private readonly instances = new Map<string, { exports: unknown }>();

  constructor(
    private readonly code: PackageCode,
    private readonly host: Host,
  ) {}

  /** Undefined for what is no package of the exercise. */
  import(specifier: string): object | undefined {
    const { entries } = this.code;
    return Object.hasOwn(entries, specifier) ? (Object(this.run(entries[specifier] ?? "")) as object) : undefined;
  }

  private run(name: string): unknown {
    const known = this.instances.get(name);
    if (known) return known.exports;
    const own = this.code.modules[name] as PackageCode["modules"][string];
    const module = { exports: new this.host.realm.Object() as unknown };
    const filename = `/node_modules/${name.slice(name.indexOf("/") + 1)}`;
    const wrapper =
      wrappers.get(own) ??
      (compileFunction(own.code, ["exports", "require", "module", "__filename", "__dirname"], { filename }) as Wrapper);
    wrappers.set(own, wrapper);
    const require = (specifier: string): unknown => {
      if (Object.hasOwn(own.imports, specifier)) return this.run(own.imports[specifier] ?? "");
      const builtin = this.host.external(specifier);
      if (builtin) return builtin;
      throw Object.assign(new this.host.realm.Error(`Cannot find module '${specifier}'`), { code: "MODULE_NOT_FOUND" });
    };
    this.instances.set(name, module);
    try {
      wrapper.call(module.exports, module.exports, require, module, filename, filename.replace(/\/[^/]*$/, ""));
    } catch (error) {
      this.instances.delete(name);
      throw error;
    }
    if (own.isEsModule) Reflect.defineProperty(Object(module.exports), Symbol.toStringTag, { value: "Module" });
    return module.exports;
  }
}
