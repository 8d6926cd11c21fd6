import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { getLineInfo } from "acorn";
import { EFFECTS } from "../model/code.ts";
import { conventionsOf, type Conventions } from "../model/conventions.ts";
import { listedIn, type PackageCode, type Packages } from "../model/surroundings.ts";
import { assignedFreely, effectsOf } from "../source/effects.ts";
import { hasModuleSyntax, isModuleStatement, strictDirective, usesCommonJs } from "../source/format.ts";
import { importInOtherCase, importsOf, resolveImport, type Import } from "../source/imports.ts";
import { languageOf, parseModule, parseStrictly, type ParsedModule } from "../source/module.ts";
import { awaitsAtTopLevel, holds, stringOf } from "../source/tree.ts";
import type { Compiler } from "./compiler.ts";
import { commonJsExports, erasedExports } from "./interop.ts";
import type { CompileFailure, Diagnostic, Module, NearMiss, Program } from "./program.ts";
import { emitOptionsFor, isInModulePackage } from "./settings.ts";
import { SourceMaps } from "./source-maps.ts";
import { TooComplexError } from "./typescript-server.ts";
import type { Unit } from "./unit.ts";
import { standsAlone, wrapCommonJs, wrapEsModule, wrapLoneModule } from "./wrap.ts";

export interface Compiled {
  program: Program;
  sourceMaps: SourceMaps;
  /** The modules that are TypeScript. */
  typed: string[];
  /** The modules, each after those that it imports. */
  order: string[];
  /** Imports that will fail when they are reached, although a file is nearly called that. */
  nearMisses: NearMiss[];
}

export interface CompileRequest {
  entries: string[];
  files: Record<string, string>;
  settings?: Record<string, string> | undefined;
  /** The names that the exercise takes from it. */
  wanted?: readonly string[];
  /** Packages that may be imported, besides Node's own modules. */
  packages?: readonly string[];
  beside?: Program["beside"];
  /** The exercise's packages, which the program then carries. */
  library?: Packages | undefined;
  conventions?: Conventions | undefined;
  /** For code that runs in the judge's own process, where V8's linker is out of reach. */
  asCommonJs?: boolean;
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
    for (const entry of [...(request.beside?.entries ?? []), ...request.entries]) await build.add(entry);
    if (build.importsByComputedName) await build.addTheRest();
    return build.finish();
  } catch (error) {
    if (error instanceof Refusal) return error.failure;
    if (error instanceof TooComplexError) return { kind: "too complex" };
    throw error;
  }
}

function partOf({ entries, modules }: PackageCode, specifiers: readonly string[]): PackageCode {
  const own = Object.entries(entries).filter(([specifier]) => specifiers.includes(specifier));
  const reached = new Set(own.map(([, name]) => name));
  for (const name of reached) for (const next of Object.values(modules[name]?.imports ?? {})) reached.add(next);
  return {
    entries: Object.fromEntries(own),
    modules: Object.fromEntries(Object.entries(modules).filter(([name]) => reached.has(name))),
  };
}

class Build {
  importsByComputedName = false;
  private readonly units = new Map<string, Unit>();
  private readonly order: string[] = [];
  private readonly imported = new Set<string>();
  private readonly nearMisses: NearMiss[] = [];
  private readonly sourceMaps = new SourceMaps();

  constructor(
    private readonly request: CompileRequest,
    private readonly compiler: Compiler,
  ) {}

  async add(file: string): Promise<void> {
    if (this.units.has(file)) return;
    const unit = await this.read(file);
    this.units.set(file, unit);
    for (const found of importsOf(unit)) await this.follow(unit, found);
    this.order.push(file);
  }

  /** Any file might be meant. One that does not compile only matters if it is, and is then not found. */
  async addTheRest(): Promise<void> {
    for (const file of Object.keys(this.request.files)) {
      await this.add(file).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
      });
    }
  }

  finish(): Compiled {
    const { entries, wanted = [], beside, library } = this.request;
    const specifiers = this.importsByComputedName ? Object.keys(library?.entries ?? {}) : [...this.imported];
    const packages = library && specifiers.length > 0 ? partOf(library, specifiers) : undefined;
    const units = [...this.units.values()];
    const effects = units.flatMap(({ tree }) => effectsOf(tree, { taken: this.request.wanted }));
    const assigns = [...new Set(units.flatMap(({ tree }) => assignedFreely(tree)))];
    const program: Program = {
      entries,
      modules: Object.fromEntries(units.map((unit) => [unit.file, this.wrap(unit)])),
      effects: EFFECTS.filter((effect) => effects.includes(effect) || (packages && effect !== "clock")),
      ...(units.some(({ isStrict, isEsModule }) => !isStrict && !isEsModule) && { isLoose: true }),
      ...(assigns.length > 0 && { assigns }),
      ...(beside && { beside }),
      ...(packages && { packages }),
      ...(wanted.length === 1 && { soleName: wanted[0] }),
    };
    const typed = units.filter(({ isTypeScript }) => isTypeScript).map(({ file }) => file);
    return { program, sourceMaps: this.sourceMaps, typed, order: this.order, nearMisses: this.nearMisses };
  }

  private wrap(unit: Unit): Module {
    const source = this.request.files[unit.file] ?? "";
    if (unit.wasConverted) return wrapCommonJs(unit, []);
    const types = erasedExports(unit, this.units, source);
    if (!unit.isEsModule && types.length === 0) return wrapCommonJs(unit, commonJsExports(unit, this.units, source));
    return this.units.size === 1 && standsAlone(unit) ? wrapLoneModule(unit) : wrapEsModule(unit, types);
  }

  private async read(file: string): Promise<Unit> {
    const { files, entries, settings, asCommonJs = false } = this.request;
    const source = files[file] ?? "";
    const language = languageOf(file) ?? parseModule(file, source).language;
    const isTypeScript = language === "typescript";
    const isTranspiled = isTypeScript || (asCommonJs && language !== "json");
    const parsed = isTranspiled
      ? await this.transpile(file, source)
      : language === "json"
        ? parseModule(`${file}.cjs`, `module.exports = JSON.parse(${JSON.stringify(source)});`)
        : parseModule(file, source);
    this.requireSyntax(file, parsed);

    // The rules for a script do not hold for the modules that it imports.
    const { looseScripts, esModules } = conventionsOf(entries.includes(file) ? this.request : {});
    if (!looseScripts && parsed.tree.sourceType !== "module") this.requireSyntax(file, parseStrictly(parsed));
    if (!esModules) this.requireScript(file, parsed, isTypeScript);
    const isByPackage = /\.[jt]s$/i.test(file) && isInModulePackage(file, settings) && !usesCommonJs(parsed.tree);
    const isSaidToBeModule = esModules && (/\.m[jt]s$/i.test(file) || isByPackage);
    if (isSaidToBeModule && parsed.tree.sourceType !== "module")
      this.requireSyntax(file, parseModule(`${file}.mjs`, parsed.text));
    const isEsModule = isSaidToBeModule || hasModuleSyntax(parsed.tree);
    const isStrict = !looseScripts || this.saysUseStrict(file, parsed, isTranspiled);
    const { text, tree } = parsed;
    const isExact = /\.mjs$/i.test(file);
    return {
      file,
      text,
      tree,
      isTypeScript,
      isEsModule,
      isStrict,
      isExact,
      wasConverted: asCommonJs,
      targets: new Map(),
    };
  }

  private async transpile(file: string, source: string): Promise<ParsedModule> {
    const options = { ...emitOptionsFor(file, this.request.settings), asCommonJs: this.request.asCommonJs };
    const { code, sourceMap, diagnostics } = await this.compiler.transpile(file, source, options);
    if (diagnostics.length > 0) throw new Refusal({ kind: "syntax", diagnostics: diagnostics.slice(0, 1) });
    this.sourceMaps.add(file, sourceMap);
    const parsed = parseModule(`${file}.js`, code);
    if (!parsed.problem) return parsed;
    // The compiler makes every script strict, which may be all that is wrong with a loose one.
    const loose = parseModule(`${file}.js`, code.replace(/^"use strict";/m, ""));
    return strictDirective(parseModule(file, source).tree) ? parsed : loose;
  }

  /** The compiler adds the directive to every script. One that the author wrote has a place in the source. */
  private saysUseStrict(file: string, { tree, text }: ParsedModule, isTranspiled: boolean): boolean {
    const directive = strictDirective(tree);
    if (!directive || !isTranspiled) return directive !== undefined;
    // That is how the compiler marks an ES module that it turned into CommonJS.
    if (this.request.asCommonJs && holds(tree, (node) => stringOf(node) === "__esModule")) return true;
    return this.sourceMaps.hasOrigin(file, getLineInfo(text, directive.start).line);
  }

  private requireSyntax(file: string, { text, problem }: ParsedModule): void {
    if (!problem) return;
    if (problem.offset === undefined) throw new Refusal({ kind: "too complex" });
    throw new Refusal({ kind: "syntax", diagnostics: [this.diagnostic(file, text, problem.offset, problem.text)] });
  }

  /** TypeScript turns a script's imports into CommonJS, and an enum or a namespace into a `var` without a value. */
  private requireScript(file: string, { tree, text }: ParsedModule, isTypeScript: boolean): void {
    const forbidden = tree.body.find((node) => {
      if (awaitsAtTopLevel(node)) return true;
      if (!isTypeScript || node.type !== "ExportNamedDeclaration") return !isTypeScript && isModuleStatement(node);
      const { declaration } = node;
      const wasEnum =
        declaration?.type === "VariableDeclaration" && declaration.kind === "var" && !declaration.declarations[0]?.init;
      return !wasEnum && Boolean(declaration ?? node.specifiers[0]);
    });
    if (!forbidden) return;
    const diagnostic = this.diagnostic(file, text, forbidden.start, "Module syntax is not allowed here");
    throw new Refusal({ kind: "module syntax", diagnostics: [diagnostic] });
  }

  private async follow({ file, text, isExact, targets }: Unit, { specifier, offset, by }: Import): Promise<void> {
    const { files, packages, asCommonJs, library } = this.request;
    this.importsByComputedName ||= specifier === undefined;
    if (specifier === undefined || isBuiltin(specifier) || packages?.includes(specifier)) return;
    if (library && Object.hasOwn(library.entries, specifier)) return void this.imported.add(specifier);
    const target = resolveImport(file, specifier, (path) => Object.hasOwn(files, path));
    const isLoose = isExact && by === "statement" && target !== posix.join(posix.dirname(file), specifier);
    if (target !== undefined && !isLoose) {
      targets.set(specifier, target);
      return this.add(target);
    }
    const wasStatement = (found: Import): boolean => found.specifier === specifier && found.by === "statement";
    const isStatic = asCommonJs
      ? importsOf(parseModule(file, files[file] ?? "")).some(wasStatement)
      : by === "statement";
    const twin = target ?? importInOtherCase(file, specifier, Object.keys(files));
    const near: NearMiss | undefined =
      twin === undefined ? twin : { specifier, cause: target ? "extension" : "case", file: twin };
    if (near) this.nearMisses.push(near);
    if (!isStatic) return;
    const diagnostic = this.diagnostic(file, text, offset, `Cannot find module ${JSON.stringify(specifier)}`);
    throw new Refusal({
      kind: "import",
      specifier,
      near,
      allowed: library && listedIn(library),
      diagnostics: [diagnostic],
    });
  }

  private diagnostic(file: string, compiled: string, offset: number, text: string): Diagnostic {
    const { line, column } = getLineInfo(compiled, offset);
    return { file, ...this.sourceMaps.original(file, { line, column: column + 1 }), text };
  }
}
