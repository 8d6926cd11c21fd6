import { Positions } from "../../base/positions.ts";
import { isRelative, modulesAmong } from "../../base/sources.ts";
import { compile, type Compiled } from "../../compile/compile.ts";
import type { CompileFailure, Diagnostic } from "../../compile/program.ts";
import { TEST_NAME } from "../../compile/submission.ts";
import type { Frame } from "../../model/outcome.ts";
import type { Plan } from "../../model/plan.ts";
import { readDeclared } from "../../source/declarations.ts";
import { isImportMeta } from "../../source/format.ts";
import { importedName, importsOf, resolveImport } from "../../source/imports.ts";
import { parseModule, type ParsedModule } from "../../source/module.ts";
import { Outline } from "../../source/outline.ts";
import { isInType } from "../../source/rules/definitions.ts";
import { unsupportedIn } from "../../source/test-code.ts";
import { awaitsAtTopLevel, holds } from "../../source/tree.ts";
import { isReference } from "../../source/type-scope.ts";
import type { OwnTests, Work } from "../running/session.ts";

export type Place = Omit<Diagnostic, "text">;

/** A student's tests as a program. Whatever else they import by a relative path is the solution. */
export class Suite {
  /** A test file gets a name that no solution has, so that the places in a stack can be told apart. */
  private readonly originals: Map<string, string>;
  private readonly files: Record<string, string>;
  readonly entries: string[];

  constructor(
    readonly tests: OwnTests,
    private readonly plan: Plan,
  ) {
    const renamed = (file: string): string =>
      tests.entries.includes(file) && !TEST_NAME.test(file) && !this.isImported(file)
        ? file.replace(/(\.[cm]?[jt]s)?$/, (end) => `.test${end || ".ts"}`)
        : file;
    this.originals = new Map(Object.keys(tests.files).map((file) => [renamed(file), file]));
    this.entries = tests.entries.map(renamed);
    this.files = {
      ...modulesAmong(plan.files),
      ...Object.fromEntries([...this.originals].map(([path, file]) => [path, tests.files[file] ?? ""])),
    };
  }

  async compile({ toolchain, submission }: Work): Promise<Compiled | CompileFailure> {
    const specifiers = this.modules().flatMap((module) =>
      importsOf(module).flatMap(({ specifier }) => (this.meansSolution(module, specifier) ? (specifier ?? []) : [])),
    );
    const request = {
      entries: this.entries,
      files: this.files,
      settings: submission.settings,
      packages: ["vitest", ...specifiers],
      library: this.plan.packages,
      // As in vitest, an import then reads the solution's export at each use, and a spy can take its place.
      asCommonJs: !this.modules().some(({ tree }) => awaitsAtTopLevel(tree) || holds(tree, isImportMeta)),
    };
    const compiled = await compile(request, toolchain.compiler);
    return "diagnostics" in compiled
      ? { ...compiled, diagnostics: compiled.diagnostics.map((each) => ({ ...each, file: this.original(each.file) })) }
      : compiled;
  }

  /** What shows in their code that they cannot run here. */
  obstacle(): (Place & { name: string; is: "unsupported" | "unknownImport" }) | undefined {
    for (const module of this.modules()) {
      const unsupported = unsupportedIn(module);
      const found = unsupported ?? this.unknownImportIn(module);
      const place = found && new Positions(this.original(module.file), module.text).place(found.offset);
      if (found && place) return { ...place, name: found.name, is: unsupported ? "unsupported" : "unknownImport" };
    }
    return undefined;
  }

  /** The innermost of these frames that lies in a test file. They are a submission's word, so they are checked. */
  placeOf(frames: unknown, { sourceMaps }: Compiled): Place | undefined {
    const isOwn = (frame: Partial<Frame> | null): frame is Frame =>
      this.entries.includes(frame?.file ?? "") &&
      Number.isSafeInteger(frame?.line) &&
      Number.isSafeInteger(frame?.column) &&
      Math.min(frame?.line ?? 0, frame?.column ?? 0) > 0;
    const frame = Array.isArray(frames) ? (frames as Partial<Frame>[]).find(isOwn) : undefined;
    if (!frame) return undefined;
    const { line, column } = sourceMaps.original(frame.file, frame);
    const text = this.files[frame.file]?.split("\n")[line - 1];
    return text === undefined
      ? undefined
      : { file: this.original(frame.file), line, column: Math.min(column, text.length + 1) };
  }

  original(path: string): string {
    return this.originals.get(path) ?? path;
  }

  private isImported(file: string): boolean {
    const { files } = this.tests;
    return Object.entries(files).some(
      ([other, text]) =>
        other !== file &&
        importsOf(parseModule(other, text)).some(({ specifier = "" }) =>
          resolveImport(other, specifier, (path) => path === file),
        ),
    );
  }

  private modules(): ParsedModule[] {
    return [...this.originals.keys()].map((path) => parseModule(path, this.files[path] ?? ""));
  }

  private meansSolution({ file }: ParsedModule, specifier = ""): boolean {
    return (
      isRelative(specifier) &&
      !specifier.endsWith(".json") &&
      resolveImport(file, specifier, (path) => Object.hasOwn(this.files, path)) === undefined
    );
  }

  private unknownImportIn(module: ParsedModule): { name: string; offset: number } | undefined {
    const { tested, beside } = this.plan;
    const provided =
      beside?.provided.flatMap((entry) => [...readDeclared({ entry, files: beside.files }).exported]) ?? [];
    const known = ["default", ...provided, ...(tested?.names ?? [])];
    const parts = module.tree.body.flatMap((node) =>
      node.type === "ImportDeclaration" && this.meansSolution(module, String(node.source.value)) ? node.specifiers : [],
    );
    const unknown = parts.filter((part) => !known.includes(importedName(part) ?? "default"));
    if (unknown.length === 0) return undefined;
    const outline = new Outline(module, () => true);
    const used = outline.nodes.flatMap((node) =>
      isReference(node, outline) && !isInType(node, { module, outline }) ? node.name : [],
    );
    // TypeScript drops an import that is not used as a value.
    const part = unknown.find(({ local }) => module.language !== "typescript" || used.includes(local.name));
    return part && { name: importedName(part) ?? "", offset: part.start };
  }
}
