import type { Effect } from "../model/code.ts";
import type { PackageCode } from "../model/surroundings.ts";

/** Compiled modules, as the loader runs them. Plain JSON. */
export interface Program {
  /** What is loaded first. A folder can have several modules that nothing imports. */
  entries: string[];
  modules: Record<string, Module>;
  /** Of all its modules together. */
  effects: Effect[];
  /** Set when one of them runs outside strict mode. */
  isLoose?: true;
  /** Names that they assign without a declaration, such as a `URL` that a student takes for a variable. */
  assigns?: string[];
  /** Set when the exercise wants one name only, for which an anonymous default export then answers. */
  soleName?: string;
  /** The instructor's modules: those that run first, and all that are no part of the submission. */
  beside?: { entries: string[]; files: string[] } | undefined;
  /** As much of the exercise's packages as it imports. */
  packages?: PackageCode | undefined;
}

export type Module = CommonJsModule | EsModule | LoneModule;

interface Compiled {
  /** Its first line is the judge's, so the module's own lines keep their columns. */
  code: string;
  /** Its top-level names, exported or not. The code hands `$assay.declare` a function that reads them. */
  names: string[];
  awaits: boolean;
  /** Whether a function outside its classes uses `this`. */
  usesThis: boolean;
}

/** The code is a function expression that takes `WRAPPER_PARAMETERS`. */
export interface CommonJsModule extends Compiled {
  kind: "commonjs";
  /** What an ES module can import from it by name. */
  exports: string[];
}

/** The code is a module for V8 to link. It imports `$assay`, and any of `COMMONJS_NAMES`, from `OWN_SPECIFIER`. */
export interface EsModule extends Compiled {
  kind: "module";
  /** For each of Node's modules of which it only takes some exports, their names. */
  takes: Record<string, string[]>;
}

/** An ES module with nothing to link, as a function like CommonJS: a fresh instance then costs a call, not a compilation. */
export interface LoneModule extends Compiled {
  kind: "lone";
  exports: [exported: string, local: string][];
  /** Whether it uses any of `COMMONJS_NAMES`. */
  borrows: boolean;
}

export const COMMONJS_NAMES = ["exports", "require", "module", "__filename", "__dirname"] as const;
export const WRAPPER_PARAMETERS = [...COMMONJS_NAMES, "$assay"] as const;
export const OWN_SPECIFIER = "assay:module";

/** Lines and columns count from 1. */
export interface Position {
  line: number;
  column: number;
}

export interface Diagnostic extends Position {
  file: string;
  text: string;
  /** TypeScript's number for it. */
  code?: number | undefined;
}

/** An import that nearly names a file. */
export interface NearMiss {
  specifier: string;
  cause: "case" | "extension";
  file: string;
}

/** Why a submission cannot be run. */
export type CompileFailure =
  | { kind: "syntax" | "types" | "module syntax"; diagnostics: Diagnostic[] }
  | { kind: "import"; specifier: string; near?: NearMiss; allowed?: string[] | undefined; diagnostics: Diagnostic[] }
  | { kind: "too large" | "too complex" | "no code" };
