import { createRequire } from "node:module";
import { dirname, posix } from "node:path";
import { requireDependency } from "../base/installation.ts";
import { withRetry } from "../base/problem.ts";
import { clip } from "../base/text.ts";
import { languageLibraries, withoutLibraryAdvice } from "./libraries.ts";
import type { Diagnostic } from "./program.ts";
import type { EmitOptions } from "./settings.ts";
import { TypeScriptServer, typescriptFolder } from "./typescript-server.ts";

export interface Transpiled {
  code: string;
  sourceMap: string;
  diagnostics: Diagnostic[];
}

interface ServerDiagnostic {
  fileName?: string;
  code?: number;
  startPosition?: { line: number; character: number };
  text: string;
  messageChain?: ServerDiagnostic[];
}

interface ServerOutput {
  outputText: string;
  sourceMapText?: string;
  diagnostics?: ServerDiagnostic[];
}

interface Snapshot {
  snapshot: number;
  projects: { handle: number }[];
}

interface Kept {
  snapshot: number;
  project: number | undefined;
  /** The paths and options. With the same ones, new texts replace all that the last submission brought. */
  shape: string;
  packages?: Declarations["packages"];
  updates: number;
}

const MAX_UPDATES = 100;
export const ROOT = "/submission/";
const MAX_DIAGNOSTICS = 50;

/** The protocol takes TypeScript's enum values. */
const MODULE_COMMONJS = 1;
const MODULE_PRESERVE = 200;
const TARGET_ES2022 = 9;
const DETECTION_LEGACY = 2;
const DETECTION_FORCE = 3;

const EMIT = { module: MODULE_PRESERVE, target: TARGET_ES2022, moduleDetection: DETECTION_LEGACY, sourceMap: true };
const CHECK = {
  module: MODULE_PRESERVE,
  target: TARGET_ES2022,
  moduleDetection: DETECTION_FORCE,
  allowJs: true,
  allowImportingTsExtensions: true,
  noEmit: true,
  skipLibCheck: true,
};

const PROMPT = "declare function prompt(message?: string, fallback?: string): string | null;";
/** A subset of what Node's types allow. Code that passes with these alone is spared loading them. */
const FEW_NODE_TYPES = `
declare var console: { log(...data: unknown[]): void; error(...data: unknown[]): void };
declare module "fs" {
  export function readFileSync(path: string | number, encoding: "utf8" | "utf-8"): string;
  export function writeFileSync(path: string, text: string): void;
}
declare module "node:fs" { export * from "fs"; }`;
/** Only chooses which declarations to try first: errors are always those found with Node's own. */
const NEEDS_NODE =
  /\b(process|require|Buffer|setTimeout)\b|@ts-expect-error|\b(from|import)[ (]{0,3}["'](?!\.|(node:)?fs["'])/;

export interface CheckOptions extends EmitOptions {
  strict: boolean;
  /** For a rough look, which goes without most of Node's declarations. */
  checkJs?: true;
  noImplicitAny?: false;
}

/** What an exercise adds to the standard declarations. */
export interface Declarations {
  hasDom?: true | undefined;
  /** By their paths under `/node_modules`. */
  packages?: Record<string, string> | undefined;
}

/** One request of the compiler's protocol, about one program. */
export type Ask = <Result>(method: string, params: object) => Promise<Result>;

export interface Checker {
  ask: Ask;
  /** With `codes`, only the errors that have one of those numbers. */
  errorsIn: (file: string, codes?: readonly number[]) => Promise<Diagnostic[]>;
  /** After a limit, the compiler is gone, and the program with it. */
  isBroken: () => boolean;
}

/** Strips and checks types. It stays warm between submissions, and starts anew after one that broke it. */
export class Compiler {
  private server: TypeScriptServer | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private closed = false;
  /** Keeping the latest snapshot alive keeps the parsed libraries in the server's cache. */
  private snapshots = new Map<boolean | "asked", Kept>();

  /** Starts the server ahead of its first use. */
  warm(): TypeScriptServer {
    if (this.closed) throw new Error("the TypeScript compiler was closed");
    if (!this.server || this.server.failure) {
      this.server = new TypeScriptServer();
      this.snapshots = new Map();
    }
    return this.server;
  }

  transpile(
    file: string,
    input: string,
    { asCommonJs, ...own }: EmitOptions & { asCommonJs?: boolean },
  ): Promise<Transpiled> {
    return this.inTurn(async (server) => {
      const compilerOptions = { ...EMIT, ...own, ...(asCommonJs && { module: MODULE_COMMONJS }) };
      const options = { fileName: "module.ts", reportDiagnostics: true, compilerOptions };
      const output = await server.request<ServerOutput>("transpileModule", { input, options });
      const diagnostics = (output.diagnostics ?? [])
        .slice(0, MAX_DIAGNOSTICS)
        .map((found) => toDiagnostic(found, file));
      return {
        code: output.outputText.replace(/\n\/\/# sourceMappingURL=.*$/, ""),
        sourceMap: output.sourceMapText ?? "",
        diagnostics,
      };
    });
  }

  /**
   * Type errors in `checked`, which are paths in `files`. The compiler sees those files and the standard
   * declarations, and nothing else of the disk.
   */
  check(
    files: Record<string, string>,
    checked: readonly string[],
    options: CheckOptions = { strict: true },
    declarations: Declarations = {},
  ): Promise<Diagnostic[]> {
    return this.inTurn(async (server) => {
      if (options.checkJs) return this.diagnose(server, files, checked, options, false, declarations);
      if (!Object.values(files).some((text) => NEEDS_NODE.test(text))) {
        const found = await this.diagnose(server, files, checked, options, false, declarations);
        if (found.length === 0) return found;
      }
      return this.diagnose(server, files, checked, options, true, declarations);
    });
  }

  /** Lets `work` ask about a program of these files, whose paths are absolute. */
  withProgram<Result>(
    texts: Record<string, string>,
    withNode: boolean,
    declarations: Declarations,
    work: (program: Checker) => Promise<Result>,
  ): Promise<Result> {
    return this.inTurn(async (server) => {
      const program = newProgram(
        texts,
        Object.keys(texts),
        { strict: true, checkJs: true },
        withNode || declarations.packages !== undefined,
        declarations,
      );
      const { snapshot, projects } = await server.request<Snapshot>("createSnapshot", program);
      const previous = this.snapshots.get("asked");
      const project = projects[0]?.handle;
      this.snapshots.set("asked", { snapshot, project, shape: "", updates: 0 });
      if (previous) await server.request("release", { snapshot: previous.snapshot });
      const ask: Ask = (method, params) => server.request(method, { snapshot, project, ...params });
      const errorsIn: Checker["errorsIn"] = async (file, codes) =>
        ((await ask<ServerDiagnostic[] | null>("getSemanticDiagnostics", { files: [file] })) ?? [])
          .filter(({ code = 0 }) => codes?.includes(code) ?? true)
          .slice(0, MAX_DIAGNOSTICS)
          .map((each) => toDiagnostic(each, file));
      return work({ ask, errorsIn, isBroken: () => server.failure !== undefined });
    });
  }

  unref(): void {
    this.server?.unref();
  }

  close(): void {
    this.closed = true;
    this.server?.close();
  }

  private async diagnose(
    server: TypeScriptServer,
    files: Record<string, string>,
    checked: readonly string[],
    options: CheckOptions,
    withNode: boolean,
    declarations: Declarations,
  ): Promise<Diagnostic[]> {
    // One name for every lone file lets the server keep its program, and parse only that file again.
    const isAlone = Object.keys(files).length === 1;
    const pathOf = (file: string): string => virtualPath(isAlone ? `submission${posix.extname(file)}` : file);
    const paths = new Map(Object.keys(files).map((file) => [pathOf(file), file]));
    const texts = Object.fromEntries([...paths].map(([path, file]) => [path, files[file]]));
    const roots = checked.map(pathOf);
    const shape = JSON.stringify([[...paths.keys()], roots, options, declarations.hasDom]);
    const previous = this.snapshots.get(withNode);
    const isUpdate =
      previous?.shape === shape && previous.packages === declarations.packages && previous.updates < MAX_UPDATES;
    const { snapshot, projects } = isUpdate
      ? await server.request<Snapshot>("updateSnapshot", {
          snapshot: previous.snapshot,
          changes: { fileSystem: { kind: "layer", files: texts }, ensurePrograms: true },
        })
      : await server.request<Snapshot>("createSnapshot", newProgram(texts, roots, options, withNode, declarations));
    const project = projects[0]?.handle ?? previous?.project;
    this.snapshots.set(withNode, {
      snapshot,
      project,
      shape,
      packages: declarations.packages,
      updates: isUpdate ? previous.updates + 1 : 0,
    });
    const found = await server.request<ServerDiagnostic[] | null>("getSemanticDiagnostics", {
      snapshot,
      project,
      files: roots,
    });
    if (previous) await server.request("release", { snapshot: previous.snapshot });
    return (found ?? [])
      .slice(0, MAX_DIAGNOSTICS)
      .map((each) => toDiagnostic(each, paths.get(each.fileName ?? "") ?? checked[0] ?? ""));
  }

  private inTurn<T>(work: (server: TypeScriptServer) => Promise<T>): Promise<T> {
    const result = this.queue.then(() => withRetry(() => work(this.warm())));
    this.queue = result.catch(() => undefined);
    return result;
  }
}

function newProgram(
  texts: object,
  roots: string[],
  options: CheckOptions,
  withNode: boolean,
  { hasDom, packages }: Declarations,
): object {
  const { strict } = options;
  const typings = Object.entries((withNode && packages) || {}).map(([path, text]) => [`/node_modules/${path}`, text]);
  const globals = strict ? PROMPT + (withNode ? "" : FEW_NODE_TYPES) : "";
  const compilerOptions = {
    ...CHECK,
    ...options,
    lib: [...languageLibraries(), ...(strict && !hasDom ? [] : ["dom"])].map((name) => `lib.${name}.d.ts`),
    types: withNode ? ["node"] : [],
  };
  return {
    fileSystem: {
      kind: "full",
      files: { ...Object.fromEntries(typings), ...texts, "/globals.d.ts": globals },
      symlinks: declarationFolders(withNode),
    },
    createPrograms: [
      {
        rootFiles: ["/globals.d.ts", ...(typings.length > 0 ? ["/node_modules/untyped.d.ts"] : []), ...roots],
        compilerOptions,
      },
    ],
  };
}

/** A file without a known extension is checked as TypeScript. */
export function virtualPath(file: string): string {
  return posix.join(ROOT, file.replaceAll("\\", "_")) + (/\.([cm]?[jt]s|json)$/.test(file) ? "" : ".ts");
}

type Links = Record<string, { target: string; host: true }>;
let nodeTypes: Links | undefined;

function declarationFolders(withNode: boolean): Links {
  const link = (folder: string): Links[string] => ({ target: folder.replaceAll("\\", "/"), host: true });
  const standard = link(typescriptFolder());
  if (withNode && !nodeTypes) {
    const manifest = requireDependency.resolve("@types/node/package.json");
    nodeTypes = {
      "/node_modules/@types/node": link(dirname(manifest)),
      "/node_modules/undici-types": link(dirname(createRequire(manifest).resolve("undici-types/package.json"))),
    };
  }
  return { [standard.target]: standard, ...(withNode && nodeTypes) };
}

function toDiagnostic(found: ServerDiagnostic, file: string): Diagnostic {
  const lines = (each: ServerDiagnostic): string[] => [each.text, ...(each.messageChain ?? []).flatMap(lines)];
  const { line = 0, character = 0 } = found.startPosition ?? {};
  return {
    file,
    line: line + 1,
    column: character + 1,
    code: found.code,
    text: clip(lines(found).map(withoutLibraryAdvice).join("\n").replaceAll(ROOT, ""), 1000),
  };
}
