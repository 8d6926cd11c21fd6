import { isBuiltin } from "node:module";
import { getLineInfo } from "acorn";
import { DeadlineError } from "../base/deadline.ts";
import { importCandidates, isRelative } from "../base/sources.ts";
import { conventionsOf, type Conventions } from "../model/conventions.ts";
import { parseModule as parseSource } from "../source/module.ts";
import type { Compiler } from "./compiler.ts";
import { dependenciesOf, firstModuleSyntax, guarded, parseModule, type Dependency } from "./parse.ts";
import type { CompileFailure, Module, Position, Program } from "./program.ts";
import { SourceMaps } from "./source-maps.ts";
import { COMPILE_LIMIT_MS, TooComplexError } from "./typescript-server.ts";
import { wrapModule } from "./wrap.ts";

export interface Compiled {
  program: Program;
  sourceMaps: SourceMaps;
  /** The modules that are TypeScript. */
  typed: string[];
}

export interface CompileRequest {
  entries: string[];
  files: Record<string, string>;
  /** Packages that may be imported, besides Node's own modules. */
  packages?: readonly string[];
  conventions?: Conventions | undefined;
}

class Refusal extends Error {
  constructor(readonly failure: CompileFailure) {
    super(failure.kind);
  }
}

/** Compiles the entries and what they import. It reads no file: an import can only mean one of `files`. */
export async function compile(request: CompileRequest, compiler: Compiler): Promise<Compiled | CompileFailure> {
  const build = new Build(request, compiler);
  try {
    for (const entry of request.entries) await build.add(entry);
    if (build.importsByComputedName) await build.addTheRest();
    return build.compiled;
  } catch (error) {
    if (error instanceof Refusal) return error.failure;
    if (error instanceof TooComplexError || error instanceof DeadlineError) return { kind: "too complex" };
    throw error;
  }
}

class Build {
  readonly compiled: Compiled;
  importsByComputedName = false;
  private readonly seen = new Set<string>();

  constructor(
    private readonly request: CompileRequest,
    private readonly compiler: Compiler,
  ) {
    this.compiled = { program: { entries: request.entries, modules: {} }, sourceMaps: new SourceMaps(), typed: [] };
  }

  async add(file: string): Promise<void> {
    if (this.seen.has(file)) return;
    this.seen.add(file);
    const source = await this.toJavaScript(file);
    const { module, dependencies } = guarded(source, COMPILE_LIMIT_MS, () => this.wrap(file, source));
    this.compiled.program.modules[file] = module;
    for (const dependency of dependencies) await this.follow(file, source, dependency);
  }

  /** Any file might be meant. One that does not compile only matters if it is, and is then not found. */
  async addTheRest(): Promise<void> {
    for (const file of Object.keys(this.request.files)) {
      await this.add(file).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
      });
    }
  }

  private async toJavaScript(file: string): Promise<string> {
    const text = this.request.files[file] ?? "";
    if (file.endsWith(".json")) return `module.exports = JSON.parse(${JSON.stringify(text)});`;
    if (parseSource(file, text).language !== "typescript") return text;
    const { code, sourceMap, diagnostics } = await this.compiler.transpile(file, text);
    if (diagnostics.length > 0) throw new Refusal({ kind: "syntax", diagnostics: diagnostics.slice(0, 1) });
    this.compiled.sourceMaps.add(file, sourceMap);
    this.compiled.typed.push(file);
    return code;
  }

  private wrap(file: string, source: string): { module: Module; dependencies: Dependency[] } {
    // The rules for a script do not hold for the modules that it imports.
    const { looseScripts, esModules } = conventionsOf(this.request.entries.includes(file) ? this.request : {});
    const parsed = parseModule(source, !looseScripts);
    if ("text" in parsed)
      throw new Refusal({ kind: "syntax", diagnostics: [{ ...this.place(file, parsed), text: parsed.text }] });
    const forbidden = esModules ? undefined : firstModuleSyntax(parsed, this.compiled.typed.includes(file));
    if (forbidden !== undefined)
      throw new Refusal({
        kind: "module syntax",
        diagnostics: [{ ...this.placeAt(file, source, forbidden), text: "Module syntax is not allowed here" }],
      });
    return { module: wrapModule(source, parsed, !looseScripts), dependencies: dependenciesOf(source, parsed) };
  }

  private async follow(file: string, source: string, { specifier, offset, isStatic }: Dependency): Promise<void> {
    this.importsByComputedName ||= specifier === undefined;
    if (specifier === undefined || isBuiltin(specifier) || this.request.packages?.includes(specifier)) return;
    const candidates = isRelative(specifier) ? importCandidates(file, specifier) : [];
    const target = candidates.find((path) => Object.hasOwn(this.request.files, path));
    if (target !== undefined) return this.add(target);
    if (!isStatic) return;
    const text = `Cannot find module ${JSON.stringify(specifier)}`;
    throw new Refusal({
      kind: "import",
      specifier,
      diagnostics: [{ ...this.placeAt(file, source, offset), text }],
    });
  }

  private placeAt(file: string, source: string, offset: number): Position & { file: string } {
    const { line, column } = getLineInfo(source, offset);
    return this.place(file, { line, column: column + 1 });
  }

  private place(file: string, position: Position): Position & { file: string } {
    return { file, ...this.compiled.sourceMaps.original(file, position) };
  }
}
